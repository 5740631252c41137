"""A form that lies over the window: how large it is, where it stands, and what it says when its input is refused."""

from enum import Enum, auto

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit, QPlainTextEdit, QPushButton, QWidget
from shiboken6 import isValid

from annotator.ui.widgets.controls import label

_MARGIN = 16
_Align = Qt.AlignmentFlag


class Size(Enum):
    SMALL = auto()
    LIST = auto()  # it hangs from a fixed top, because it shrinks as its list is narrowed
    WIDE = auto()
    FULL = auto()


_WIDTHS = {Size.SMALL: 480, Size.LIST: 520, Size.WIDE: 1040}
_WIDTH_BESIDE_A_CONTROL = 420


class Sheet(QFrame):
    def __init__(
        self,
        name: str,
        content: QBoxLayout,
        focus: QWidget,
        default: QPushButton | None,
        size: Size,
        beside: QWidget | None,
    ) -> None:
        super().__init__()
        self.first_focus, self.default = focus, default
        self._size, self._beside = size, beside
        self.refusal = label(role="warning", wrap=True)
        self.refusal.hide()
        content.insertWidget(content.count() - 1, self.refusal)  # above the buttons
        content.setContentsMargins(20, 16, 20, 16)
        self.setObjectName("page" if size is Size.FULL else "sheet")
        self.setAccessibleName(name)
        self.setLayout(content)

    @property
    def closes_on_a_miss(self) -> bool:
        """A click that misses it must not throw away what was typed."""
        is_typed_in = any(field.isModified() for field in self.findChildren(QLineEdit)) or any(
            box.document().isModified() for box in self.findChildren(QPlainTextEdit)
        )
        return self._size is Size.LIST or not (is_typed_in or self._size is Size.FULL)

    def show_refusal(self, why: str) -> None:
        self.refusal.setText(why)
        self.refusal.show()

    def place_in(self, layout: QBoxLayout, host: QWidget) -> None:
        """The layout covers the host, and has only this sheet."""
        if self._size is Size.FULL:
            layout.setContentsMargins(0, 0, 0, 0)
            return
        beside = self._beside if self._beside and isValid(self._beside) and self._beside.isVisible() else None
        self.setFixedWidth(min(host.width() - 2 * _MARGIN, _WIDTH_BESIDE_A_CONTROL if beside else _WIDTHS[self._size]))
        left = top = _MARGIN
        if beside:
            corner, alignment = beside.mapTo(host, QPoint()), _Align.AlignLeft | _Align.AlignTop
            height = max(self.heightForWidth(self.width()), self.sizeHint().height())
            left = max(corner.x() - self.width() - _MARGIN // 2, _MARGIN)
            top = max(min(corner.y(), host.height() - height - _MARGIN), _MARGIN)
        elif self._size is Size.LIST:
            top, alignment = max((host.height() - 440) // 3, _MARGIN), _Align.AlignHCenter | _Align.AlignTop
        else:
            alignment = _Align.AlignHCenter if self._size is Size.WIDE else _Align.AlignCenter
        layout.setContentsMargins(left, top, _MARGIN, _MARGIN)
        layout.setAlignment(self, alignment)
