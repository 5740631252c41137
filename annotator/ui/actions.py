"""Each action is declared once. Menus, buttons, the palette and the key sheet are made from that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QToolButton, QWidget

from annotator.ui.parts.controls import tooltip
from annotator.ui.theme import Theme


def always() -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Action:
    """`place` is a menu and a group within it, as in "File/import"."""

    id: str
    title: str
    place: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    icon: str = ""

    @property
    def menu(self) -> str:
        return self.place.partition("/")[0]

    @property
    def key_names(self) -> list[str]:
        """The keys as this system spells them."""
        return [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys]


class Actions(QObject):
    """The actions of one window. Single keys work wherever the focus is, except in a text field."""

    def __init__(self, window: QWidget, theme: Theme) -> None:
        super().__init__(window)
        self._window = window
        self._theme = theme
        self._actions: dict[str, tuple[Action, QAction]] = {}
        self._suspended = False
        window.installEventFilter(self)

    def __iter__(self) -> Iterator[Action]:
        return (action for action, _ in self._actions.values())

    def __getitem__(self, id_: str) -> QAction:
        return self._actions[id_][1]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space presses a button that has the focus, whatever action it is also the key of."""
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if is_space and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(isinstance(QApplication.focusWidget(), QAbstractButton))
        return False

    def add(self, actions: Iterable[Action]) -> None:
        for action in actions:
            qt = QAction(action.title.replace("&", "&&"), self, checkable=action.checked is not None)
            qt.setShortcuts([QKeySequence(key) for key in action.keys])
            qt.setToolTip(tooltip(action.title.rstrip("…") + (f" ({action.key_names[0]})" if action.keys else "")))
            qt.setIconVisibleInMenu(False)
            qt.setMenuRole(QAction.MenuRole.QuitRole if action.id == "quit" else QAction.MenuRole.NoRole)
            qt.triggered.connect(lambda _=False, id_=action.id: self.run(id_))
            if action.icon:
                self._theme.give_icon(qt, action.icon)
            self._window.addAction(qt)
            self._actions[action.id] = action, qt

    def remove(self, actions: Iterable[Action]) -> None:
        for action in actions:
            qt = self._actions.pop(action.id)[1]
            self._window.removeAction(qt)
            qt.deleteLater()

    def run(self, id_: str) -> None:
        action = self._actions[id_][0]
        if action.enabled():
            action.run()
        if action.checked is not None:
            self.refresh()

    def refresh(self) -> None:
        """It runs after every key, so each shared test is made once and only what differs is set."""
        tested: dict[Callable[[], bool], bool] = {}
        for action, qt in self._actions.values():
            if action.enabled not in tested:
                tested[action.enabled] = action.enabled()
            enabled = tested[action.enabled] and (not self._suspended or action.id == "quit")
            if enabled != qt.isEnabled():
                qt.setEnabled(enabled)
            if action.checked is not None:
                qt.setChecked(action.checked())

    def suspend(self, suspended: bool) -> None:
        """While a sheet is open, keys are the sheet's."""
        self._suspended = suspended
        self.refresh()

    def fill(self, menu: QMenu, ids: Iterable[str]) -> None:
        """Adds actions to a menu, with a line between groups."""
        place = ""
        for id_ in ids:
            action, qt = self._actions[id_]
            if place and action.place != place:
                menu.addSeparator()
            place = action.place
            menu.addAction(qt)

    def button(self, id_: str) -> QToolButton:
        button = QToolButton()
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setIconSize(QSize(18, 18))
        button.setDefaultAction(self[id_])
        button.setAccessibleName(self[id_].text().rstrip("…"))
        return button
