"""Importing files and pasted text, and the sources that they become."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.bundled import bundled
from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.project.context import Subject
from annotator.store.derived.tables import State
from annotator.store.facts import Changed
from annotator.store.kinds import Kind

if TYPE_CHECKING:
    from annotator.project.importing import ImportReport

_LARGEST_FILE = 2 * 2**30


@dataclass(frozen=True, slots=True)
class Source:
    """`name` is the file's, after the listing's `heading` if it has one."""

    id: str
    name: str
    heading: str
    records: int
    trashed: bool

    @property
    def short_name(self) -> str:
        """The name without the heading, which several listings may share."""
        found = re.fullmatch(rf"{re.escape(self.heading)} \((.+?)\)( \(\d+\))?", self.name)
        return found[1] + (found[2] or "") if found else self.name


class Sources(Subject):
    def all(self) -> list[Source]:
        """In the order they were imported."""
        with self._context.reading() as (sql, _):
            rows = sql.rows(
                f"""SELECT source.id, name, heading, (SELECT count(*) FROM sighting WHERE source = source.n), state
                FROM source_state st JOIN source ON source.n = st.source WHERE state != {State.ABSENT}
                ORDER BY rank, source.id"""
            )
        return [Source(id_, name, heading, size, state == State.TRASH) for id_, name, heading, size, state in rows]

    def import_files(self, paths: Iterable[str | Path], progress: Progress = silent) -> "ImportReport":
        """Imports all the files as one step, or none of them. A file that is in already changes nothing."""
        from annotator.project.importing import Import, Input  # loads NumPy and rapidfuzz

        inputs = [Input(_name(path), self._size(path), partial(_read, path)) for path in map(Path, paths)]
        return Import(self._context, progress).run(inputs)

    def import_text(self, text: str, progress: Progress = silent) -> "ImportReport":
        from annotator.project.importing import Import, Input

        data = text.encode(errors="replace")
        return Import(self._context, progress).run([Input("Pasted text", len(data), lambda: data)])

    def import_sample(self, progress: Progress = silent) -> "ImportReport":
        """Imports the made-up abstracts that come with the program."""
        return self.import_files(sorted(bundled("resources", "sample").iterdir()), progress)

    def trash(self, source: Source) -> Changed:
        """Hides the records that only this source has, except those that somebody has worked on."""
        with self._context.gesture() as gesture:
            gesture.set(Kind.SOURCE, source.id, "trash", True)
            return gesture.commit(f"Moved {source.name} to the trash")

    def restore(self, source: Source) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set(Kind.SOURCE, source.id, "trash", None)
            return gesture.commit(f"Restored {source.name}")

    def _size(self, path: Path) -> int:
        try:
            size = path.stat().st_size
            if path.is_dir():
                raise AnnotatorError(f"{path} is a folder; choose the files in it.")
            if path.samefile(self._context.database.path):
                raise AnnotatorError(f"{path.name} is this project itself; choose a file of abstracts.")
        except OSError as error:
            raise _unreadable(path, error) from error
        if size > _LARGEST_FILE:
            raise AnnotatorError(f"{path.name} is larger than 2 GB; split it into smaller files.")
        return size


def _name(path: Path) -> str:
    return path.name.encode(errors="replace").decode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> AnnotatorError:
    if isinstance(error, FileNotFoundError):
        return AnnotatorError(f"{path} does not exist; check the name.")
    return AnnotatorError(
        f"{path} cannot be read ({(error.strerror or 'unknown cause').lower()}); check your rights to it."
    )
