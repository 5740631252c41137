"""The abstract that the reader shows, and the words that are selected in it."""

from PySide6.QtCore import QObject, Signal


class Passage(QObject):
    """The reader keeps this up to date. `start` and `end` count characters of `abstract`, and may be equal."""

    selection_wanted = Signal(int, int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.abstract = ""
        # Whether `abstract` is the source text and not the rendered one.
        self.is_original = False
        self.start = self.end = 0

    def select(self, start: int, end: int) -> None:
        self.selection_wanted.emit(start, end)

    def deselect(self) -> None:
        self.select(self.end, self.end)
