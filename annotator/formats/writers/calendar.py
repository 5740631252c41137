"""Writes a reading group's meetings as iCalendar, in local time with the zone's rules."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from icalendar import Calendar, Event, vText

from annotator.core.addresses import own_address
from annotator.core.group.schedule import Meeting

# The format forbids control characters.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f\x85\u2028\u2029]")


def ics(title: str, project: str, meetings: Sequence[Meeting]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Annotator//Reading group//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _text(title))
    for meeting in meetings:
        who, paper = meeting.presenter and f"Presented by {meeting.presenter}", meeting.paper
        values = {
            "uid": f"{meeting.id}-{project}@annotator",
            "sequence": meeting.revision,
            "dtstamp": datetime.now(UTC),
            "dtstart": meeting.time,
            "dtend": (meeting.time.astimezone(UTC) + timedelta(minutes=meeting.length)).astimezone(meeting.time.tzinfo),
            "summary": _text(paper.heading),
            "description": _text("\n\n".join(filter(None, (who, own_address(paper), paper.text)))),
            "location": _text(meeting.place),
        }
        event = Event()
        for name, value in values.items():
            if value != "":
                event.add(name, value)
        calendar.add_component(event)
    years = [meeting.time.year for meeting in meetings]
    calendar.add_missing_timezones(date(min(years) - 1, 1, 1), date(max(years) + 2, 1, 1))
    calendar.subcomponents.sort(key=lambda part: part.name != "VTIMEZONE")  # some readers need them first
    return bytes(calendar.to_ical())


class _Text(vText):
    def to_ical(self) -> bytes:
        """icalendar takes a backslash before N, as in a Windows path, for a line break that was escaped already."""
        return b"\\\\".join(vText(part).to_ical() for part in self.split("\\"))


def _text(text: str) -> _Text:
    return _Text(_CONTROL.sub(" ", text))
