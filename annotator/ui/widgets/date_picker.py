"""Fields for dates, which can be typed or picked from a calendar that opens below them."""

import re
from collections.abc import Callable, Collection
from datetime import date, datetime, time, timedelta

from PySide6.QtCore import QDate, QLocale, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QTextCharFormat
from PySide6.QtWidgets import QAbstractItemView, QApplication, QCalendarWidget, QFrame, QLineEdit, QWidget

from annotator.core.errors import AnnotatorError
from annotator.core.group.schedule import days_as_text, days_in, wall_time
from annotator.ui.widgets.controls import Field, Item, button, column, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.theme import Theme

_QUARTER_HOURS = [time(hour, minute) for hour in range(24) for minute in (0, 15, 30, 45)]
# In English, as the rest of the window is.
_NAMES = QLocale(QLocale.Language.English)


class Month(QCalendarWidget):
    """The days of a month. The `chosen` ones are filled, and the `marked` ones have a ring."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(navigationBarVisible=False)
        self._theme = theme
        self.chosen: Collection[date] = ()
        self.marked: Collection[date] = ()
        self.setLocale(_NAMES)
        self.setFirstDayOfWeek(QLocale().firstDayOfWeek())
        self.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.setDateEditEnabled(False)
        self.setDateRange(QDate(1971, 1, 1), QDate(2199, 12, 31))
        self.setFixedSize(266, 210)
        heading = QTextCharFormat()
        heading.setForeground(theme["muted"])
        heading.setBackground(theme["surface"])
        self.setHeaderTextFormat(heading)
        for weekday in Qt.DayOfWeek:
            self.setWeekdayTextFormat(weekday, heading)
        for view in self.findChildren(QAbstractItemView):
            view.setAccessibleName("Days")

    def paintCell(self, painter: QPainter, box: QRect, shown: QDate, /) -> None:
        theme, day = self._theme, _as_date(shown)
        is_chosen, has_cursor = day in self.chosen, shown == self.selectedDate()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(box, theme["surface"])
        painter.setPen(theme["accent"] if day in self.marked else Qt.PenStyle.NoPen)
        painter.setBrush(theme["accent" if is_chosen else "hover" if has_cursor else "surface"])
        painter.drawRoundedRect(box.adjusted(3, 2, -3, -2), 6, 6)
        font = painter.font()
        font.setBold(is_chosen)
        font.setUnderline(day == date.today())
        painter.setFont(font)
        painter.setPen(theme["on_accent" if is_chosen else "text" if shown.month() == self.monthShown() else "muted"])
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(day.day))
        painter.restore()


class _Calendar(QFrame):
    """Opens at a field, on the month of a `day`. Esc or a click beside it closes it."""

    def __init__(self, field: QWidget, theme: Theme, day: date, picked: Callable[[date], object]) -> None:
        super().__init__(field, Qt.WindowType.Popup)
        self._field = field
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("calendar")
        self.setAccessibleName("Calendar")
        self.setStyleSheet(
            f"#calendar {{ background: {theme['surface'].name()}; border: 1px solid {theme['outline'].name()}; }}"
        )
        self.month, self._title = Month(theme), label(role="strong")
        self.month.setSelectedDate(QDate(day.year, day.month, day.day))
        self.month.currentPageChanged.connect(self._name_month)
        for signal in (self.month.clicked, self.month.activated):
            signal.connect(lambda shown: picked(_as_date(shown)))
        self._earlier = button("", self.month.showPreviousMonth, "quiet", name="Previous month")
        self._later = button("", self.month.showNextMonth, "quiet", name="Next month")
        theme.give_icon(self._earlier, "caret-left")
        theme.give_icon(self._later, "caret-right")
        self._name_month()

    def open(self, above: Item = 0, below: Item = 0) -> None:
        """It stays on the screen, and goes above the field if there is no room below."""
        turning = row(self._earlier, None, self._title, None, self._later)
        self.setLayout(column(above, turning, self.month, below, margins=8, spacing=6))
        self.adjustSize()
        field, room = self._field, self._field.screen().availableGeometry()
        corner = field.mapToGlobal(QPoint(field.width() - self.width(), field.height() + 2))
        if corner.y() + self.height() > room.bottom():
            corner.setY(max(corner.y() - field.height() - self.height() - 4, room.top()))
        self.move(max(min(corner.x(), room.right() - self.width()), room.left()), corner.y())
        self.show()
        self.month.setFocus()

    def _name_month(self) -> None:
        self._title.setText(f"{_NAMES.standaloneMonthName(self.month.monthShown())} {self.month.yearShown()}")


class _CalendarField(Field):
    """Its button, or the Down key, opens the calendar."""

    def __init__(self, name: str, placeholder: str, theme: Theme) -> None:
        super().__init__(name, placeholder)
        self._theme = theme
        action = self.addAction(theme.icon("calendar", "accent"), QLineEdit.ActionPosition.TrailingPosition)
        action.setToolTip("Pick from a calendar (Down)")
        action.triggered.connect(self.open_calendar)
        for opener in action.associatedObjects():
            if isinstance(opener, QWidget) and opener is not self:
                opener.setAccessibleName(f"{name}: open the calendar")

    def open_calendar(self) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.open_calendar()
        else:
            super().keyPressEvent(event)


class DateTimeField(_CalendarField):
    """A day and a time, as in 2027-03-04 16:00."""

    def __init__(self, name: str, theme: Theme, value: datetime) -> None:
        super().__init__(name, "2027-03-04 16:00", theme)
        self._given = value
        self._write(value)

    def open_calendar(self) -> None:
        def pick_day(day: date) -> None:
            self._write(datetime.combine(day, self._value().time()))
            calendar.close()

        value = self._value()
        calendar = _Calendar(self, self._theme, value.date(), pick_day)
        calendar.month.chosen = [value.date()]
        times = Dropdown("Time of day", lambda picked: self._write(datetime.combine(self._value().date(), picked)))
        times.offer({own: f"{own:%H:%M}" for own in sorted({*_QUARTER_HOURS, value.time()})}, value.time())
        calendar.open(above=row(label("Time", "muted"), times, None, margins=(6, 0, 0, 0)))

    def complete_text(self) -> str:
        """A day that was typed alone keeps the time of day that was given at first."""
        text = self.text().strip()
        return f"{text} {self._given:%H:%M}" if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else text

    def _value(self) -> datetime:
        """What was given at first stands in for text that cannot be read."""
        try:
            return wall_time(self.complete_text())
        except AnnotatorError:
            return self._given

    def _write(self, value: datetime) -> None:
        self.setText(f"{value:%Y-%m-%d %H:%M}")


class DaysField(_CalendarField):
    """Any number of days and ranges of days. `marked` gives the days that matter, which its calendar rings."""

    def __init__(self, name: str, placeholder: str, theme: Theme, marked: Callable[[], Collection[date]]) -> None:
        super().__init__(name, placeholder, theme)
        self._marked = marked

    def open_calendar(self) -> None:
        anchor: date | None = None

        def toggle(day: date) -> None:
            nonlocal anchor
            if anchor and QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
                days.update(min(anchor, day) + timedelta(step) for step in range(abs((day - anchor).days) + 1))
            else:
                days.symmetric_difference_update({day})
            anchor = day
            self.setText(days_as_text(days))
            calendar.month.updateCells()

        try:
            days = set(days_in(self.text()))
        except AnnotatorError:
            days = set()
        marked = self._marked()
        calendar = _Calendar(self, self._theme, min(marked, default=date.today()), toggle)
        calendar.month.chosen, calendar.month.marked = days, marked
        hint = label("Click days. Shift+click\nends a range.", "muted")
        calendar.open(below=row(hint, None, button("Done", calendar.close), margins=(6, 0, 0, 0)))


def _as_date(day: QDate) -> date:
    return date(day.year(), day.month(), day.day())
