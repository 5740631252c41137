"""The reader: its toolbar, a notice about the paper, and the page or the correction form."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget, QWidget

from annotator.core.anchors import Anchor
from annotator.core.markup import Span
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.records import FIELDS
from annotator.core.wording import local_time, quoted
from annotator.project import settings
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.passage import Piece
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, column, frame, row
from annotator.ui.widgets.notice import Notice
from annotator.ui.widgets.paper_page import CORRECT, Line, PaperPage, Section, WordMark
from annotator.ui.widgets.paper_sections import origin_sections
from annotator.ui.widgets.paper_view import PaperView
from annotator.ui.workspace.reader.corrections import CorrectionForm
from annotator.ui.workspace.reader.parts import Additions, ReaderPart, StandIn

_SIZES = (9.0, 10.0, 10.5, 11.25, 12.5, 14.0, 16.0, 18.0, 21.0, 24.0)  # in points at 96 dots to the inch
_USUAL_SIZE = 3
_HISTORY = "History"


class ReaderPane(QFrame):
    def __init__(self, services: Services, parts: Iterable[ReaderPart]) -> None:
        super().__init__()
        self.setObjectName("reader")
        self._services = services
        self._additions = dict.fromkeys(parts, Additions())
        self._paper: Paper | None = None
        self._size = _within_sizes(settings.get("text_size", _USUAL_SIZE))
        self.shows_original = self.shows_history = False
        self.position = ElidedLabel(role="muted")
        self.notice = Notice()
        self.view = PaperView(services.theme)
        self._form: CorrectionForm | None = None
        self._blank = Blank(services.theme)
        self._blank.advise(Advice("book-open", "Nothing selected", "The paper you pick in the list is shown here."))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self._blank)
        self._toolbar = row(self.position, None, margins=(8, 4, 8, 4), spacing=2)
        self.position.setContentsMargins(12, 0, 0, 0)
        self.setLayout(column(frame(self._toolbar, "toolbar"), self.notice, self._stack, spacing=0))
        self.setMinimumWidth(322)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.link_clicked.connect(self._follow_link)
        self.view.zoomed.connect(self.zoom)
        self.view.selectionChanged.connect(self._report_passage)
        self.view.cursorPositionChanged.connect(self._report_passage)
        services.passage.selection_wanted.connect(self._select_passage)
        services.passage.turning_wanted.connect(self._turn_page)
        services.passage.showing_wanted.connect(self._show_passage)
        services.session.saving_typing.connect(self._finish_correcting)
        services.theme.changed.connect(self._show_afresh)
        for part in self._additions:
            part.changed.connect(partial(self._ask_again, part))

    @property
    def stand_in(self) -> StandIn | None:
        """What is shown in place of the abstract."""
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, StandIn) else None

    def add_buttons(self, buttons: Iterable[QWidget]) -> None:
        for button in buttons:
            self._toolbar.addWidget(button)

    def add_leading_buttons(self, buttons: Iterable[QWidget]) -> None:
        for at, button in enumerate(buttons):
            self._toolbar.insertWidget(at, button)

    def show_paper(self, paper: Paper | None, position: str) -> None:
        self._paper = paper
        self.position.setText(position)
        self._additions = {part: part.additions(paper) if paper else Additions() for part in self._additions}
        if self._form and (paper is None or paper.number != self._form.paper):
            self._finish_correcting()
        self._show()

    def toggle_original(self) -> None:
        self.shows_original = self._return_to_abstract() or not self.shows_original
        self._show()

    def toggle_history(self) -> None:
        self.shows_history = self._return_to_abstract() or not self.shows_history
        self._show()
        if self.shows_history:
            self.view.scrollToAnchor(_HISTORY)

    def zoom(self, steps: int) -> None:
        """No steps returns to the usual size."""
        if self.stand_in:
            self.stand_in.zoom(steps)
            return
        self._size = _within_sizes(self._size + steps) if steps else _USUAL_SIZE
        settings.put("text_size", self._size)
        self._show()

    def scroll_page(self, direction: int) -> None:
        if self.stand_in:
            self.stand_in.scroll_page(direction)
            return
        bar = self.view.verticalScrollBar()
        bar.setValue(bar.value() + direction * round(bar.pageStep() * 0.8))

    @property
    def is_correcting(self) -> bool:
        return self._form is not None and self._form.paper is not None

    def toggle_correcting(self) -> None:
        if self.is_correcting or self._paper is None:
            self._services.navigation.back_to_list()
            return
        if self._form is None:
            self._form = CorrectionForm()
            self._form.done.connect(self._services.navigation.back_to_list)
            self._form.entered.connect(self._save_corrections)
            self._form.reset_wanted.connect(self._reset_fields)
            self._stack.addWidget(self._form)
        self._form.open(self._paper)
        self._stack.setCurrentWidget(self._form)
        self._form.fields["title"].setFocus()

    def _finish_correcting(self) -> None:
        if self._form is not None and self._form.paper is not None:
            self._save_corrections()
            self._form.paper = None
            self._show()

    def _save_corrections(self) -> None:
        if self._form is None or (number := self._form.paper) is None:
            return
        changes, bad_year = self._form.take_changes()
        if bad_year:
            self._services.notices.warn(f"{quoted(bad_year)} is not a year, so the year was left as it was.")
        if changes:
            self._services.session.edit(partial(self._services.project.papers.correct, number, changes))

    def _reset_fields(self) -> None:
        if self._form is not None and (number := self._form.paper) is not None:
            self._form.paper = None
            self._services.session.edit(partial(self._services.project.papers.correct, number, dict.fromkeys(FIELDS)))
            self._show()
            self._services.navigation.back_to_list()

    def _ask_again(self, part: ReaderPart) -> None:
        if self._paper is not None and (additions := part.additions(self._paper)) != self._additions[part]:
            self._additions[part] = additions
            self._show()

    def _show_afresh(self) -> None:
        self._show(afresh=True)

    def _show(self, *, afresh: bool = False) -> None:
        paper, additions = self._paper, self._additions.values()
        stand_in = next((added.stand_in for added in additions if added.stand_in), None)
        if not self.is_correcting:
            self._bring_forward(stand_in or (self._blank if paper is None else self.view))
        if notice := next((added.notice for added in additions if added.notice), None):
            self.notice.say(notice.text, notice.steps, trouble=notice.trouble)
        else:
            self.notice.hide()
        if paper is None:
            return
        passages = [mark for added in additions for mark in added.passages]
        words = [mark for added in additions for mark in added.words] + [WordMark(self._services.listing.wanted)]
        if stand_in is not None:
            stand_in.mark(passages, words)
            return
        sections = origin_sections(paper) + [section for added in additions for section in added.sections]
        if self.shows_history:
            sections.append(self._read_history(paper))
        size = _SIZES[self._size] * 96 / self.logicalDpiY()
        links = [link for added in additions for link in added.links]
        is_numbered = shows_numbers(self._services.session.overview)
        self.view.show_page(PaperPage(paper, size, self.shows_original, links, sections, is_numbered), afresh=afresh)
        self.view.mark(passages, words)
        self._report_passage()

    def _bring_forward(self, shown: QWidget) -> None:
        """The focus follows, or Qt would pass it to a field, and the next key would be typed there."""
        if shown is self._stack.currentWidget():
            return
        if isinstance(shown, StandIn) and self._stack.indexOf(shown) < 0:
            self._stack.addWidget(shown)
            shown.menu_coming.connect(self._prepare_menu)
            shown.menu_wanted.connect(self._pop_up)
        had_focus = self.hasFocus() or self._stack.isAncestorOf(self.window().focusWidget() or self)
        is_swap = isinstance(shown, StandIn) or self.stand_in is not None
        if is_swap and had_focus:
            self.setFocus()
        self._stack.setCurrentWidget(shown)
        if is_swap and had_focus and isinstance(shown, StandIn):
            shown.take_focus()

    def _return_to_abstract(self) -> bool:
        """Says whether something else was shown."""
        if (stand_in := self.stand_in) is not None:
            stand_in.left.emit()
        return stand_in is not None

    def _select_passage(self, start: int, end: int) -> None:
        (self.stand_in or self.view).select_passage(start, end)

    def _turn_page(self, direction: int, then: Callable[[], object]) -> None:
        if self.stand_in:
            self.stand_in.turn_page(direction, then)

    def _show_passage(self, paper: int, passage: Anchor) -> None:
        if passage.page is None and self._paper is not None and self._paper.number == paper:
            self._return_to_abstract()
            if place := passage.locate(self.view.abstract):
                self.view.select_passage(*place)

    def _read_history(self, paper: Paper) -> Section:
        lines = []
        for event in reversed(self._services.project.papers.history(paper.number)):
            lines.append(Line([Span(event.text)], space_above=6))
            lines.append(Line([Span(f"{event.reviewer} · {local_time(event.time)}")], "muted", space_above=0))
        return Section(90, _HISTORY, lines)

    def _report_passage(self) -> None:
        if self.stand_in is None:
            piece = Piece(self.view.abstract, *self.view.selected_passage())
            self._services.passage.pieces = [] if self.shows_original else [piece]

    def _follow_link(self, link: str) -> None:
        if link == CORRECT:
            self.toggle_correcting()
        elif link.startswith(PAPER):
            self._services.navigation.show_paper(link.removeprefix(PAPER))
        else:
            for part in self._additions:
                part.follow_link(link)

    def _show_menu(self, point: QPoint) -> None:
        self._prepare_menu(self.view.offset_at(point))
        self._pop_up(self.view.createStandardContextMenu(point), self.view.viewport().mapToGlobal(point))

    def _prepare_menu(self, offset: int | None) -> None:
        for part in self._additions:
            part.prepare_menu(offset)

    def _pop_up(self, menu: QMenu, place: QPoint) -> None:
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for part in self._additions:
            part.extend_menu(menu)
        menu.popup(place)


def _within_sizes(index: int) -> int:
    return max(0, min(index, len(_SIZES) - 1))
