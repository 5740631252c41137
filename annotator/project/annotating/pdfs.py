"""The PDF that you have linked to a paper. The link stays in this copy, and the file where it is."""

import json
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.project.context import PaperRef, Subject, resolve
from annotator.store.kinds import Kind
from annotator.store.sql import array


class Pdfs(Subject):
    def of(self, paper: PaperRef) -> Path | None:
        with self._context.reading() as (sql, view):
            stored = sql.value(
                """SELECT h.value FROM member m CROSS JOIN head h ON h.kind = 'pdf' AND h.subject = m.id
                WHERE m.paper = (SELECT paper FROM member WHERE record = :number) AND h.value IS NOT NULL
                AND +h.owner IN (SELECT value FROM json_each(:ids))""",
                number=resolve(sql, paper)[0],
                ids=array(view.you.ids),
            )
        return None if stored is None else self._context.database.path.parent / str(json.loads(stored))

    def link(self, paper: PaperRef, path: Path | None) -> Changed:
        """None removes the link. A file below the project's folder is found again when both are moved."""
        value = None
        if path is not None:
            path, home = self.checked(path).resolve(), self._context.database.path.parent
            value = (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
        with self._context.gesture() as gesture:
            gesture.set_on_papers(Kind.PDF, resolve(gesture.sql, paper), value, owners=gesture.view.you.ids)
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
