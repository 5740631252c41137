"""Writing results out as CSV."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from annotator.core.errors import AnnotatorError
from annotator.core.papers import Paper
from annotator.core.progress import Progress, silent
from annotator.formats import csv_export
from annotator.project.context import Context, Subject
from annotator.project.export_tables import ExportKind, table
from annotator.project.papers import Papers
from annotator.store.derived.tables import State
from annotator.store.files import replacing


class Exports(Subject):
    def __init__(self, context: Context, papers: Papers) -> None:
        super().__init__(context)
        self._papers = papers

    def save(
        self,
        path: str | Path,
        kind: ExportKind | str = ExportKind.DECISIONS,
        papers: Sequence[int] | None = None,
        progress: Progress = silent,
    ) -> int:
        """Writes the file whole or not at all, and counts its rows. Without `papers`, it has them all."""
        path = Path(path)
        self._check_target(path)
        with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as stream:
            return self.write(stream, kind, papers, progress)

    def write(
        self,
        stream: TextIO,
        kind: ExportKind | str = ExportKind.DECISIONS,
        papers: Sequence[int] | None = None,
        progress: Progress = silent,
    ) -> int:
        """The same, to a stream that was opened with `newline=""`."""
        if kind not in tuple(ExportKind):
            raise AnnotatorError(f"There is no export called {kind}; choose from {', '.join(ExportKind)}.")
        with self._context.reading() as (sql, _):
            own_columns = sql.column(
                f"""SELECT json_extract(pair.value, '$[0]') FROM source_state st
                CROSS JOIN sighting s ON s.source = st.source AND s.extra != '[]'
                CROSS JOIN member m ON m.record = s.record AND m.live AND (st.state = {State.LIBRARY} OR NOT m.sourced)
                CROSS JOIN json_each(s.extra) pair GROUP BY 1 ORDER BY min(st.rank), max(pair.key), 1"""
            )
            numbers = self._papers.find() if papers is None else papers
            return csv_export.write(stream, table(ExportKind(kind), self._each(numbers, progress), own_columns)) - 1

    def _each(self, numbers: Sequence[int], progress: Progress) -> Iterator[Paper]:
        for done, paper in enumerate(self._papers.each(numbers)):
            if done % 1000 == 0:
                progress("Exporting", done / len(numbers))
            yield paper

    def _check_target(self, path: Path) -> None:
        database = self._context.database
        with suppress(OSError):
            if path.samefile(database.path):
                raise AnnotatorError(f"{path.name} is the project itself; export to another name that ends in .csv.")
        if path.suffix.lower() != ".csv":
            raise AnnotatorError(f"{path.name} does not end in .csv, the one format this version writes; rename it.")
        with suppress(OSError), path.open("rb") as present:
            digest = hashlib.file_digest(present, "sha256").hexdigest()
            if database.sql.value(
                "SELECT 1 FROM source WHERE json_extract(options, '$.sha256') = :digest", digest=digest
            ):
                raise AnnotatorError(f"{path.name} is a file that was imported; export to another name to keep it.")
