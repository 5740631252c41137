"""Light and dark colours, fonts, and icons that follow them."""

import json
from collections.abc import Callable
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from annotator.bundled import bundled
from annotator.project import settings
from annotator.ui.widgets import fonts, icons

TINT = 0.13  # how much of a tag's colour is in the background of its chip

_ROLES = {
    "surface": ("Window", "Base", "Button", "ToolTipBase"),
    "panel": ("AlternateBase",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText"),
    "muted": ("PlaceholderText",),
    "accent": ("Highlight", "Link", "Accent"),
    "on_accent": ("HighlightedText",),
}


def load_colours(name: str) -> dict[str, str]:
    return dict(json.loads(bundled("resources", "themes", f"{name}.json").read_bytes()))


def mixed(colour: QColor, base: QColor, share: float) -> QColor:
    """The `base` with this `share` of the colour in it."""
    channels = QColor.red, QColor.green, QColor.blue
    red, green, blue = (round(channel(colour) * share + channel(base) * (1 - share)) for channel in channels)
    return QColor(red, green, blue)


class Theme(QObject):
    """Styles one window. `theme["muted"]` is a colour by its name in resources/themes."""

    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._colours: dict[str, QColor] = {}
        self.mode: str = settings.get("theme", "system")
        self.name = ""
        QApplication.setFont(fonts.interface_font())
        self.reading_family = fonts.READING
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def __getitem__(self, name: str) -> QColor:
        return self._colours[name]

    def tint(self, name: str) -> QColor:
        return mixed(self[name], self["surface"], TINT)

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        settings.put("theme", mode)
        self._apply()

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        icon = QIcon(icons.pixmap(name, self[colour].name()))
        icon.addPixmap(icons.pixmap(name, self["faint"].name()), QIcon.Mode.Disabled)
        return icon

    def give_icon(self, target: QAction | QAbstractButton, name: str, colour: str = "muted") -> None:
        self._follow(target, lambda: target.setIcon(self.icon(name, colour)))

    def picture(self, name: str, size: int) -> QLabel:
        label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._follow(label, lambda: label.setPixmap(icons.pixmap(name, self["faint"].name(), size)))
        return label

    def _follow(self, owner: QObject, paint: Callable[[], None]) -> None:
        paint()
        self.changed.connect(_Follower(owner, paint).repaint)

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        system_name = "dark" if system_is_dark else "light"
        name = self.mode if self.mode in ("light", "dark") else system_name
        if name == self.name:
            return
        self.name = name
        colours = load_colours(name)
        self._colours = {key: QColor(value) for key, value in colours.items()}
        palette = QPalette(self["hover"], self["surface"])
        for key, roles in _ROLES.items():
            for role in roles:
                palette.setColor(QPalette.ColorRole[role], self[key])
        for role in _ROLES["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], self["faint"])
        QApplication.setPalette(palette)
        size = QApplication.font().pointSizeF()
        sheet = Template(bundled("resources", "themes", "widgets.qss").read_text(encoding="utf-8"))
        signs = {sign: bundled("resources", "themes", f"{name}-{sign}.svg").as_posix() for sign in ("tick", "arrow")}
        sizes = {"title": round(size * 1.9), "subtitle": round(size * 1.3)}
        self._window.setStyleSheet(sheet.substitute(colours, **signs, **sizes))
        self.changed.emit()


class _Follower(QObject):
    """A child of what it repaints, so that the connection ends when that is deleted."""

    def __init__(self, owner: QObject, paint: Callable[[], None]) -> None:
        super().__init__(owner)
        self._paint = paint

    def repaint(self) -> None:
        self._paint()
