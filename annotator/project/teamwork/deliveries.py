"""What receiving and syncing have in common: ending a merge, and reporting what it brought."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from annotator.core.changes import Changed
from annotator.core.progress import silent
from annotator.core.wording import count, first_few, in_a_row, quoted
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.declaring.presenting import NOT_COUNTED, OTHER_VALUE
from annotator.store.exchange import positions
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.merging import Arrival, Merge
from annotator.store.facts import Change
from annotator.store.kinds import BY_NAME, KINDS, known
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.match import MATCH
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING
from annotator.store.reads import (
    assignments,
    completion,
    conflicts,
    duplicates,
    fields,
    library,
    names,
    ratings,
    rounds,
    short_ids,
)
from annotator.store.viewpoint import Named, Viewpoint

_MOST_NAMED = 3
_MOST_NUMBERED = 8


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one file brings: `values` counts them by kind, and `held` describes the rest.

    `reviewer` is whom the file was made for. Of the values that are held back, the `unfit` can never be taken.
    `latest` is `values` without those that the file itself replaces, as when a rating was corrected.
    """

    name: str
    reviewer: str
    values: Mapping[str, int]
    records: int
    held: Mapping[str, int]
    unfit: int = 0
    latest: Mapping[str, int] = field(default_factory=dict)

    @property
    def held_back(self) -> int:
        return sum(self.held.values())

    @property
    def held_in_words(self) -> str:
        return ", ".join(f"{what} ({number:,})" for what, number in self.held.items())

    def __str__(self) -> str:
        return _in_words([self])


@dataclass(frozen=True, slots=True)
class ExchangeReport:
    """`conflicts` counts the papers on which you can see one afterwards, and `pdfs` the files that came inside."""

    deliveries: Sequence[Delivery]
    conflicts: int
    changed: Changed
    warnings: Sequence[str] = ()
    sent: int = 0
    pdfs: int = 0
    # What the chair should do next. Unlike a warning, it says nothing against the files.
    advice: Sequence[str] = ()

    @property
    def changes(self) -> int:
        return sum(sum(delivery.values.values()) for delivery in self.deliveries)

    @property
    def held_back(self) -> int:
        return sum(delivery.held_back for delivery in self.deliveries)

    @property
    def can_be_taken(self) -> int:
        """How many of the values that were held back can be asked for."""
        return self.held_back - sum(delivery.unfit for delivery in self.deliveries)

    def __str__(self) -> str:
        files = f"the {'file' if self.pdfs == 1 else 'files'} of {count(self.pdfs, 'PDF')}"
        parts = [f"Received {files if self.pdfs and not self.changed else _in_words(self.deliveries)}"]
        if self.conflicts:
            parts.append(f"{count(self.conflicts, 'paper')} in conflict")
        if self.held_back:
            parts.append(f"{self.held_back:,} held back")
        return ", ".join(parts)


def describe_arrival(
    connection: Connection, file_name: str, bundle: Bundle, arrival: Arrival, unread: int = 0
) -> Delivery:
    """`unread` counts the rows of a workbook that cannot be used."""
    sender = names.by_id(connection, bundle.reviewer)
    held = Counter(_describe_held(connection, fact) for fact in arrival.held)
    held.update(f"unreadable {name_of_kind(fact.kind)}" for fact in arrival.unfit)
    held.update(["unreadable row"] * unread)
    name, unfit = sender.name if sender else "", len(arrival.unfit) + unread
    return Delivery(file_name, name, arrival.values, arrival.records, held, unfit, arrival.latest)


def count_off_scale(connection: Connection) -> tuple[int, int]:
    """The ratings that are on another scale, and the answers and values that no longer fit their fields."""
    return sum(number for *_, number in ratings.off_their_scale(connection)), len(fields.misfits(connection))


def warnings_after(
    connection: Connection,
    before: Viewpoint,
    after: Viewpoint,
    deliveries: Sequence[Delivery],
    off_scale: tuple[int, int],
) -> list[str]:
    """Tells what a merge did that its counts do not show. `off_scale` is what `count_off_scale` gave before it."""
    warnings = [
        f"Left out {count(delivery.unfit, 'value')} of {delivery.name} that cannot be read."
        for delivery in deliveries
        if delivery.unfit
    ]
    is_chairs_side = not local.get(connection, "for")
    senders = sorted({delivery.reviewer for delivery in deliveries if delivery.reviewer and is_chairs_side})
    new, misfits = (now - earlier for now, earlier in zip(count_off_scale(connection), off_scale, strict=True))
    is_from_reviewers = is_chairs_side and bool(positions.server(connection))

    def remedy_to(verb: str) -> str:
        if senders:
            return f"Send {', '.join(senders)} a new file, to {verb}"
        return f"Ask their reviewers to {verb}" if is_from_reviewers else verb.capitalize()

    if misfits > 0:
        warnings.append(
            f"Kept but not counted: {count(misfits, 'answer')} given before the question or field was changed. "
            f"{remedy_to('give')} them again, or change it back."
        )
    if new > 0:
        warnings.append(
            f"Kept but not counted: {count(new, 'rating')} given on another scale than the round has now. "
            f"{remedy_to('rate')} those papers again."
        )
    warnings += [
        f"{quoted(after.rounds[id_].name)} had been undone, and is back because work in it has arrived."
        for id_ in rounds.kept_by_work(connection)
        if id_ not in before.rounds and id_ in after.rounds
    ]
    return warnings


def hidden_conflicts(connection: Connection, view: Viewpoint, bundles: Sequence[Bundle]) -> list[str]:
    """Blinding keeps a reviewer's conflicts from the chair's list, and only a new file lets them settle those."""
    senders = {person for bundle in bundles if view.is_blinded and (person := names.by_id(connection, bundle.reviewer))}
    in_sight = conflicts.numbers(connection, view) if senders else set()
    return [
        f"{person.name} has given two values on {_numbered(connection, hidden)}, which count as absent. Both are kept; "
        "send a new file, in which to choose one."
        for person in sorted(senders, key=lambda person: person.name)
        if (hidden := conflicts.numbers(connection, replace(view, you=person)) - in_sight)
    ]


def assigned_pairs(connection: Connection, view: Viewpoint, deliveries: Sequence[Delivery]) -> set[tuple[int, str]]:
    """In a reviewer's copy there are none to watch over, and people's own work loses none unless they decline."""
    arrived = known(name for delivery in deliveries for name in delivery.values)
    if local.get(connection, "for") or all(kind.owned and kind is not DECLINE for kind in arrived):
        return set()
    return set(assignments.pinned_by_pair(connection, view))


def lost_assignments(connection: Connection, before: set[tuple[int, str]]) -> list[str]:
    """Tells of the papers that have lost a reviewer to a conflict of interest or a refusal."""
    lost = before.intersection(map(tuple, assignments.barred_pairs(connection))) if before else set()
    if not lost:
        return []
    people, papers = (
        sorted({names.spellings(connection)[who] for who in {who for _, who in lost}}),
        {n for n, _ in lost},
    )
    files = "" if positions.server(connection) else ", and send new files to those who get them"
    return [f"{in_a_row(people)} cannot review {_numbered(connection, papers)}. Assign again{files}."]


def _numbered(connection: Connection, papers: Collection[int]) -> str:
    numbers = short_ids.of_papers(connection, papers)
    named = first_few([numbers[paper] for paper in sorted(numbers)], _MOST_NUMBERED)
    return f"{count(len(papers), 'paper')} (no. {named})"


def late_ratings(connection: Connection, view: Viewpoint, merge: Merge) -> list[str]:
    """Tells the chair of ratings that came after the decision, which they can no longer put in dispute."""
    papers = completion.rated_after_deciding(connection, merge.base) if view.is_chair else ()
    if not papers:
        return []
    named = ", ".join(quoted(title.heading) for title in library.titles(connection, papers[:_MOST_NAMED]).values())
    more = " and more" if len(papers) > _MOST_NAMED else ""
    return [f"New ratings for {count(len(papers), 'decided paper')}, whose decisions stay: {named}{more}."]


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


def _in_words(deliveries: Sequence[Delivery]) -> str:
    counts = Counter({"record": sum(delivery.records for delivery in deliveries)})
    for delivery in deliveries:
        for kind_name, number in delivery.latest.items():
            # A new tag's name and colour come with it, and to a reader are no changes of their own.
            if kind_name != TAG.name or not delivery.latest.get(TAGGING.name):
                counts[_noun_of(kind_name)] += number
    nouns = [*(kind.noun for kind in KINDS if kind.noun not in (OTHER_VALUE, NOT_COUNTED)), "record", OTHER_VALUE]
    return ", ".join(count(counts[noun], noun) for noun in nouns if counts[noun]) or "nothing new"


def _noun_of(kind_name: str) -> str:
    return BY_NAME[kind_name].noun if kind_name in BY_NAME else OTHER_VALUE


def name_of_kind(kind_name: str) -> str:
    noun = _noun_of(kind_name)
    return kind_name if noun in (OTHER_VALUE, NOT_COUNTED) else noun


def _describe_held(connection: Connection, fact: Fact) -> str:
    noun = name_of_kind(fact.kind)
    if not fact.owner:
        return noun
    owner = names.by_id(connection, fact.owner)
    return f"{noun} in the name of {owner.name if owner else 'someone else'}"
