"""Says how the exchanges with a shared folder or a server are going, and tells what they report once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import QObject, Signal

from annotator.core.wording import count
from annotator.project import settings
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, tooltip

_SETTING = "exchanges"
_MOST_NEWS = 20


class ExchangeStatus(QObject):
    """`trouble` is why the last exchange failed, and `news` is what exchanges have reported, the latest first."""

    changed = Signal()

    def __init__(self, services: Services, show_sheet: Callable[[], object]) -> None:
        super().__init__(services)
        self._services = services
        self.last: datetime | None = None
        self.trouble = ""
        self.news: list[str] = []
        self._waiting = 0
        self._last_remarks: Sequence[str] = ()
        # What is reported while the project closes has no reader, and is kept for the next start.
        self._untold: list[str] | None = None
        self.button = button("", show_sheet, "quiet", name="Exchange")
        self.button.hide()

    @property
    def is_shown(self) -> bool:
        return bool(self.button.text())

    @property
    def when(self) -> str:
        return f"Last exchanged on {self.last:%d %b, %H:%M}." if self.last else "Not exchanged yet."

    @property
    def warning_on_closing(self) -> str:
        """People are told that their work arrives by itself, and would not open the program again for it."""
        if not (self.trouble and self._waiting):
            return ""
        return (
            f"Not yet on the server: {count(self._waiting, 'change')}. Your work is saved on this computer, and goes "
            "out only while this project is open. Open it again when the server can be reached."
        )

    def recall(self) -> None:
        """Takes up where the project was last closed."""
        with suppress(KeyError, TypeError, ValueError):
            kept = settings.get(_SETTING, {})[str(self._services.project.path)]
            self.last = datetime.fromisoformat(kept["last"])
            self.tell([str(text) for text in kept["untold"]])

    def begin_closing(self) -> None:
        self._untold = []
        self._keep()

    def succeed(self, place: str, report: ExchangeReport) -> None:
        """`place` is what a screen reader calls the line. What each exchange reports alike is told the first time."""
        self.last, self.trouble = datetime.now(), ""
        remarks = [*report.warnings, *report.advice]
        new, self._last_remarks = [text for text in remarks if text not in self._last_remarks], remarks
        self.tell(new)
        self._keep()
        self.show(place)

    def fail(self, place: str, error: Exception) -> None:
        self.trouble = str(error)
        self.show(place)

    def count_waiting(self, changes: int) -> None:
        self._waiting = changes
        if self.is_shown:
            self.show(self.button.accessibleName())

    def show(self, place: str) -> None:
        if self.trouble:
            text = f"Not exchanged since {self.last:%d %b, %H:%M}" if self.last else "Not exchanged"
            if self._waiting:
                text += f" · {count(self._waiting, 'change')} waiting"
        elif self.last:
            is_of_today = self.last.date() == datetime.now().date()
            text = f"Exchanged at {self.last:%H:%M}" if is_of_today else f"Exchanged on {self.last:%d %b}"
        else:
            text = "Exchanging…"
        self.button.setText(text)
        self.button.setAccessibleName(place)
        self.button.setToolTip(tooltip(self.trouble or self.when))
        self.button.show()
        self.changed.emit()

    def clear(self) -> None:
        """The copy no longer exchanges."""
        self.last, self.trouble, self.news, self._waiting = None, "", [], 0
        self.button.setText("")
        self.button.hide()
        self.changed.emit()

    def tell(self, remarks: Sequence[str]) -> None:
        if self._untold is not None:
            self._untold += remarks
        elif remarks:
            self.news = [*(f"{datetime.now():%H:%M}  {text}" for text in remarks), *self.news][:_MOST_NEWS]
            self._services.notices.warn(" ".join(remarks))

    def _keep(self) -> None:
        if self._untold is not None and self.last is not None:
            recent = set(map(str, settings.recent_projects()))
            others = {path: own for path, own in settings.get(_SETTING, {}).items() if path in recent}
            ours = {"last": self.last.isoformat(timespec="seconds"), "untold": self._untold}
            settings.put(_SETTING, others | {str(self._services.project.path): ours})
