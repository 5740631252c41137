"""Meetings: one for each paper, with a time, a presenter and minutes."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.schedule import Meeting, Series, presenters, wall_time, zone_named
from annotator.core.wording import count
from annotator.project.context import Context, Gesture, PaperRef, Subject, existing, resolve
from annotator.project.group.programmes import programme_of
from annotator.project.group.shortlists import required_view
from annotator.project.library.exports import Exports
from annotator.store import facts
from annotator.store.kinds import Kind
from annotator.store.reads import names, papers
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

AGENDAS = (".md", ".html", ".pdf", ".ics")


class Meetings(Subject):
    def __init__(self, context: Context, exports: Exports) -> None:
        super().__init__(context)
        self._exports = exports

    def all(self) -> list[Meeting]:
        """The earliest first."""
        with self._context.reading() as (sql, view):
            return _meetings(sql, view)

    def series(self) -> Series | None:
        """As it was last scheduled."""
        stored: list[Any] = facts.values(self._context.database.sql, Kind.PROJECT, "", "series")
        return Series.from_json(stored[0]) if stored else None

    def schedule(self, series: Series) -> Changed:
        """Gives the programme's papers their dates and presenters, in place of any that they had.

        Times that other papers' meetings have are passed over. Papers that have left the programme lose theirs.
        """
        with self._context.gesture() as gesture:
            sql, view = gesture.sql, required_view(self._context, gesture.sql, gesture.view)
            programme, scale = programme_of(sql, view), view.scale
            if not programme.chosen:
                raise AnnotatorError("No papers are waiting for a date; pick a programme first.")
            others = [meeting for meeting in _meetings(sql, view) if meeting.paper.number not in programme.tally.titles]
            taken, turns = (
                {meeting.time.replace(tzinfo=None) for meeting in others},
                Counter(m.presenter for m in others),
            )
            votes = {place.paper: place.votes for place in programme.tally.places}
            likings = [
                {name: 2 * (point - scale.low) / (scale.high - scale.low) - 1 for name, point in votes[paper].items()}
                for paper in programme.chosen
            ]
            people = presenters(likings, {name: turns[name] for name in programme.tally.cast})
            times = (time for time in series.times() if time not in taken)
            for paper, time, name in zip(programme.chosen, times, people, strict=False):
                _set(gesture, paper, "when", _when(time, series.zone, series.length, series.place))
                _set(gesture, paper, "presenter", existing(sql, Kind.REVIEWER, name).id if name else None)
            gesture.set_on_papers(Kind.MEETING, {*votes} - {*programme.chosen}, None, keys=["when"])
            gesture.set(Kind.PROJECT, "", "series", asdict(series) | {"start": series.start.isoformat()})
            return gesture.commit(f"Scheduled {count(len(people), 'meeting')}")

    def swap(self, one: PaperRef, other: PaperRef) -> Changed:
        """The two change dates. Each paper keeps its presenter."""
        with self._context.gesture() as gesture:
            a, b = _meeting(gesture, one), _meeting(gesture, other)
            for meeting, slot in ((a, b), (b, a)) if a != b else ():
                _move(gesture, meeting.paper.number, slot, slot.time)
            return gesture.commit("Swapped two meetings")

    def postpone(self, paper: PaperRef) -> Changed:
        """It takes the next date of the series, and pushes back any meeting that had that date."""
        with self._context.gesture() as gesture:
            moving: Meeting | None = _meeting(gesture, paper)
            by_day = {m.time.date(): m for m in _meetings(gesture.sql, gesture.view) if not m.paper.discussed}
            while moving is not None:
                time = moving.time.replace(tzinfo=None)
                series = self.series() or Series(time, str(moving.time.tzinfo))
                later = next(own for own in series.times(time) if own > time)
                _move(gesture, moving.paper.number, moving, later)
                moving = by_day.get(later.date())
            return gesture.commit(lambda some: f"Postponed {some}")

    def change(
        self, paper: PaperRef, *, time: datetime | None = None, presenter: str | None = None, minutes: str | None = None
    ) -> Changed:
        """Changes what is given. An empty presenter is nobody."""
        with self._context.gesture() as gesture:
            meeting = _meeting(gesture, paper)
            number = meeting.paper.number
            if time is not None:
                _move(gesture, number, meeting, time)
            if presenter is not None:
                _set(
                    gesture,
                    number,
                    "presenter",
                    existing(gesture.sql, Kind.REVIEWER, presenter).id if presenter else None,
                )
            if minutes is not None:
                _set(gesture, number, "minutes", minutes.replace("\0", "") if minutes.strip() else None)
            return gesture.commit("Changed the meeting" if minutes is None else "Saved the minutes")

    def cancel(self, paper: PaperRef) -> Changed:
        """Its minutes come back if it is scheduled again."""
        with self._context.gesture() as gesture:
            _set(gesture, _meeting(gesture, paper).paper.number, "when", None)
            return gesture.commit("Cancelled the meeting")

    def save(self, path: str | Path, print_html: Callable[[str], bytes] | None = None) -> int:
        """The agenda or the calendar, by the name's ending. A PDF needs something to `print_html` with."""
        from annotator.formats.writers import agenda, calendar

        meetings, title, suffix = self.all(), self._context.database.path.stem, Path(path).suffix.lower()
        if not meetings:
            raise AnnotatorError("There are no meetings yet; schedule a programme first.")
        if suffix == ".ics":
            data = calendar.ics(title, self._context.id, meetings)
        elif suffix == ".pdf" and print_html:
            data = print_html(agenda.html(title, meetings))
        else:
            data = (agenda.html if suffix == ".html" else agenda.markdown)(title, meetings).encode()
        self._exports.save_bytes(path, data, [own for own in AGENDAS if print_html or own != ".pdf"])
        return len(meetings)


def _meetings(sql: Sql, view: Viewpoint) -> list[Meeting]:
    """Where two copies disagree, minutes show both texts, and anything else the same one of its values everywhere."""
    values: dict[int, dict[str, list[tuple[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for paper, record, key, value in sql.rows(
        """SELECT m.paper, m.id, h.key, h.value FROM head h CROSS JOIN member m ON m.id = h.subject
        WHERE h.kind = 'meeting' AND h.key != 'discussed' AND h.value IS NOT NULL ORDER BY m.id, h.value"""
    ):
        values[paper][key].append((record, json.loads(value)))
    found = []
    for number, paper in papers.load(sql, view, [n for n, own in values.items() if own["when"]]).items():
        own = values[number]
        (record, when), person = own["when"][0], own["presenter"] and names.by_id(sql, own["presenter"][0][1])
        time = wall_time(when["time"]).replace(tzinfo=zone_named(when["zone"]))
        minutes = "\n\n— — —\n\n".join(dict.fromkeys(text for _, text in own["minutes"]))
        changes = "SELECT count(*) FROM fact INDEXED BY fact_subject WHERE subject = :id AND kind = 'meeting'"
        presenter, revision = person.name if person else "", sql.value(changes, id=record)
        found.append(Meeting(record, paper, time, when["length"], when["place"], presenter, minutes, revision))
    return sorted((meeting for meeting in found if not meeting.paper.trashed), key=lambda m: (m.time, m.id))


def _meeting(gesture: Gesture, paper: PaperRef) -> Meeting:
    (number,) = resolve(gesture.sql, paper)
    if found := next((m for m in _meetings(gesture.sql, gesture.view) if m.paper.number == number), None):
        return found
    raise AnnotatorError("That paper has no meeting; list the schedule to see those that have.")


def _when(time: datetime, zone: str, length: int, place: str) -> dict[str, object]:
    return {"time": f"{time:%Y-%m-%dT%H:%M}", "zone": zone, "length": length, "place": place}


def _move(gesture: Gesture, paper: int, like: Meeting, time: datetime) -> None:
    _set(gesture, paper, "when", _when(time, str(like.time.tzinfo), like.length, like.place))


def _set(gesture: Gesture, paper: int, key: str, value: object) -> None:
    gesture.set_on_papers(Kind.MEETING, [paper], value, keys=[key])
