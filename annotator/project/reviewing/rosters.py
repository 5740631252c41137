"""Reads the files that list reviewers, bids, conflicts of interest or votes, and finds what their lines name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.wording import quoted
from annotator.project.library.inputs import Input, gathered
from annotator.project.references import existing, resolve_one
from annotator.store.connections import Connection
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import library, names
from annotator.store.viewpoint import Named

T = TypeVar("T")

_MOST_NAMED = 5


def read_file(path: str | Path, read: Callable[[bytes], Iterable[T]]) -> list[T]:
    item = gathered([path])[0]
    if item.optional:
        raise AnnotatorError(f"{path} is a folder; choose one file.")
    return read_input(item, read)


def read_input(item: Input, read: Callable[[bytes], Iterable[T]]) -> list[T]:
    from annotator.formats.reading import UnreadableError

    try:
        return list(read(item.load()))
    except UnreadableError as error:
        raise AnnotatorError(f"{item.name} {error}.") from error


class Lookup:
    """Finds papers by id or by the id in the user's own file, and reviewers by name or email address."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._papers = library.by_source_id(connection)
        people, emails = names.every(connection, REVIEWER), names.properties(connection, REVIEWER, "email")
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

    def reviewer(self, text: str) -> Named:
        return self._people.get(fold_name(text)) or existing(self._connection, REVIEWER, text)
