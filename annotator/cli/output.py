"""What commands print: results on standard output, progress on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.progress import Progress, silent

if TYPE_CHECKING:
    from annotator.core.changes import Changed

# Imported text must not be able to steer the terminal.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    print(_CONTROL.sub(" ", text))


def remark_on(changed: Changed) -> None:
    for remark in changed.remarks:
        warn(remark)


def warn(text: str) -> None:
    print(_CONTROL.sub(" ", text), file=sys.stderr)


def result(as_json: bool, data: object, text: str) -> None:
    if as_json:
        print(json.dumps(data, ensure_ascii=False))
    else:
        say(text)


def changed(as_json: bool, change: "Changed") -> None:
    result(as_json, {"changed": change.papers}, change.message)


def papers(as_json: bool, found: Iterable[Paper]) -> None:
    """One paper to a line, also in JSON, so that a long list is never held in memory."""
    if not as_json:
        for paper in found:
            say(_line(paper))
        return
    from annotator.project.library.exports import Exports

    array(map(Exports.as_json, found))


def array(items: Iterable[object]) -> None:
    separator = "["
    for item in items:
        print(separator + json.dumps(item, ensure_ascii=False), end="")
        separator = ",\n"
    print("[]" if separator == "[" else "]")


def _line(paper: Paper) -> str:
    rating = paper.your_rating
    marks = [
        *(f"#{tag}" for tag in paper.tags),
        f"rated {rating.value}" if rating else "",
        paper.outcome or paper.decision or "",
    ]
    if paper.awaiting:
        marks.append(f"awaiting {paper.awaiting}")
    if paper.not_retrieved_by:
        marks.append("not retrieved")
    return f"{paper.id}  {paper.heading}" + "".join(f"  [{mark}]" for mark in marks if mark)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shown only on a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=done)
