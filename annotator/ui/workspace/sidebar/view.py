"""Shows the sidebar's entries, and says which one was picked."""

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QFont, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.ui.widgets import icons
from annotator.ui.widgets.controls import ENTER, claims_arrows, tooltip
from annotator.ui.widgets.indexes import ROOT, Index
from annotator.ui.widgets.theme import Theme
from annotator.ui.workspace.sidebar.entries import Entry
from annotator.ui.workspace.sidebar.folding import MORE, fold


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []

    def replace(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.title if entry.count is None else f"{entry.title}, {entry.count:,}"
        if role == Qt.ItemDataRole.ToolTipRole and entry.subject is not None:
            state = " (in the trash)" if entry.subject.is_trashed else ""
            return tooltip(f"{entry.subject.name}{state}\nRight-click for more")
        return tooltip(entry.title) if role == Qt.ItemDataRole.ToolTipRole and len(entry.title) > 12 else None


class Sidebar(QListView):
    picked = Signal(Entry)
    menu_wanted = Signal(Entry)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.active = ""
        self.entries: list[Entry] = []
        self._chosen: dict[str, bool] = {}
        self._whole: set[str] = set()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, theme))
        self.setAccessibleName("Sidebar")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._pick)

    @property
    def lines(self) -> list[Entry]:
        """Those of the entries that are not folded away."""
        return self._model.entries

    def show_entries(self, entries: list[Entry], active: str) -> None:
        """Counts change after every rating, so only the lines that differ are painted again."""
        before, was_active = self.lines, self.active
        self.entries, self.active = entries, active
        room = self.viewport().height() / _line_height(self.fontMetrics())
        entries = fold(entries, active, self._chosen, self._whole, room)
        if [entry.key for entry in entries] != [entry.key for entry in before]:
            scrolled = self.verticalScrollBar().value()
            self._model.replace(entries)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            return
        self._model.entries = entries
        for row, (old, new) in enumerate(zip(before, entries, strict=True)):
            if old != new or (active != was_active and new.key in (active, was_active)):
                self.update(self._model.index(row))

    def menu_position(self, entry: Entry) -> QPoint:
        """Where on the screen a menu for the entry opens."""
        return self.mapToGlobal(self.visualRect(self._model.index(self.lines.index(entry))).center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_entries(self.entries, self.active)

    def event(self, event: QEvent) -> bool:
        return claims_arrows(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._pick(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.lines[index.row()])

    def _pick(self, index: Index) -> None:
        if not index.isValid():
            return
        entry = self.lines[index.row()]
        if entry.key is None:
            self._chosen[entry.title] = entry.count is not None
        elif entry.key.startswith(MORE):
            self._whole ^= {entry.section.title}
            self._chosen[entry.section.title] = True
        else:
            if entry.step is not None:  # its section may grow, and must not fold away under the pointer
                self._chosen[entry.section.title] = True
            self.picked.emit(entry)
            return
        self.show_entries(self.entries, self.active)


def _line_height(metrics: QFontMetrics) -> int:
    return metrics.height() + 8


class _Delegate(QStyledItemDelegate):
    def __init__(self, sidebar: Sidebar, theme: Theme) -> None:
        super().__init__(sidebar)
        self._sidebar = sidebar
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_title = self._sidebar.lines[index.row()].key is None
        return QSize(100, _line_height(option.fontMetrics) + (7 if is_title else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, font = self._sidebar.lines[index.row()], QFont(option.font)
        painter.save()
        painter.setPen(self._theme["muted"])
        if entry.key is None:
            font.setPointSizeF(font.pointSizeF() * 0.82)
            font.setWeight(QFont.Weight.DemiBold)
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
            painter.setFont(font)
            self._paint_title(painter, option, entry)
        else:
            self._paint_line(painter, option, entry, font)
        painter.restore()

    def _paint_title(self, painter: QPainter, option: QStyleOptionViewItem, entry: Entry) -> None:
        box, is_folded = option.rect.adjusted(16, 0, -14, -4), entry.count is not None
        title = f"{entry.title}  ({entry.count:,})" if is_folded else entry.title
        painter.drawText(box, Qt.AlignmentFlag.AlignBottom, title.upper())
        if is_folded or option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            corner = QRect(box.right() - 12, box.bottom() - 12, 12, 12)
            icons.draw(painter, "caret-right" if is_folded else "caret-down", corner, self._theme["muted"])

    def _paint_line(self, painter: QPainter, option: QStyleOptionViewItem, entry: Entry, font: QFont) -> None:
        theme, box = self._theme, option.rect.adjusted(8, 0, -8, 0)
        active = entry.key == self._sidebar.active
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if active or focused or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme["accent"] if focused else Qt.PenStyle.NoPen)
            painter.setBrush(theme["selection" if active else "hover"])
            painter.drawRoundedRect(box, 6, 6)
        box.adjust(10 * entry.is_indented, 0, 0, 0)
        icon = "tag-fill" if entry.icon == "tag" else entry.icon
        icons.draw(painter, icon, QRect(box.left() + 8, box.center().y() - 7, 16, 16), theme[entry.colour])
        box.adjust(32, 0, -8, 0)
        painter.setFont(font)
        if aside := f"{entry.count:,}" if entry.count else entry.aside:
            painter.setPen(theme["muted"])
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, aside)
            box.adjust(0, 0, -option.fontMetrics.horizontalAdvance(aside) - 6, 0)
        font.setWeight(QFont.Weight.DemiBold if active else QFont.Weight.Normal)
        font.setStrikeOut(entry.subject is not None and entry.subject.is_trashed)
        painter.setFont(font)
        painter.setPen(theme["text"])
        is_file = entry.subject is not None and entry.subject.is_file
        cut = Qt.TextElideMode.ElideMiddle if is_file else Qt.TextElideMode.ElideRight
        title = painter.fontMetrics().elidedText(entry.title, cut, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, title)
