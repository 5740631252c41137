"""The screen that lists every note and highlight."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from annotator.core.anchors import cited
from annotator.core.notes.markdown import escaped, glimpse, quotation
from annotator.core.wording import count
from annotator.project.annotating.notebook import Jotting
from annotator.ui.features.annotating.notes.rendered import RenderedNote
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.search_field import SearchField

_NOTHING = Advice("notebook", "Nothing noted yet", "Press N to write beside a paper, or H to highlight a passage.")
_NO_MATCH = Advice("magnifying-glass", "No matches", "No note or highlight has those words and that tag.")


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str
    jotting: Jotting


class NotebookScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._session, self._passage = session, services.passage
        self.search = SearchField("Search the notebook", "Search notes and highlights  ( / )")
        self._tag, self.count = Dropdown("With the tag", lambda _: self._fetch()), ElidedLabel(role="muted")
        self._tag.offer({None: ""}, None)
        self.search.setFixedWidth(250)
        self._tag.setFixedWidth(140)
        self.list = LineList[_Line]("Notes and highlights", theme)
        self.list.setMaximumWidth(440)
        self.note, self._blank = RenderedNote("The note or highlight", theme), Blank(theme)
        self._heading, self._about = label(role="subtitle", wrap=True), label(role="muted", wrap=True)
        opening = row(button("Open the paper", self._open_paper), None)
        shown = column(self._heading, self._about, self.note, opening, margins=20)
        self._stack = QStackedWidget()
        sides = row(self.list, shown, spacing=0)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        self._stack.addWidget(frame(sides))
        self._stack.addWidget(self._blank)
        self._stepped = self.list
        export = button("Export…", partial(services.actions.run, "export-notes"), "link", name="Export the notes")
        self.lay_out("Notebook", [self.search, self._tag, self.count, export], self._stack)
        self.search.textChanged.connect(self._fetch)
        self.search.left.connect(self.list.setFocus)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.list.activated.connect(self._open_paper)
        self.note.paper_wanted.connect(self.paper_wanted)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._fetch()
        self.list.setFocus()

    def begin_search(self) -> bool:
        self.search.setFocus()
        self.search.selectAll()
        return True

    def _fetch(self) -> None:
        if self.isVisible():
            self._tag.offer({None: "Any tag", **{t.name: t.name for t in self._session.overview.tags}}, self._tag.value)
            find = partial(self._session.project.notebook.find, self.search.text(), self._tag.value)
            self._session.reporter.forget()
            self._session.reporter.run(find, self._take, patience=0.02)

    def _take(self, jottings: Sequence[Jotting]) -> None:
        is_team = self._session.overview.is_team
        lines = [_Line(_glimpse(own), f"{own.reviewer} · " * is_team + own.heading[:200], own) for own in jottings]
        self.list.show_lines(lines, self.list.row)
        marks = sum(jotting.highlight is not None for jotting in jottings)
        self.count.setText(f"{count(len(jottings) - marks, 'note')}, {count(marks, 'highlight')}")
        self._blank.advise(_NO_MATCH if self.search.text() or self._tag.value else _NOTHING)
        self._stack.setCurrentIndex(0 if jottings else 1)
        self.moved.emit()

    def _show_current(self) -> None:
        if line := self.list.current:
            jotting, marked = line.jotting, line.jotting.highlight
            kind = "Private note" if jotting.private else "Note"
            if marked:
                kind = f"{marked.colour.capitalize()} highlight"
            by = f" by {jotting.reviewer}" if self._session.overview.is_team else ""
            self._heading.setText(jotting.heading[:300])
            self._about.setText(" · ".join([kind + by, *sorted(jotting.tags)[:12]]))
            self.note.show_note(
                f"{quotation(cited([marked.passage]))}\n\n{escaped(marked.remarks)}" if marked else jotting.note
            )

    def _open_paper(self) -> None:
        if line := self.list.current:
            self.paper_wanted.emit(line.jotting.id)
            if (marked := line.jotting.highlight) and marked.passage.page:
                self._passage.show(line.jotting.paper, marked.passage)


def _glimpse(jotting: Jotting) -> str:
    return " ".join(jotting.text[:200].split()) if jotting.highlight else glimpse(jotting.note)
