"""The PDFs that the entries of an export name, on their way into the project with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from annotator.core.progress import Progress
from annotator.core.records import Entry
from annotator.core.wording import count, quoted
from annotator.formats import named_files
from annotator.project.context import Context
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs import storing
from annotator.project.library.pdfs.examining import Examined, examined


@dataclass(slots=True)
class NamedPdfs:
    _found: list[tuple[str, Path]] = field(default_factory=list)
    _not_found: list[str] = field(default_factory=list)

    def collect(self, item: Input, entries: Iterable[tuple[str, Entry]]) -> None:
        """Each entry comes with the id of its record. A paste or an archive has no folder in which to look."""
        if isinstance(item.content, Path) and item.member is None:
            for record, entry in entries:
                for name in named_files.names_in(entry.extra):
                    if path := named_files.find(name, item.content):
                        self._found.append((record, path))
                    else:
                        self._not_found.append(name)

    def keep(self, context: Context, progress: Progress) -> tuple[list[tuple[str, Examined]], list[str]]:
        """Copies them into the project's folder, and returns each with its record's id. Also returns warnings."""
        with examined([Input(path.name, 0, path) for _, path in self._found], progress) as files:
            pairs = [
                (record, file) for (record, _), file in zip(self._found, files, strict=True) if file.can_be_attached
            ]
            storing.keep_files(context, (file for _, file in pairs))
        warnings = [f"Left out: {file.complaint}" for file in files if not file.can_be_attached]
        if self._not_found:
            example = quoted(self._not_found[0].replace("\\", "/").rpartition("/")[2])
            warnings.append(
                f"Did not find {count(len(self._not_found), 'PDF')} that the entries name, such as {example}"
            )
        return pairs, warnings
