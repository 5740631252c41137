"""Reads the files that list reviewers, bids, conflicts of interest or votes, and finds what their lines name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.wording import quoted
from annotator.formats.reading import UnreadableError
from annotator.project.library.inputs import Input, gathered
from annotator.project.references import existing, resolve_one
from annotator.store.connections import Connection
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import library, names, short_ids
from annotator.store.viewpoint import Named

T = TypeVar("T")
Reader = Callable[[bytes, Callable[[str], object]], Iterable[T]]

_MOST_NAMED = 5


def read_file(path: str | Path, read: Reader[T], remarks: list[str]) -> list[T]:
    items = gathered([path])
    if len(items) > 1 or Path(path).is_dir():
        raise AnnotatorError(f"{path} is a folder or an archive; choose one file.")
    return read_input(items[0], read, remarks)


def read_input(item: Input, read: Reader[T], remarks: list[str]) -> list[T]:
    """Adds to `remarks` what was left out."""
    try:
        return list(read(item.load(), lambda remark: remarks.append(f"{item.name}: {remark}")))
    except UnreadableError as error:
        raise AnnotatorError(f"{item.name} {error}.") from error


class Lookup:
    """Finds papers by id, short number or the id in the user's own file, and reviewers by name or email address."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._papers = library.by_source_id(connection)
        people, emails = names.every(connection, REVIEWER), names.properties(connection, REVIEWER, "email")
        self._emails = emails
        self._people = {fold_name(emails[person.id]): person for person in people if person.id in emails}
        self._people |= {fold_name(person.name): person for person in people}

    def paper(self, text: str) -> int:
        fitting = self._papers.get(text)
        if not fitting:
            return resolve_one(self._connection, text)
        if len(fitting) > 1:
            ids = ", ".join(sorted(fitting.values())[:_MOST_NAMED])
            raise AnnotatorError(f"{quoted(text)} fits several papers ({ids}); give one of these ids.")
        return next(iter(fitting))

    def by_short_id(self, text: str, heading: str) -> int:
        """An earlier table has the id of the user's file there, which may now be another paper's short number."""
        called, own = short_ids.find(self._connection, text), self._papers.get(text, {})
        if not called:
            return self.paper(text)
        titles = library.titles(self._connection, own) if heading else {}
        headed = [number for number, title in titles.items() if title.heading == heading]
        return headed[0] if len(headed) == 1 else resolve_one(self._connection, text)

    def reviewer(self, name: str, email: str) -> Named:
        """A name stands in for an address that nobody here has, unless its bearer is known by another."""
        if person := self._people.get(fold_name(email)):
            return person
        person = self._people.get(fold_name(name)) or existing(self._connection, REVIEWER, name or email)
        if email and person.id in self._emails:
            said = f"{quoted(person.name)} has the address {self._emails[person.id]} here, and not {email}"
            raise AnnotatorError(f"{said}; correct one of the two.")
        return person
