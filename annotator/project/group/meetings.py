"""Meetings: one for each paper, with a time, a presenter and minutes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.schedule import Meeting, Series, doubts_about, local_zone, presenters, wall_time, zone_named
from annotator.core.papers import Paper
from annotator.core.wording import BETWEEN_VERSIONS, count
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.group.programmes import Pick, programme_of
from annotator.project.group.shortlists import required_view
from annotator.project.group.votes import term_ids
from annotator.project.library.exports import Exports
from annotator.project.references import PaperRef, existing
from annotator.store.connections import Connection
from annotator.store.kinds.meeting import MEETING
from annotator.store.kinds.pick import PICK
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.trash import TRASH
from annotator.store.reads import group, names, papers, slots
from annotator.store.reads.slots import Standing
from annotator.store.viewpoint import Viewpoint

AGENDAS = (".md", ".html", ".pdf", ".ics")


class Meetings(Subject):
    def __init__(self, context: Context, exports: Exports) -> None:
        super().__init__(context)
        self._exports = exports

    def all(self, term: str | None = None) -> list[Meeting]:
        """Every meeting, or those of the term of this name. The earliest comes first."""
        with self._context.reading() as (connection, view):
            return self._of_term(connection, view, _meetings(connection, view), term)

    def cancelled(self, term: str | None = None) -> list[Meeting]:
        """The meetings that once had a date and have none now, each as it last was."""
        with self._context.reading() as (connection, view):
            return self._of_term(connection, view, _cancelled(connection, view), term)

    def _of_term(
        self, connection: Connection, view: Viewpoint, meetings: list[Meeting], term: str | None
    ) -> list[Meeting]:
        if term is None:
            return meetings
        wanted, terms = required_view(self._context, connection, view, term).round.id, _terms(connection, view)
        return [meeting for meeting in meetings if terms.get(meeting.paper.number, term_ids(view)[-1]) == wanted]

    def undated(self) -> list[Paper]:
        """The papers of the present programme that are yet to be discussed and have no meeting."""
        with self._context.reading() as (connection, view):
            if not term_ids(view):
                return []
            upcoming = programme_of(connection, required_view(self._context, connection, view)).upcoming
            dated = {meeting.paper.number for meeting in _meetings(connection, view)}
            return list(papers.load(connection, view, [paper for paper in upcoming if paper not in dated]).values())

    def series(self) -> Series | None:
        """The settings with which meetings were last scheduled."""
        with self._context.reading() as (connection, view):
            stored = slots.values(connection, view, PROJECT, "series")
        return Series.from_json(stored[0]) if stored else None

    def schedule(self, series: Series) -> Changed:
        """Gives the programme's papers their dates and presenters, in place of any that they had.

        Times that other papers' meetings have are passed over. Papers that have left the programme lose theirs.
        """
        with self._context.gesture() as gesture:
            connection, view = gesture.connection, required_view(self._context, gesture.connection, gesture.view)
            programme, scale = programme_of(connection, view), view.scale
            if not programme.upcoming:
                raise AnnotatorError("No papers are waiting for a date; pick a programme first.")
            waiting = set(programme.tally.waiting)
            others = [meeting for meeting in _meetings(connection, view) if meeting.paper.number not in waiting]
            taken = {meeting.time.replace(tzinfo=None) for meeting in others}
            turns = Counter(meeting.presenter for meeting in others)
            votes = {place.paper: place.votes for place in programme.tally.places}
            likings = [
                {name: 2 * (point - scale.low) / (scale.high - scale.low) - 1 for name, point in votes[paper].items()}
                for paper in programme.upcoming
            ]
            people = presenters(likings, {name: turns[name] for name in programme.tally.cast})
            times = (time for time in series.times() if time not in taken)
            for paper, time, name in zip(programme.upcoming, times, people, strict=False):
                _set(gesture, paper, "when", _when(time, series.zone, series.length, series.place))
                _set(gesture, paper, "presenter", existing(connection, REVIEWER, name).id if name else None)
            gesture.set_on_papers(MEETING, waiting.difference(programme.upcoming), None, keys=["when"])
            _keep_series(gesture, series)
            return gesture.commit(f"Scheduled {count(len(people), 'meeting')}")

    def add(self, paper: PaperRef, time: datetime) -> Changed:
        """Gives one paper of the programme a meeting, with the series' zone, length and place. No other moves."""
        with self._context.gesture() as gesture:
            (number,), series = gesture.numbers(paper), self.series() or Series(time, local_zone())
            if all(own.number != number for own in self.undated()):
                raise AnnotatorError("That paper is not waiting for a date; pick it, or move the meeting that it has.")
            _set(gesture, number, "when", _when(time, series.zone, series.length, series.place))
            return gesture.commit("Gave a paper its date")

    def set_place(self, place: str) -> Changed:
        """Gives the term's coming meetings this place. Their dates and presenters stay."""
        with self._context.gesture() as gesture:
            view = required_view(self._context, gesture.connection, gesture.view)
            waiting = set(programme_of(gesture.connection, view).tally.waiting)
            for meeting in _meetings(gesture.connection, view):
                if meeting.paper.number in waiting:
                    _move(gesture, meeting.paper.number, replace(meeting, place=place.strip()), meeting.time)
            if series := self.series():
                _keep_series(gesture, replace(series, place=place.strip()))
            return gesture.commit(lambda some: f"Changed the place for {some}")

    def swap(self, one: PaperRef, other: PaperRef) -> Changed:
        """Two meetings change dates. Each paper keeps its presenter."""
        with self._context.gesture() as gesture:
            a, b = _meeting_of(gesture, one), _meeting_of(gesture, other)
            if a != b:
                _move(gesture, a.paper.number, b, b.time)
                _move(gesture, b.paper.number, a, a.time)
            return gesture.commit("Swapped two meetings")

    def postpone(self, paper: PaperRef) -> Changed:
        """The meeting takes the next date of the series, and pushes back any meeting that had that date."""
        with self._context.gesture() as gesture:
            moving: Meeting | None = _meeting_of(gesture, paper)
            meetings = _meetings(gesture.connection, gesture.view)
            by_day = {meeting.time.date(): meeting for meeting in meetings if not meeting.paper.discussed}
            postponed = 0
            while moving is not None:
                time = moving.time.replace(tzinfo=None)
                series = self.series() or Series(time, str(moving.time.tzinfo))
                later = next(own for own in series.times(time) if own > time)
                _move(gesture, moving.paper.number, moving, later)
                moving, postponed = by_day.get(later.date()), postponed + 1
            return gesture.commit(f"Postponed {count(postponed, 'meeting')}")

    def change(
        self, paper: PaperRef, *, time: datetime | None = None, presenter: str | None = None, minutes: str | None = None
    ) -> Changed:
        """Changes what is given. An empty presenter is nobody."""
        with self._context.gesture() as gesture:
            meeting = _meeting_of(gesture, paper)
            number = meeting.paper.number
            if time is not None:
                _move(gesture, number, meeting, time)
            if presenter is not None:
                presenter_id = existing(gesture.connection, REVIEWER, presenter).id if presenter else None
                _set(gesture, number, "presenter", presenter_id)
            if minutes is not None:
                _set(gesture, number, "minutes", minutes.replace("\0", "") if minutes.strip() else None)
            return gesture.commit("Changed the meeting" if minutes is None else "Saved the minutes")

    def cancel(self, paper: PaperRef) -> Changed:
        """The minutes come back if the paper is scheduled again."""
        with self._context.gesture() as gesture:
            meeting = _meeting_of(gesture, paper)
            _set(gesture, meeting.paper.number, "when", None)
            return gesture.commit(f"Cancelled the meeting of {meeting.when}")

    def save(self, path: str | Path, print_html: Callable[[str], bytes] | None = None, term: str | None = None) -> int:
        """Writes the agenda or the calendar, as the name's ending says. A PDF needs `print_html` to make it.

        It has every meeting, or those of the term of this name, and returns how many. A calendar also marks those
        that are cancelled.
        """
        from annotator.formats.writers import agenda, calendar

        meetings, title, suffix = self.all(term), self._context.database.path.stem, Path(path).suffix.lower()
        title = f"{title}: {term}" if term else title
        cancelled = self.cancelled(term) if suffix == ".ics" else []
        if not meetings and not cancelled:
            raise AnnotatorError("There are no meetings yet; schedule a programme first.")
        with self._context.reading() as (_, view):
            fields = view.fields
        if suffix == ".ics":
            data = calendar.ics(title, self._context.id, meetings, cancelled)
        elif suffix == ".pdf" and print_html:
            data = print_html(agenda.html(title, meetings, fields))
        else:
            data = (agenda.html if suffix == ".html" else agenda.markdown)(title, meetings, fields).encode()
        self._exports.save_bytes(path, data, [own for own in AGENDAS if print_html or own != ".pdf"])
        return len(meetings)

    def describe_saved(self, path: Path, term: str | None = None) -> str:
        """What to tell once `save` has written this file."""
        cancelled = len(self.cancelled(term)) if path.suffix.lower() == ".ics" else 0
        also = f" and {count(cancelled, 'cancellation')}" if cancelled else ""
        return f"Wrote {count(len(self.all(term)), 'meeting')}{also} to {path}."


def doubts_after_merging(connection: Connection, view: Viewpoint, kinds: Container[str]) -> list[str]:
    """`kinds` names those of the values that have arrived."""
    return doubts_about(_meetings(connection, view)) if MEETING.name in kinds else []


def _meetings(connection: Connection, view: Viewpoint) -> list[Meeting]:
    """Where two copies disagree, the minutes show both texts. For any other part, every copy picks the same value."""
    parts: dict[int, dict[str, list[Standing]]] = defaultdict(lambda: defaultdict(list))
    for fact in sorted(slots.on_all_papers(connection, view, MEETING), key=lambda fact: (fact.record, fact.stored)):
        parts[fact.paper][fact.key].append(fact)
    scheduled = papers.load(connection, view, [number for number, own in parts.items() if own["when"]])
    meetings = [
        _read_meeting(connection, paper, parts[number]) for number, paper in scheduled.items() if not paper.trashed
    ]
    return sorted(meetings, key=lambda meeting: (meeting.time, meeting.id))


def _cancelled(connection: Connection, view: Viewpoint) -> list[Meeting]:
    """A meeting also goes when its paper is trashed, or is merged with another that has one."""
    held = {meeting.id for meeting in _meetings(connection, view)}
    times = [fact for fact in slots.last_values(connection, MEETING, "when") if fact.record not in held]
    loaded = papers.load(connection, view, list({fact.paper for fact in times}))
    meetings = [
        _read_meeting(connection, loaded[fact.paper], defaultdict(list, when=[fact]))
        for fact in times
        if fact.paper in loaded
    ]
    return sorted(meetings, key=lambda meeting: (meeting.time, meeting.id))


def _terms(connection: Connection, view: Viewpoint) -> dict[int, str]:
    """The id of each paper's term: the latest that picked it, or else the latest that has it on its shortlist."""
    nominated = {paper: id_ for id_ in term_ids(view) for paper in group.on_shortlist(connection, id_)}
    picked = {
        pick.paper: id_
        for id_ in term_ids(view)
        for pick in slots.on_all_papers(connection, view, PICK, id_)
        if pick.value != Pick.RESERVE
    }
    return nominated | picked


def _read_meeting(connection: Connection, paper: Paper, parts: dict[str, list[Standing]]) -> Meeting:
    record, when = parts["when"][0].record, parts["when"][0].value
    time, *others = dict.fromkeys(_time_of(fact) for fact in parts["when"] if fact.record == record)
    presenter = names.by_id(connection, parts["presenter"][0].value) if parts["presenter"] else None
    return Meeting(
        id=record,
        paper=paper,
        time=time,
        length=when["length"],
        place=when["place"],
        presenter=presenter.name if presenter else "",
        minutes=BETWEEN_VERSIONS.join(dict.fromkeys(fact.value for fact in parts["minutes"])),
        revision=sum(slots.times_written(connection, kind, record) for kind in (MEETING, TRASH)),
        other_times=tuple(others),
    )


def _time_of(when: Standing) -> datetime:
    return wall_time(when.value["time"]).replace(tzinfo=zone_named(when.value["zone"]))


def _meeting_of(gesture: Gesture, paper: PaperRef) -> Meeting:
    (number,) = gesture.numbers(paper)
    if found := next((m for m in _meetings(gesture.connection, gesture.view) if m.paper.number == number), None):
        return found
    raise AnnotatorError("That paper has no meeting; list the schedule to see those that have.")


def _keep_series(gesture: Gesture, series: Series) -> None:
    gesture.set(PROJECT, "", "series", asdict(series) | {"start": series.start.isoformat()})


def _when(time: datetime, zone: str, length: int, place: str) -> dict[str, object]:
    return {"time": f"{time:%Y-%m-%dT%H:%M}", "zone": zone, "length": length, "place": place}


def _move(gesture: Gesture, paper: int, like: Meeting, time: datetime) -> None:
    """Gives a paper a meeting at this time, with the zone, length and place of another."""
    _set(gesture, paper, "when", _when(time, str(like.time.tzinfo), like.length, like.place))


def _set(gesture: Gesture, paper: int, key: str, value: object) -> None:
    gesture.set_on_papers(MEETING, [paper], value, keys=[key])
