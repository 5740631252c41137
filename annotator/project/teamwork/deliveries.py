"""What receiving and syncing have in common: ending a merge, and reporting what it brought."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.progress import silent
from annotator.core.wording import count
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.declaring.presenting import NOT_COUNTED, OTHER_VALUE
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.merging import Arrival, Merge
from annotator.store.facts import Change
from annotator.store.kinds import BY_NAME, KINDS
from annotator.store.kinds.match import MATCH
from annotator.store.reads import duplicates, names
from annotator.store.viewpoint import Named


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one file brings: `values` counts them by kind, and `held` describes the rest.

    `reviewer` is whom the file was made for.
    """

    name: str
    reviewer: str
    values: Mapping[str, int]
    records: int
    held: Mapping[str, int]

    @property
    def held_back(self) -> int:
        return sum(self.held.values())

    @property
    def held_in_words(self) -> str:
        return ", ".join(f"{what} ({number:,})" for what, number in self.held.items())

    def __str__(self) -> str:
        counts = Counter({"record": self.records})
        for kind_name, number in self.values.items():
            counts[_noun_of(kind_name)] += number
        nouns = [*(kind.noun for kind in KINDS if kind.noun not in (OTHER_VALUE, NOT_COUNTED)), "record", OTHER_VALUE]
        return ", ".join(count(counts[noun], noun) for noun in nouns if counts[noun]) or "nothing new"


@dataclass(frozen=True, slots=True)
class ExchangeReport:
    """`conflicts` counts the papers on which you can see one afterwards."""

    deliveries: Sequence[Delivery]
    conflicts: int
    changed: Changed
    warnings: Sequence[str] = ()
    sent: int = 0

    @property
    def changes(self) -> int:
        return sum(sum(delivery.values.values()) for delivery in self.deliveries)

    @property
    def held_back(self) -> int:
        return sum(delivery.held_back for delivery in self.deliveries)

    def __str__(self) -> str:
        parts = [f"Received {count(self.changes, 'change')}"]
        if self.conflicts:
            parts.append(f"{count(self.conflicts, 'paper')} in conflict")
        if self.held_back:
            parts.append(f"{self.held_back:,} held back")
        return ", ".join(parts)


def describe_arrival(connection: Connection, file_name: str, bundle: Bundle, arrival: Arrival) -> Delivery:
    sender = names.by_id(connection, bundle.reviewer)
    held = Counter(_describe_held(connection, fact) for fact in arrival.held)
    return Delivery(file_name, sender.name if sender else "", arrival.values, arrival.records, held)


def finish_merge(connection: Connection, you: Named, merge: Merge, label: str) -> Changed:
    """Ends a merge, and looks for duplicates among the records that were imported elsewhere."""
    changed = merge.finish(you.id, label)
    if merge.placed and not local.get(connection, "for"):
        from annotator.project.library.duplicate_detection import find_matches  # loads NumPy and rapidfuzz

        judged = duplicates.judged_pairs(connection)
        matches = find_matches(connection, merge.placed, silent)
        looking = Change(connection, you.ids)
        looking.set_each(MATCH, [(a, b, finding) for a, b, finding in matches if (a, b) not in judged])
        looking.record("Looked for duplicates")
    return changed


def _noun_of(kind_name: str) -> str:
    return BY_NAME[kind_name].noun if kind_name in BY_NAME else OTHER_VALUE


def _describe_held(connection: Connection, fact: Fact) -> str:
    noun = _noun_of(fact.kind)
    if noun in (OTHER_VALUE, NOT_COUNTED):
        noun = fact.kind
    if not fact.owner:
        return noun
    owner = names.by_id(connection, fact.owner)
    return f"{noun} in the name of {owner.name if owner else 'someone else'}"
