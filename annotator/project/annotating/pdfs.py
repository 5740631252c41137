"""The PDF that you have linked to a paper. The link stays in this copy, and the file where it is."""

from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.project.context import Subject
from annotator.project.references import PaperRef, resolve_one
from annotator.store.kinds.pdf import PDF
from annotator.store.reads import slots


class Pdfs(Subject):
    def of(self, paper: PaperRef) -> Path | None:
        with self._context.reading() as (connection, view):
            facts = slots.yours_on_paper(connection, view, PDF, resolve_one(connection, paper))
        linked = next((str(fact.value) for fact in facts if fact.stored is not None), None)
        return None if linked is None else self._context.database.path.parent / linked

    def link(self, paper: PaperRef, path: Path | None) -> Changed:
        """None removes the link. A file below the project's folder is found again when both are moved."""
        value = None
        if path is not None:
            path, home = self.checked(path).resolve(), self._context.database.path.parent
            value = (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
        with self._context.gesture() as gesture:
            gesture.set_on_papers(PDF, gesture.numbers(paper), value)
            return gesture.commit(f"Linked {path.name}" if path else "Removed the link to the PDF")

    @staticmethod
    def checked(path: Path) -> Path:
        """Only a PDF is ever handed to the system to open."""
        try:
            if path.resolve().suffix.lower() == ".pdf" and path.is_file():
                with path.open("rb") as stream:
                    if b"%PDF" in stream.read(1024):
                        return path
            elif not path.exists():
                raise FileNotFoundError(path)
        except (OSError, ValueError) as error:
            raise AnnotatorError(f"{path} is missing or cannot be read; link the PDF again.") from error
        raise AnnotatorError(f"{path.name} is not a PDF; choose one.")
