"""Lists the first entries of a file as they would be imported."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.core.markup import plain
from annotator.core.records import Entry
from annotator.project.library.inputs import Bring, ReadOptions
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.theme import Theme

_GUTTER = 44
_EDGE = 8
_LINES = 3


class EntryList(QListView):
    join_wanted = Signal()
    drop_wanted = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__(uniformItemSizes=True)
        self.setObjectName("boxed")
        self.setAccessibleName("Preview")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries: Sequence[Entry] = ()
        self.options = ReadOptions()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, theme))

    @property
    def chosen(self) -> frozenset[int]:
        """The numbers of the selected entries, from 1."""
        return frozenset(index.row() + 1 for index in self.selectionModel().selectedRows())

    def show_entries(self, entries: Sequence[Entry], options: ReadOptions) -> None:
        self.options = options
        if entries is not self.entries:
            self.entries = entries
            self._model.setStringList([(entry.record.title or entry.record.abstract)[:200] for entry in entries])
            self.setCurrentIndex(self._model.index(0))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.drop_wanted.emit()
        elif event.text() == "+":
            self.join_wanted.emit()
        elif event.text() in ("j", "k"):
            row = self.currentIndex().row() + (1 if event.text() == "j" else -1)
            self.setCurrentIndex(self._model.index(max(0, min(row, len(self.entries) - 1))))
        else:
            super().keyPressEvent(event)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: EntryList, theme: Theme) -> None:
        super().__init__(view)
        self._view = view
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _LINES * option.fontMetrics.height() + 2 * _EDGE + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box, number, options = self._theme, option.rect, index.row() + 1, self._view.options
        dropped = number in options.drop
        joined = number in options.join and not dropped
        painter.fillRect(box, theme["selection" if option.state & QStyle.StateFlag.State_Selected else "surface"])
        if index.row() and not joined:
            painter.fillRect(box.left(), box.top(), box.width(), 1, theme["border"])
        step = option.fontMetrics.height() + 2
        line = QRect(box.left() + _GUTTER, box.top() + _EDGE, box.width() - _GUTTER - 12, step)
        painter.setFont(option.font)
        painter.setPen(theme["muted"])
        painter.drawText(line.adjusted(-_GUTTER, 0, -line.width() - 10, 0), Qt.AlignmentFlag.AlignRight, str(number))
        title, byline, abstract = _texts(self._view.entries[index.row()], options)
        state = "Joined to the one above" if joined else ""
        if dropped:
            state = "Dropped"
        lines = [(text, colour) for text, colour in ((state, "accent"), (title, "text"), (byline, "muted")) if text]
        lines += [(text, "text") for text in _wrap(abstract, option.fontMetrics, line.width(), _LINES - len(lines))]
        for text, colour in lines:
            font = QFont(option.font)
            font.setWeight(QFont.Weight.DemiBold if text in (title, state) else QFont.Weight.Normal)
            font.setStrikeOut(dropped and text != state)
            painter.setFont(font)
            painter.setPen(theme["faint" if font.strikeOut() else colour])
            painter.drawText(line, 0, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
            line.translate(0, step)


def _texts(entry: Entry, options: ReadOptions) -> tuple[str, str, str]:
    record, work = entry.record, entry.work
    authors = "; ".join(record.authors[:2]) + (" et al." if len(record.authors) > 2 else "")
    facts = [authors, str(record.year or ""), record.venue, record.doi]
    if work:
        brought = {
            Bring.DECISIONS: (work.decision or "").capitalize(),
            Bring.NOTES: "with a note" if work.note else "",
            Bring.TAGS: " ".join(f"#{tag}" for tag in work.tags[:3]),
        }
        facts = [text for kind, text in brought.items() if kind in options.bring] + facts
    texts = record.title, " · ".join(filter(None, facts)), record.abstract or "(no abstract)"
    title, byline, abstract = (" ".join(plain(text[:900]).split()) for text in texts)
    return title, byline, abstract


def _wrap(text: str, metrics: QFontMetrics, width: int, lines: int) -> list[str]:
    """Breaks the text into at most so many lines, of which the last has all the rest."""
    broken: list[str] = []
    while len(broken) < lines - 1 and (head := metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)) != text:
        broken.append(head[:-1].rpartition(" ")[0] or head[:-1])
        text = text[len(broken[-1]) :].lstrip()
    return [*broken, text][:lines]
