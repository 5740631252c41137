"""Importing files and pasted text, and the sources that they become."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.bundled import bundled
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.project.library.inputs import Input, ReadOptions, gathered, pasted
from annotator.store.kinds.source import SOURCE
from annotator.store.reads import sources

if TYPE_CHECKING:
    from annotator.project.library.importing import ImportReport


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
        """Every source, in the order in which they were imported."""
        with self._context.database.single() as connection:
            return [Source(*row) for row in sources.listed(connection)]

    def named(self, name: str) -> Source:
        """The source with this id, name or file name."""
        every = self.all()
        found = [source for source in every if name in (source.id, source.name)]
        found = found or [source for source in every if name == source.short_name]
        if len(found) != 1:
            cause = "Several sources are" if found else "No source is"
            raise AnnotatorError(f"{cause} called {quoted(name)}; list the sources and give one’s whole name.")
        return found[0]

    def import_inputs(self, inputs: Sequence[Input], progress: Progress = silent) -> "ImportReport":
        """Imports all as one step, or none. What is in already changes nothing."""
        from annotator.project.library.importing import Import  # loads NumPy and rapidfuzz

        self._require_other_files(item.content for item in inputs if isinstance(item.content, Path))
        if any(item.is_pdf for item in inputs):
            from annotator.project.library.importing_pdfs import import_with_pdfs

            return import_with_pdfs(self._context, inputs, progress)
        return Import(self._context, progress).run(inputs)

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

    def trash(self, source: Source) -> Changed:
        """Hides the records that only this source has, except those that somebody has worked on."""
        with self._context.gesture() as gesture:
            gesture.set(SOURCE, source.id, "trash", True)
            return gesture.commit(f"Moved {source.name} to the trash")

    def restore(self, source: Source) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set(SOURCE, source.id, "trash", None)
            return gesture.commit(f"Restored {source.name}")

    def _require_other_files(self, paths: Iterable[Path]) -> None:
        if path := next(filter(self._context.database.is_at, paths), None):
            raise AnnotatorError(f"{path.name} is this project itself; choose a file of abstracts.")
