"""The sheet that gives a programme its dates."""

from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import islice
from zoneinfo import available_timezones

from PySide6.QtWidgets import QFormLayout

from annotator.core.errors import AnnotatorError
from annotator.core.group.schedule import Series, local_zone, wall_time
from annotator.core.wording import first_few
from annotator.ui.features.group.places import MEETINGS
from annotator.ui.services.services import Services
from annotator.ui.widgets.completing import CompletingField
from annotator.ui.widgets.controls import Field, Item, button, label, number_field
from annotator.ui.widgets.date_picker import DateTimeField, DaysField
from annotator.ui.widgets.dropdown import Dropdown

_AGAIN = (
    "Setting the dates again replaces those of the coming meetings, and their presenters, also where you chose them."
)
_PRESENTERS = "Presenters take turns, and get papers that they voted for."
_MOST_PREVIEWED = 4
_RINGED = 104  # two years of weekly meetings


def ask_series(services: Services) -> None:
    session, dialogs = services.session, services.dialogs
    last = session.project.meetings.series() or Series(
        datetime.combine(date.today() + timedelta(7), time(16)), local_zone()
    )
    upcoming = next(meeting for meeting in last.times() if meeting.date() >= date.today())
    waiting = len(session.project.programmes.current().upcoming) if session.overview.shortlist else 0

    def meeting_days() -> set[date]:
        """As they would be with no day skipped."""
        try:
            return {
                own.date()
                for own in islice(Series(wall_time(start.complete_text()), "UTC", every.value).times(), _RINGED)
            }
        except AnnotatorError:
            return set()

    start = DateTimeField("First meeting", services.theme, upcoming)
    skip = DaysField("Skip", "Holidays and other days off", services.theme, meeting_days)
    place, length = Field("Place", "A room or a link"), number_field("Minutes long", 5, 600, last.length)
    zone, every = CompletingField("Time zone", "Europe/Paris", lambda: sorted(available_timezones())), Dropdown("Every")
    every.offer({1: "Week", 2: "Fortnight"}, last.weeks)
    for field, text in ((skip, last.skip), (place, last.place), (zone, last.zone)):
        field.setText(text)
    form, outcome = QFormLayout(), label(role="muted", wrap=True)
    for control in (start, every, skip, zone, length, place):
        form.addRow(label(control.accessibleName(), "muted"), control)

    def series() -> Series:
        return Series(
            wall_time(start.complete_text()),
            zone.text().strip(),
            every.value,
            skip.text(),
            length.value(),
            place.text(),
        )

    def save() -> None:
        session.edit(
            partial(session.project.meetings.schedule, series()), lambda _: services.navigation.show_screen(MEETINGS)
        )

    def check() -> None:
        try:
            days = [f"{day:%a} {day.day} {day:%b}" for day in islice(series().times(), waiting)]
            outcome.setText(f"{first_few(days, _MOST_PREVIEWED)}\n{_PRESENTERS}".strip())
            go.setEnabled(True)
        except AnnotatorError as error:
            outcome.setText(str(error))
            go.setEnabled(False)

    def set_place() -> None:
        session.edit(partial(session.project.meetings.set_place, place.text()))

    content: list[Item] = [form, outcome]
    others = []
    if session.overview.shortlist and session.overview.shortlist.scheduled:
        content.append(label(_AGAIN, "warning", wrap=True))
        others.append(button("Change only the place", dialogs.closing(set_place)))
    go = dialogs.form("Schedule the programme", content, "Set the dates", save, start, others)
    for changed in (start.textChanged, skip.textChanged, zone.textChanged, every.activated):
        changed.connect(check)
    zone.escaped.connect(dialogs.dismiss)
    check()
