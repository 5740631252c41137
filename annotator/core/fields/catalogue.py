"""All the fields of a project, as one reviewer sees them from one round."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count

from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import BUILT_IN, FieldDefinition, Origin
from annotator.core.ids import fold_name
from annotator.core.wording import first_few, quoted

_MOST_SUGGESTED = 12
_BETWEEN_WORDS = re.compile(r"[\s_!-/:-@\[-`{-~“”‘’–—…，。：]+")


def query_key(name: str) -> str:
    """The word for a field in a query: "Art. No." is "art_no"."""
    return "_".join(filter(None, _BETWEEN_WORDS.split(fold_name(name))))


def folded(text: str) -> str:
    """What two spellings of a field's name or of a choice have in common. An underscore stands for a space."""
    return fold_name(text.replace("_", " "))


class Catalogue:
    """Of namesakes, the plain name goes to a question of this round, then to your own field, then to a column.

    `rounds` has the names of the rounds by id, the oldest first.
    """

    def __init__(
        self, fields: Iterable[FieldDefinition] = (), rounds: Mapping[str, str] | None = None, this_round: str = ""
    ) -> None:
        self._this_round = this_round
        self.all = _told_apart(list(fields), rounds or {}, this_round)
        self._by_id = {own.id: own for own in (*self.all, *BUILT_IN)}
        self._by_key = {query_key(name): own for own in reversed(self.all) for name in own.former if query_key(name)}
        self._by_key |= {own.key: own for own in self.all}
        self._by_title = {folded(own.title): own for own in self.all}
        self._by_column = {column: own for own in self.all for column in own.columns}

    def __iter__(self) -> Iterator[FieldDefinition]:
        return iter(self.all)

    def __bool__(self) -> bool:
        return bool(self.all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and (self.all, self._this_round) == (other.all, other._this_round)

    @property
    def own(self) -> list[FieldDefinition]:
        return [own for own in self.all if own.origin is Origin.OWN]

    @property
    def imported(self) -> list[FieldDefinition]:
        return [own for own in self.all if own.origin is Origin.IMPORTED]

    @property
    def questions(self) -> list[FieldDefinition]:
        """Those of every round."""
        return [own for own in self.all if own.origin is Origin.FORM]

    @property
    def form(self) -> list[FieldDefinition]:
        """The questions of this round."""
        return self.form_of(self._this_round)

    @property
    def shown(self) -> list[FieldDefinition]:
        return [own for own in self.all if own.shown and not own.hidden and not own.confidential]

    def form_of(self, round_id: str) -> list[FieldDefinition]:
        return [own for own in self.questions if own.round == round_id]

    def by_id(self, id_: str) -> FieldDefinition | None:
        return self._by_id.get(id_)

    def by_column(self, column: str) -> FieldDefinition | None:
        return self._by_column.get(column)

    def named(self, name: str) -> FieldDefinition | None:
        """By its title, its word in a query, or a name that it once had."""
        if not (self.all and name):
            return None
        name = name.removeprefix("@")
        return self._by_title.get(folded(name)) or self._by_key.get(query_key(name))

    def existing(self, name: str) -> FieldDefinition:
        """By its id, or as in `named`."""
        if found := self.by_id(name) or self.named(name):
            return found
        others = first_few([own.title for own in self.all], _MOST_SUGGESTED)
        remedy = f"choose from {others}" if others else "add one"
        raise AnnotatorError(f"There is no field called {quoted(name.removeprefix('@'))}; {remedy}.")


def _told_apart(
    fields: list[FieldDefinition], rounds: Mapping[str, str], this_round: str
) -> tuple[FieldDefinition, ...]:
    """Gives each field a title and a key that no other has, and keeps their order."""
    latest_first = list(rounds)[::-1]

    def precedence(own: FieldDefinition) -> tuple[int, int]:
        if own.origin is not Origin.FORM:
            return (1 if own.origin is Origin.OWN else 3), 0
        return (0, 0) if own.round == this_round else (2, latest_first.index(own.round))

    titles: set[str] = set()
    keys: set[str] = set()
    distinct = {}
    for own in sorted(fields, key=precedence):
        qualified = f"{own.name} ({rounds.get(own.round, own.origin)})"
        title = _first_free([own.name, qualified], f"{own.name} ({{}})", titles)
        key = query_key(title) or "field"
        distinct[own.id] = replace(own, title=title, key=_first_free([key], f"{key}_{{}}", keys))
    return tuple(distinct[own.id] for own in fields)


def _first_free(wanted: list[str], numbered: str, taken: set[str]) -> str:
    """Adds it to those that are `taken`. The last pair of braces in `numbered` stands for a number."""
    start, _, end = numbered.rpartition("{}")
    name = next(own for own in chain(wanted, (f"{start}{n}{end}" for n in count(2))) if folded(own) not in taken)
    taken.add(folded(name))
    return name


NO_FIELDS = Catalogue()
