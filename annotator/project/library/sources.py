"""Importing files and pasted text, and the sources that they become."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.bundled import bundled
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.fields.literals import read_date
from annotator.core.ids import tidy
from annotator.core.progress import Progress, silent
from annotator.core.searches import Description, SourceKind
from annotator.core.wording import printable, quoted
from annotator.project.context import Subject
from annotator.project.library import updates
from annotator.project.library.inputs import Input, ReadOptions, gathered, pasted
from annotator.store.kinds.description import DESCRIPTION
from annotator.store.kinds.source import SOURCE
from annotator.store.reads import descriptions, sources

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport


_LONGEST_LABEL = 100


@dataclass(frozen=True, slots=True)
class Source:
    """`name` is the file's, after the listing's `heading` if it has one."""

    id: str
    name: str
    heading: str
    records: int
    trashed: bool
    description: Description = field(default_factory=Description)

    @property
    def short_name(self) -> str:
        return short_name(self.name, self.heading)

    @property
    def title(self) -> str:
        """What a report calls it."""
        return self.description.label or self.short_name


def short_name(name: str, heading: str) -> str:
    """A source's name without the heading, which several listings may share."""
    found = re.fullmatch(rf"{re.escape(heading)} \((.+?)\)( \(\d+\))?", name)
    return found[1] + (found[2] or "") if found else name


class Sources(Subject):
    def all(self) -> list[Source]:
        """Every source, in the order in which they were imported."""
        with self._context.database.read() as connection:
            described = descriptions.by_source(connection)
            return [Source(*row, described[row[0]].description) for row in sources.listed(connection)]

    def named(self, name: str) -> Source:
        """The source with this id, name, file name, path or label."""
        every = self.all()
        found = [source for source in every if name in (source.id, source.name)]
        found = found or [source for source in every if name == source.short_name]
        found = found or [source for source in every if source.short_name == Path(name).name or source.title == name]
        if len(found) != 1:
            cause = "Several sources are" if found else "No source is"
            raise AnnotatorError(f"{cause} called {quoted(name)}; list the sources and give one’s whole name.")
        return found[0]

    def import_inputs(self, inputs: Sequence[Input], progress: Progress = silent) -> "ImportReport":
        """Imports all as one step, or none. What is in already changes nothing."""
        from annotator.project.library.importing import Import  # loads NumPy and rapidfuzz

        self._require_other_files(item.content for item in inputs if isinstance(item.content, Path))
        with self._context.reading() as (connection, view):
            is_later_search = any(map(_may_be_a_search, inputs)) and updates.is_finished(connection, view)
        if any(item.is_pdf for item in inputs):
            from annotator.project.library.importing_pdfs import import_with_pdfs

            report = import_with_pdfs(self._context, inputs, progress)
        else:
            report = Import(self._context, progress).run(inputs)
        if report.sources:
            # The import is stored by now, so a full disk must not be reported as its failure.
            with suppress(StorageError), self._context.database.write() as connection:
                updates.note_arrival(connection, report.sources, starts_an_update=is_later_search and report.added > 0)
        return report

    def import_files(
        self, paths: Iterable[str | Path], progress: Progress = silent, options: ReadOptions | None = None
    ) -> "ImportReport":
        """Imports files, folders or zip archives, which are all read with the same options."""
        self._require_other_files(given := list(map(Path, paths)))
        return self.import_inputs(gathered(given, options), progress)

    def import_text(self, text: str, progress: Progress = silent, options: ReadOptions | None = None) -> "ImportReport":
        return self.import_inputs([pasted(text, options)], progress)

    def import_sample(self, progress: Progress = silent) -> "ImportReport":
        """Imports the made-up abstracts that come with the program."""
        return self.import_files(sorted(bundled("resources", "sample").iterdir()), progress)

    def describe(
        self,
        source: Source | str,
        *,
        label: str | None = None,
        kind: SourceKind | str | None = None,
        searched: date | str | None = None,
        strategy: str | None = None,
        update: int | None = None,
    ) -> Changed:
        """Changes what is given of the search that a source came from. Empty text clears it.

        `update` says which update of the review it belongs to, and is 0 for the first version.
        """
        source = self.named(source) if isinstance(source, str) else source
        if kind is not None and kind not in tuple(SourceKind):
            raise AnnotatorError(f"{quoted(kind)} is no kind of source; give database, register or other.")
        texts = {
            "label": label and _checked_label(label),
            "kind": kind,
            "searched": searched and _checked_day(searched),
            "strategy": strategy and printable(strategy).strip(),
        }
        with self._context.gesture() as gesture:
            gesture.set_each(DESCRIPTION, [(source.id, key, v or None) for key, v in texts.items() if v is not None])
            if update is not None:
                gesture.set(DESCRIPTION, source.id, "update", self._checked_update(update))
            return gesture.commit(f"Described {source.short_name}")

    def move_to_update(self, searches: Iterable[Source], update: int) -> Changed:
        """Says of several sources at once which update of the review they belong to."""
        with self._context.gesture() as gesture:
            checked = self._checked_update(update)
            gesture.set_each(DESCRIPTION, [(own.id, "update", checked) for own in searches])
            return gesture.commit(f"Counted the search to {f'update {update}' if update else 'the original review'}")

    def trash(self, source: Source) -> Changed:
        """Hides the records that only this source has, except those that somebody has worked on."""
        with self._context.gesture() as gesture:
            gesture.set(SOURCE, source.id, "trash", True)
            return gesture.commit(f"Moved {source.name} to the trash")

    def restore(self, source: Source) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set(SOURCE, source.id, "trash", None)
            return gesture.commit(f"Restored {source.name}")

    def _checked_update(self, update: int) -> int:
        following = max((own.description.update for own in self.all()), default=0) + 1
        if not 0 <= update <= following:
            raise AnnotatorError(f"The review has no update {update:,}; give a number from 0 to {following}.")
        return update

    def _require_other_files(self, paths: Iterable[Path]) -> None:
        if path := next(filter(self._context.database.is_at, paths), None):
            raise AnnotatorError(f"{path.name} is this project itself; choose a file of abstracts.")


def _may_be_a_search(item: Input) -> bool:
    """A paste or a PDF adds a paper that was overlooked, and is no new search."""
    return isinstance(item.content, Path) and not item.is_pdf


def _checked_label(text: str) -> str:
    if len(label := tidy(printable(text))) > _LONGEST_LABEL:
        raise AnnotatorError(f"A label has at most {_LONGEST_LABEL} characters; put the details into the strategy.")
    return label


def _checked_day(given: date | str) -> str:
    text = f"{given:%Y-%m-%d}" if isinstance(given, date) else given.strip()
    if text and (day := read_date(text)) is None:
        raise AnnotatorError(f"{quoted(text)} is not a date; give one such as 2026-03-14.")
    return text and str(day)
