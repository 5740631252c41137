"""Chooses the short numbers by which people call papers: a file's own id where that will do, and else a counted one."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

# What stands before a short number in a search, and may stand before one wherever an id is asked for.
SIGN = "#"
# A run that starts at this number takes the ids of its file.
OWN_IDS = 0

_SAYABLE = re.compile(r"(?!.{13}|.*[0-9]{7})[A-Za-z0-9]+(?:[-_./][A-Za-z0-9]+)*")
_NOT_A_LETTER = re.compile("[^a-z]")
# Counting starts well above a file's own numbers, so that they are still free when the file has grown.
_FIRST_ABOVE = {500: 1001, 5000: 10001}


class Entry(NamedTuple):
    """`own_id` is the one that its file gave it. `authors` are needed only if that has several letters."""

    position: int
    record: int
    own_id: str
    authors: str


class Holder(NamedTuple):
    """The record that has a short number, and whether that was counted and not taken from a file."""

    record: int
    is_counted: bool


class Run(NamedTuple):
    """So many entries of a file from this position on have consecutive numbers, or their `OWN_IDS`."""

    position: int
    length: int
    first: int


def folded(short_id: str) -> str:
    """What the spellings of one short number have in common. A spreadsheet turns 007 into 7."""
    return short_id.strip().removeprefix(SIGN).lower().lstrip("0")


def may_be_meant(word: str) -> bool:
    """Whether somebody who types just this word may mean a paper's short number."""
    return bool(_SAYABLE.fullmatch(word)) and any(map(str.isdigit, word))


def allot(files: Sequence[Sequence[Entry]], taken: Mapping[str, Holder]) -> list[list[Run]]:
    """The runs of each of the files that are imported together. `taken` is by `folded` number."""
    holders = dict(taken)
    labels = {letters for key, holder in taken.items() if not holder.is_counted and (letters := _letters(key))}
    given = [_take_own_ids(entries, labels, holders) for entries in files]
    numbered = {holder.record for holder in holders.values()}
    free = (number for number in count(_first_to_count(holders)) if str(number) not in holders)
    for entries, numbers in zip(files, given, strict=True):
        for entry in entries:
            if entry.record not in numbered:
                numbered.add(entry.record)
                numbers[entry.position] = next(free)
    return [runs_of(numbers) for numbers in given]


def holders_in(entries: Sequence[Entry], runs: Iterable[Run]) -> dict[str, Holder]:
    """The numbers that a file's runs take, as `allot` wants them."""
    positions, holders = [entry.position for entry in entries], {}
    for start, length, first in runs:
        for entry in entries[bisect_left(positions, start) : bisect_left(positions, start + length)]:
            key = folded(entry.own_id) if first == OWN_IDS else str(first + entry.position - start)
            holders[key] = Holder(entry.record, first != OWN_IDS)
    return holders


def told_apart(short_id: str, record_id: str, rival_ids: Collection[str]) -> str:
    """Two copies may give out one number at once. Neither paper keeps it bare: "50" becomes "50-k" and "50-r"."""
    if not rival_ids:
        return short_id
    ends = range(2, len(record_id))
    end = next((end for end in ends if not any(rival.startswith(record_id[:end]) for rival in rival_ids)), None)
    return f"{short_id}-{record_id[1:end]}"


def _take_own_ids(entries: Sequence[Entry], labels: Collection[str], holders: dict[str, Holder]) -> dict[int, int]:
    """Adds to `holders`, and returns `OWN_IDS` for the position of each entry that keeps its id."""
    sayable = [(entry, _letters(entry.own_id)) for entry in entries if _SAYABLE.fullmatch(entry.own_id)]
    harmless = {*labels, *_label_of(sayable, len(entries))}
    numbers = {}
    for entry, letters in sayable:
        if len(letters) <= 1 or (letters in harmless and may_be_meant(entry.own_id)):
            holder = holders.setdefault(folded(entry.own_id), Holder(entry.record, is_counted=False))
            if holder.record == entry.record:
                numbers[entry.position] = OWN_IDS
    return numbers


def _label_of(sayable: Iterable[tuple[Entry, str]], size: int) -> list[str]:
    """Letters that most ids of a file share, as in "SUB-17", name nobody, unless its papers are one author's."""
    votes = Counter(letters for entry, letters in sayable if letters and letters not in _letters(entry.authors))
    return [letters for letters, entries in votes.items() if entries > max(size / 2, 1)]


def _letters(text: str) -> str:
    return "" if not text or text.isdigit() else _NOT_A_LETTER.sub("", text.lower())


def _first_to_count(holders: Mapping[str, Holder]) -> int:
    last_counted = max((int(key) for key, holder in holders.items() if holder.is_counted), default=0)
    last_own = max((int(key) for key, holder in holders.items() if key.isdigit() and not holder.is_counted), default=0)
    clear_of_own = next((first for limit, first in _FIRST_ABOVE.items() if 0 < last_own < limit), 1)
    return max(last_counted + 1, clear_of_own)


def runs_of(numbers: Mapping[int, int]) -> list[Run]:
    """`numbers` are by position."""
    runs: list[Run] = []
    start = length = first = 0
    for position, number in sorted(numbers.items()):
        if length and (position, number) == (start + length, first and first + length):
            length += 1
            continue
        if length:
            runs.append(Run(start, length, first))
        start, length, first = position, 1, number
    return [*runs, Run(start, length, first)] if length else runs
