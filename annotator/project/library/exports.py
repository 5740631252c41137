"""Writing results out, in the format that a file's name asks for."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from annotator.core.cells import Cell
from annotator.core.errors import AnnotatorError
from annotator.core.papers import Paper
from annotator.core.progress import Progress, silent
from annotator.core.wording import count
from annotator.formats.writers import bibtex, citations, delimited, json_papers, notes_document, ris, workbook
from annotator.project.context import Context, Subject
from annotator.project.library.export_tables import FORM_HEADER, ExportKind, Table, abstracts_beside, form_rows, tables
from annotator.project.library.papers import Papers
from annotator.project.library.readable_notes import with_readable_notes
from annotator.project.references import existing
from annotator.store.connections import Connection
from annotator.store.files import replacing
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import sources
from annotator.store.viewpoint import Viewpoint

if TYPE_CHECKING:
    from annotator.project.library.vault import VaultReport

_REFERENCES: dict[str, Callable[[TextIO, Iterable[Paper]], None]] = {
    ".ris": ris.write,
    ".bib": bibtex.write,
    ".json": json_papers.write_csl,
    ".jsonl": json_papers.write_lines,
}
_NOTES = ".md"
SUFFIXES = (".csv", ".tsv", ".xlsx", *_REFERENCES, _NOTES)
PICTURES = (".svg", ".png", ".pdf")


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
        *,
        semicolons: bool = False,
        private: bool = False,
        reviewer: str | None = None,
    ) -> int:
        """Writes the file whole or not at all, and counts its rows. Without `papers`, it has them all.

        A workbook has a sheet for every kind, reviews only if there is a form; `kind` is its first, and the one that
        is counted. One of reviews is made to be handed on: it has only those, what the form asks, and the abstracts.
        They can be limited to one `reviewer`. Your private notes are left out unless asked for.
        """
        path, kind = Path(path), _checked_kind(kind)
        if kind is ExportKind.PAGES:
            return self.save_pages(path, papers, progress, private=private).pages
        suffix = path.suffix.lower()
        self._require_replaceable(path, SUFFIXES)
        if suffix in (*_REFERENCES, _NOTES) and kind is not ExportKind.DECISIONS:
            raise AnnotatorError(f"A {suffix} file lists papers, not {kind}; export those to .csv or .xlsx.")
        if semicolons and suffix != ".csv":
            raise AnnotatorError(f"Only a .csv file can have semicolons; rename {path.name}, or do without them.")
        with replacing(path) as temporary, self._context.reading() as (connection, view):
            numbers = self._papers.find() if papers is None else papers
            if suffix == ".xlsx":
                sheets, each = _tables(connection, view, kind, reviewer), self._each(numbers, progress, private)
                return _write_workbook(temporary, *_sheets(sheets, kind, view), each)
            with temporary.open("w", encoding="utf-8", newline="") as stream:
                if suffix == _NOTES:
                    readable = with_readable_notes(connection, view, self._each(numbers, progress, private))
                    return notes_document.write(stream, self._context.database.path.stem, readable)
                if suffix in _REFERENCES:
                    each = self._each(numbers, progress, private)
                    is_for_scripts = suffix == ".jsonl"
                    _REFERENCES[suffix](stream, each if is_for_scripts else with_readable_notes(connection, view, each))
                    return len(numbers)
                stream.write("\ufeff")  # the codec utf-8-sig would do this too, but is slow
                delimiter = "\t" if suffix == ".tsv" else _csv_delimiter(semicolons)
                table = _tables(connection, view, kind, reviewer)[kind]
                return _write_table(stream, table, self._each(numbers, progress, private), delimiter)

    @staticmethod
    def describe_saved(path: str | Path, rows: int) -> str:
        """What to tell once `save` has written this file."""
        what = f"the notes on {count(rows, 'paper')}" if Path(path).suffix.lower() == _NOTES else count(rows, "row")
        return f"Wrote {what} to {path}."

    def write(
        self,
        stream: TextIO,
        kind: ExportKind | str = ExportKind.DECISIONS,
        papers: Sequence[int] | None = None,
        progress: Progress = silent,
        *,
        semicolons: bool = False,
        private: bool = False,
        reviewer: str | None = None,
    ) -> int:
        """CSV, to a stream that was opened with `newline=""`."""
        if kind == ExportKind.PAGES:
            raise AnnotatorError("Pages cannot be printed; name a folder for them.")
        with self._context.reading() as (connection, view):
            table = _tables(connection, view, kind, reviewer)[_checked_kind(kind)]
            numbers = self._papers.find() if papers is None else papers
            return _write_table(stream, table, self._each(numbers, progress, private), _csv_delimiter(semicolons))

    def save_pages(
        self,
        folder: str | Path,
        papers: Sequence[int] | None = None,
        progress: Progress = silent,
        *,
        private: bool = False,
    ) -> "VaultReport":
        """A Markdown page for each paper. Whatever was written in earlier pages is kept."""
        from annotator.project.library import vault

        with self._context.reading() as (connection, view):
            numbers = self._papers.find() if papers is None else papers
            return vault.export(connection, view, Path(folder), numbers, self._each(numbers, progress, private))

    def save_table(self, path: str | Path, table: Table, papers: Sequence[int]) -> int:
        """Writes any columns as a .csv, .tsv or .xlsx file, and counts its rows."""
        path = Path(path)
        self._require_replaceable(path, (".csv", ".tsv", ".xlsx"))
        with replacing(path) as temporary:
            if path.suffix.lower() == ".xlsx":
                return _write_workbook(temporary, {"table": table}, (), self._each(papers))
            with temporary.open("w", encoding="utf-8-sig", newline="") as stream:
                return _write_table(stream, table, self._each(papers), "\t" if path.suffix.lower() == ".tsv" else ",")

    def save_bytes(self, path: str | Path, data: bytes, suffixes: Sequence[str]) -> None:
        """Writes what was made elsewhere, with the same care."""
        self._require_replaceable(Path(path), suffixes)
        with replacing(Path(path)) as temporary:
            temporary.write_bytes(data)

    @staticmethod
    def as_json(paper: Paper) -> dict[str, object]:
        """A paper as the commands print it, and as a line of a .jsonl file has it."""
        return json_papers.paper_json(paper)

    def citations(self, papers: Sequence[int]) -> str:
        return "\n\n".join(map(citations.citation, self._papers.each(papers)))

    def markdown(self, papers: Sequence[int]) -> str:
        with self._context.reading() as (connection, view):
            return "\n\n".join(map(citations.markdown, with_readable_notes(connection, view, self._each(papers))))

    def _each(self, numbers: Sequence[int], progress: Progress = silent, private: bool = False) -> Iterator[Paper]:
        for done, paper in enumerate(self._papers.each(numbers)):
            if done % 1000 == 0:
                progress("Exporting", done / len(numbers))
            if (paper.notes or paper.linked_pdfs) and not private:
                yield replace(paper, notes=tuple(note for note in paper.notes if not note.private), linked_pdfs=())
            else:
                yield paper

    def _require_replaceable(self, path: Path, suffixes: Sequence[str]) -> None:
        database = self._context.database
        if database.is_at(path):
            raise AnnotatorError(f"{path.name} is the project itself; export to another name that ends in .csv.")
        if path.suffix.lower() not in suffixes:
            raise AnnotatorError(f"{path.name} names no format to write; end it in one of {', '.join(suffixes)}.")
        if not path.is_file():
            return
        with suppress(OSError), path.open("rb") as present:
            if present.read(16) == b"SQLite format 3\0":
                raise AnnotatorError(f"{path.name} is a project or another database; export to another name.")
            present.seek(0)
            digest = hashlib.file_digest(present, "sha256").hexdigest()
            with database.single() as connection:
                was_imported = sources.has_digest(connection, digest)
            if was_imported:
                raise AnnotatorError(f"{path.name} is a file that was imported; export to another name to keep it.")


def _checked_kind(kind: ExportKind | str) -> ExportKind:
    if kind not in tuple(ExportKind):
        raise AnnotatorError(f"There is no export called {kind}; choose from {', '.join(ExportKind)}.")
    return ExportKind(kind)


def _csv_delimiter(semicolons: bool) -> str:
    return ";" if semicolons else ","


def _tables(connection: Connection, view: Viewpoint, kind: str, reviewer: str | None) -> dict[ExportKind, Table]:
    if reviewer is not None and kind != ExportKind.REVIEWS:
        raise AnnotatorError("Only the reviews can be exported for one reviewer; choose those, or leave the name out.")
    return tables(
        sources.own_columns(connection), view.fields, reviewer and existing(connection, REVIEWER, reviewer).name
    )


def _sheets(
    every: Mapping[ExportKind, Table], first: ExportKind, view: Viewpoint
) -> tuple[dict[str, Table], list[tuple[str, Sequence[Cell]]]]:
    """The sheets by name, and the rows that are about no paper."""
    if first is ExportKind.REVIEWS:
        beside = {"form": Table(FORM_HEADER, lambda _: iter(())), "abstracts": abstracts_beside(every[first])}
        return {first.value: every[first], **beside}, [("form", row) for row in form_rows(view)]
    kinds = [first, *(kind for kind in every if kind is not ExportKind.REVIEWS or view.fields.questions)]
    return {kind.value: every[kind] for kind in kinds}, []


def _write_table(stream: TextIO, table: Table, papers: Iterable[Paper], delimiter: str) -> int:
    rows = chain([table.header], chain.from_iterable(map(table.rows, papers)))
    return delimited.write(stream, rows, delimiter) - 1


def _write_workbook(
    path: Path, sheets: Mapping[str, Table], other_rows: Iterable[tuple[str, Sequence[Cell]]], papers: Iterable[Paper]
) -> int:
    """Counts the rows of the first sheet."""
    counted, first = 0, next(iter(sheets))

    def rows() -> Iterator[tuple[str, Sequence[Cell]]]:
        nonlocal counted
        yield from other_rows
        for paper in papers:
            for name, table in sheets.items():
                for row in table.rows(paper):
                    counted += name == first
                    yield name, row

    workbook.write(path, {name: table.header for name, table in sheets.items()}, rows())
    return counted
