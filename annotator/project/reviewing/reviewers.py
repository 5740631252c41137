"""The people in a project, and which of them is acting."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.markup import plain
from annotator.core.names import name_and_email, typed_people
from annotator.core.wording import count, quoted
from annotator.project.authority import require_chair
from annotator.project.context import Subject
from annotator.project.library.inputs import gathered
from annotator.project.library.previews import preview
from annotator.project.references import existing
from annotator.project.reviewing.rosters import read_file
from annotator.store.exchange import positions
from annotator.store.kinds.assignment import ASSIGNMENT, assignment_keys
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import assignments, names, slots, totals

_WORK_STAYS = "Their work stays, and still counts. If the name was a slip, rename it to the right one."


@dataclass(frozen=True, slots=True)
class Reviewer:
    """The counts are of the current round. `done` counts the assigned papers that are rated.

    Only someone who was added by name, and has not retired, is `assignable`. `capacity` is for each round.
    Someone `has_left` who has retired and of whom no work stands, as after a slip in a name.
    """

    name: str
    assigned: int
    done: int
    rated: int
    assignable: bool
    is_chair: bool
    is_you: bool
    email: str = ""
    capacity: int | None = None
    retired: bool = False
    has_profile: bool = False
    has_left: bool = False


class Reviewers(Subject):
    def all(self, *, counted: bool = True) -> list[Reviewer]:
        """Everyone, in alphabetical order: you too, before you have done anything."""
        with self._context.reading() as (connection, view):
            assigned = totals.assigned(connection, view) if counted else {}
            done = totals.assigned(connection, view, done=True) if counted else {}
            rated = totals.rated(connection, view, done=True) if counted else {}
            assignable = names.properties(connection, REVIEWER, "assignable")
            emails, capacities = (names.properties(connection, REVIEWER, key) for key in ("email", "capacity"))
            profiled = names.having(connection, REVIEWER, "profile")
            chairs = slots.values(connection, view, PROJECT, "chair")
            people = names.every(connection, REVIEWER)
            needed = {view.you.id, *view.chairs, *assigned, *rated}
            idle = [own for own in people if counted and assignable.get(own.id) is False and needed.isdisjoint(own.ids)]
            left = set(idle) - names.with_work(connection, idle)
        if view.you not in people:
            people = sorted([*people, view.you], key=lambda person: person.name.casefold())
        return [
            Reviewer(
                name=person.name,
                assigned=assigned.get(person.id, 0),
                done=done.get(person.id, 0),
                rated=rated.get(person.id, 0),
                assignable=bool(assignable.get(person.id)),
                is_chair=any(id_ in chairs for id_ in person.ids),
                is_you=person.id == view.you.id,
                email=emails.get(person.id, ""),
                capacity=capacities.get(person.id),
                retired=assignable.get(person.id) is False,
                has_profile=person.id in profiled,
                has_left=person in left,
            )
            for person in people
            if person.listed or person == view.you or person.id in assigned or person.id in rated
        ]

    def you(self) -> str:
        with self._context.reading() as (_, view):
            return view.you.name

    @property
    def you_are_known(self) -> bool:
        """False while "you" is only a guess from the login name."""
        return self._context.you_are_known

    @property
    def you_are_doubtful(self) -> bool:
        """Whether the login name has made "you" a reviewer who is not known to have used this computer."""
        return self._context.you_are_doubtful

    def act_as(self, name: str, *, remember: bool = False) -> None:
        """Acts as someone, who is created with their first change. `remember` keeps the choice on this computer."""
        self._context.act_as(name, remember=remember)

    def switch_to(self, name: str) -> None:
        """Acts as someone on this computer from now on. If they are new and cannot be stored, nothing changes."""
        self._context.switch_to(name)

    def join(self) -> None:
        """Creates whoever is acting, if they are new, and saves a choice that was to be remembered."""
        self._context.join()

    def add(self, *people: str) -> Changed:
        """Adds people, each a name or `Name <address>`, to those who get assignments. A retired one comes back."""
        with self._context.gesture() as gesture:
            added, remarks, emails = {}, [], names.properties(gesture.connection, REVIEWER, "email")
            for typed in (one for text in people for one in (typed_people(text) if text.count("<") > 1 else [text])):
                is_known = names.by_name(gesture.connection, REVIEWER, typed) is not None
                name, email = (typed, "") if is_known else name_and_email(typed)
                if (id_ := names.unused(gesture.connection, REVIEWER, name).id) not in added:
                    added[id_] = gesture.find_or_create(REVIEWER, name)
                    gesture.set_property(REVIEWER, added[id_], "assignable", True)
                if email:
                    gesture.set_property(REVIEWER, added[id_], "email", email)
                    if (before := emails.get(added[id_].id, email)) != email:
                        remarks.append(f"{name} was here already, as {before}. A namesake needs a name of their own.")
            changed = gesture.commit("Added " + ", ".join(person.name for person in added.values()))
            return replace(changed, remarks=tuple(remarks))

    def import_file(self, path: str | Path) -> Changed:
        """Adds or updates reviewers from a table or JSON Lines. All of its lines or none."""
        from annotator.formats import rosters

        remarks: list[str] = []
        listed = read_file(path, rosters.people, remarks)
        remarks += [] if listed else [f"{Path(path).name} lists no reviewers."]
        with self._context.gesture() as gesture:
            lines: dict[str, tuple[int, str | None]] = {}
            for line, entry in listed:
                try:
                    first, email = lines.setdefault(fold_name(entry.name), (line, entry.email))
                    # EasyChair lists a member once for each track.
                    if first != line and not (email and email == entry.email):
                        raise AnnotatorError(
                            f"{quoted(entry.name)} is also on line {first:,}; give each a name of their own."
                        )
                    person = gesture.find_or_create(REVIEWER, entry.name)
                except AnnotatorError as error:
                    raise AnnotatorError(f"{Path(path).name}, line {line:,}: {error}") from error
                given = {"assignable": True, "email": entry.email, "capacity": entry.capacity, "profile": entry.profile}
                for key, value in given.items():
                    if value is not None:
                        gesture.set_property(REVIEWER, person, key, value)
            return replace(gesture.commit(f"Imported {count(len(lines), 'reviewer')}"), remarks=tuple(remarks))

    def profile(self, name: str) -> list[str]:
        """The abstracts or keywords that show what a reviewer knows."""
        with self._context.reading() as (connection, _):
            return list(
                names.properties(connection, REVIEWER, "profile").get(existing(connection, REVIEWER, name).id, [])
            )

    @staticmethod
    def texts_in(paths: Iterable[str | Path]) -> list[str]:
        """Reads the title and abstract of the first papers in files of any format, to serve as a profile."""
        found = [preview(item) for item in gathered(paths)]
        if error := next((file.error for file in found if file.error), None):
            raise AnnotatorError(error)
        records = (entry.record for file in found for entry in file.entries)
        return [" ".join(plain(f"{record.title}\n{record.abstract}").split()) for record in records]

    def describe(self, name: str, *, email: str, capacity: int | None, profile: Iterable[str]) -> Changed:
        """Sets all three details. A capacity of None is no limit."""
        if capacity is not None and capacity < 0:
            raise AnnotatorError(f"A capacity cannot be {capacity}; give a number from 0 up.")
        texts = [text for text in (" ".join(text.replace("\0", "").split()) for text in profile) if text]
        with self._context.gesture() as gesture:
            person = existing(gesture.connection, REVIEWER, name)
            for key, value in (("email", email.strip() or None), ("capacity", capacity), ("profile", texts or None)):
                gesture.set_property(REVIEWER, person, key, value)
            return gesture.commit(f"Changed the details of {person.name}")

    def rename(self, old: str, new: str) -> Changed:
        """Renaming onto the name of another reviewer merges the two."""
        with self._context.gesture() as gesture:
            connection, view = gesture.connection, gesture.view
            pair = [person for name in (old, new) if (person := names.by_name(connection, REVIEWER, name))]
            merges = len(set(pair)) == 2
            if merges and (view.is_blinded or any(view.chairs.intersection(person.ids) for person in pair)):
                require_chair(connection, view, "merge these two reviewers")
            return gesture.rename(REVIEWER, old, new)

    def retire(self, name: str) -> Changed:
        """Takes back someone's unfinished assignments and gives them no more. Their ratings stay."""
        with self._context.gesture() as gesture:
            person = existing(gesture.connection, REVIEWER, name)
            unfinished = assignments.unfinished(gesture.connection, gesture.view, person.id)
            gesture.set_on_papers(ASSIGNMENT, unfinished, None, keys=assignment_keys(gesture.view.round, person))
            gesture.set_property(REVIEWER, person, "assignable", False)
            removed = f"Removed {quoted(person.name)}"
            changed = gesture.commit(lambda some: f"{removed} and took back {some}" if unfinished else removed)
            remarks = []
            if not positions.ids_with_access(gesture.connection).isdisjoint(person.ids):
                remarks.append(f"{person.name} can still log in to the server, until you revoke that.")
            if names.with_work(gesture.connection, [person]):
                remarks.append(_WORK_STAYS)
            return replace(changed, remarks=tuple(remarks))
