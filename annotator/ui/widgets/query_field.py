"""The search field of the papers, which suggests filters and notices unknown ones."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from annotator.core.fields.catalogue import Catalogue
from annotator.core.query.mistakes import first_mistake
from annotator.core.query.suggestions import Offer, ProjectValues, Suggestion, offer
from annotator.ui.widgets.controls import ENTER
from annotator.ui.widgets.offsets import from_qt, to_qt
from annotator.ui.widgets.search_field import ARROWS, SearchField
from annotator.ui.widgets.suggestion_list import SuggestionList
from annotator.ui.widgets.theme import Theme


class QueryField(SearchField):
    """No suggestion is chosen until an arrow key chooses it, so Enter never changes what was typed."""

    # Up or Down was pressed to move through the results, by this many rows.
    stepped = Signal(int)
    # The query's first `Mistake`, or None.
    judged = Signal(object)

    def __init__(
        self, over: QWidget, theme: Theme, own_values: Callable[[], ProjectValues], fields: Callable[[], Catalogue]
    ) -> None:
        """The suggestions lie `over` a widget that contains the field."""
        super().__init__("Search", "Search  ( / )")
        self._own_values = own_values
        self._fields = fields
        self._offer = Offer()
        # Whether the last thing done here was to type, so that the term at the cursor may be unfinished.
        self._is_typing = False
        self.suggestions = SuggestionList(over, theme)
        self.suggestions.picked.connect(self.pick)
        self.textChanged.connect(self._on_changed)
        self.cursorPositionChanged.connect(self._advise)

    def show_query(self, query: str) -> None:
        """Shows a search that was not typed, without searching for it again."""
        self.blockSignals(True)
        self.setText(query)
        self.blockSignals(False)
        self._stop_typing()

    def pick(self, suggestion: Suggestion) -> None:
        """Ctrl+Z takes it back, as it does typing."""
        self.setFocus()
        self.selectAll()
        self.insert(suggestion.query)
        self.setCursorPosition(to_qt(suggestion.query, suggestion.cursor))

    def judge(self) -> None:
        """Call it when the project's names have changed."""
        self.judged.emit(first_mistake(self.text(), self._typing_at(), self._values_if_needed(), self._fields()))

    @property
    def hint(self) -> str:
        return "" if self._arrows_choose else super().hint

    @property
    def _arrows_choose(self) -> bool:
        """Whether Up and Down move through the suggestions, and not through the results."""
        return bool(self._offer.suggestions) and not self._offer.is_aside

    def takes_arrows(self) -> bool:
        return True

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self._offer.suggestions:
            self.pick(self.suggestions.chosen or self._offer.suggestions[0])
            return True
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._step(ARROWS[Qt.Key(event.key())])
        elif event.key() in ENTER and (chosen := self.suggestions.chosen):
            self.pick(chosen)
        else:
            if event.key() in ENTER:
                self._stop_typing()
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._stop_typing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.suggestions.lie_under(self)

    def _step(self, rows: int) -> None:
        """Down from the last suggestion goes on into the results."""
        if self._arrows_choose:
            was_chosen = self.suggestions.chosen is not None
            if self.suggestions.step(rows) or (was_chosen and rows < 0):
                return
        self._stop_typing()
        self.stepped.emit(rows)

    def _on_changed(self) -> None:
        self._is_typing = self.hasFocus()
        self._advise()

    def _stop_typing(self) -> None:
        self._is_typing = False
        self._advise()

    def _advise(self) -> None:
        cursor = self._typing_at()
        self._offer = (
            Offer() if cursor is None else offer(self.text(), cursor, self._values_if_needed(), self._fields())
        )
        self.suggestions.offer(self._offer.suggestions)
        self.suggestions.lie_under(self)
        self.update()
        self.judge()

    def _typing_at(self) -> int | None:
        return from_qt(self.text(), self.cursorPosition()) if self._is_typing else None

    def _values_if_needed(self) -> ProjectValues:
        return self._own_values() if ":" in self.text() else {}
