"""Lets somebody choose a paper: one of those that are suggested, or any that a search finds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from annotator.core.errors import AnnotatorError
from annotator.core.order import Order
from annotator.core.papers import Paper
from annotator.core.query.parser import Mode, parse
from annotator.core.wording import first_few
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, column, label
from annotator.ui.widgets.line_list import LineList

_MOST_SHOWN = 30


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str
    paper: Paper


class PaperChoice(QFrame):
    changed = Signal()
    confirmed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._session, self._papers = services.session, services.project.papers
        self._suggested: Sequence[str] = ()
        self.search, self._title = (
            _Search("Find its paper", "Find its paper by any words  ( / )"),
            label(role="section"),
        )
        self.list, self._chosen = LineList[_Line]("Papers to choose from", services.theme), label(wrap=True)
        self.list.setObjectName("boxed")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.search, self._title, self.list, self._chosen))
        self.search.textChanged.connect(self._fetch)
        self.search.returnPressed.connect(self.confirmed)
        self.search.stepped.connect(self._step)
        self.list.selectionModel().currentChanged.connect(self._show_chosen)
        self.list.doubleClicked.connect(self.confirmed)

    @property
    def paper(self) -> Paper | None:
        return line.paper if (line := self.list.current) else None

    def suggest(self, ids: Sequence[str]) -> None:
        self._suggested = ids
        self._take("", [], is_chosen=False)
        self.search.clear()
        self._fetch()

    def _fetch(self) -> None:
        typed, suggested = self.search.text().strip(), self._suggested

        def read() -> list[Paper]:
            if typed or not suggested:
                query = parse(typed or "-has:pdf", Mode.TYPING, self._session.overview.fields)
                return list(self._papers.each(self._papers.find(query, Order.RELEVANCE)[:_MOST_SHOWN]))
            found = []
            for id_ in suggested:
                with suppress(AnnotatorError):  # its import has been undone
                    found.append(self._papers.get(id_))
            return found

        title = "Found" if typed else "It may be" if suggested else "Some papers without a PDF"
        self._session.reporter.forget()
        self._session.reporter.run(read, partial(self._take, title, is_chosen=bool(typed or suggested)), patience=0.02)

    def _take(self, title: str, papers: Sequence[Paper], *, is_chosen: bool) -> None:
        self._title.setText(title if papers or not title else "No paper was found")
        self.list.show_lines([_describe(paper) for paper in papers], 0)
        if not is_chosen:
            self.list.selectionModel().clear()
        self._show_chosen()

    def _show_chosen(self) -> None:
        """The list has no room for a whole title."""
        self._chosen.setText(self.paper.heading[:300] if self.paper else "")
        self.changed.emit()

    def _step(self, rows: int) -> None:
        self.list.go_to(self.list.row + rows)


class _Search(Field):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)


def _describe(paper: Paper) -> _Line:
    fields = paper.fields
    about = "has a PDF" if paper.pdfs else "", str(fields.year or ""), fields.doi, first_few(fields.authors, 3)
    return _Line(paper.heading, " · ".join(filter(None, about)), paper)
