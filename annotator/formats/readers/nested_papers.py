"""Finds the list of papers among the objects of a JSON or XML document, however deep it lies."""

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from annotator.core.words import words
from annotator.formats.columns import choosing, headers
from annotator.formats.readers import nested_cells
from annotator.formats.readers.nested_cells import Object
from annotator.formats.vocabulary import COMMON, folded

# These words may also describe the conference that holds the papers, or the status of an answer.
_VAGUE = frozenset({"description", "text", "summary"})
# What lies under a key with one of these words belongs to a paper or to the search, and is the last resort.
_PARTS = frozenset(
    words(
        """reference references ref citation citations related similar author authors contrib speaker speakers person
        persons editor editors journal venue series host source sources location locations section sections sec figure
        figures fig table tables outcome outcomes intervention interventions arm arms measure measures facet facets
        completions status topic topics concept concepts subject subjects grant grants funder funding license link links
        attachment attachments review reviews reply replies comment comments collection collections head header"""
    )
)
# Sessions and the like have titles too, and are no papers beside those that have abstracts.
_GROUPS = frozenset(words("session sessions track tracks room rooms day days category categories type types"))
_DESCRIBING = ("title", "abstract", "authors", "venue", "year", "doi")


class Rank(IntEnum):
    """How much an object has of what makes a paper."""

    NOTHING = 0
    TEXT = 1
    TITLE = 2
    DESCRIBED = 3
    ABSTRACT = 4


class Found(NamedTuple):
    """The rank of the best, and the candidates: with their neighbours, so that none is lost unsaid."""

    rank: Rank
    items: list[Any]


class _Keys(NamedTuple):
    rank: Rank
    fields: frozenset[str]
    texts: list[str]


class Finder:
    def __init__(self, columns: Mapping[str, str]) -> None:
        @lru_cache(maxsize=1024)
        def keys(names: tuple[str, ...]) -> _Keys:
            found = choosing.candidates(names, COMMON, columns)
            title, abstract = found["title"][:1], found["abstract"][:1]
            is_plain = "abstract" in columns or any(folded(n.rpartition(".")[2]) not in _VAGUE for n in abstract)
            ranks = (Rank.TITLE, Rank.DESCRIBED) if title else (Rank.NOTHING, Rank.TEXT)
            rank = Rank.ABSTRACT if abstract and is_plain else ranks[bool(abstract)]
            return _Keys(rank, frozenset(field for field in _DESCRIBING if found[field]), [*title, *abstract])

        self._keys = keys

    def papers(self, value: Any, *, listed: bool) -> Found:
        if isinstance(value, list):
            found = [self.papers(item, listed=True) for item in value]
            best = max((own.rank for own in found), default=Rank.NOTHING)
            # Among papers with titles, the texts deep inside an entry without one are no papers of their own.
            pairs = zip(value, found, strict=True)
            items = ([entry] if own.rank is Rank.TEXT < best else own.items for entry, own in pairs)
            return Found(best, list(chain.from_iterable(items)))
        if not isinstance(value, dict):
            return Found(Rank.NOTHING, [value])
        flat = nested_cells.merged(value)
        own = self._keys(tuple(key for key, inner in flat.items() if not _holds_objects(key, inner)))
        if rows := _transposed(flat, own.texts):
            return self.papers(rows, listed=True)
        if own.rank is Rank.ABSTRACT:
            return Found(own.rank, [value])
        inside = {key: self._under(key, inner) for key, inner in value.items() if isinstance(inner, list | dict)}
        if own.rank and not _holds_papers(value, inside, own.rank, listed=listed):
            return Found(own.rank, [value])
        if any(found.rank for found in inside.values()):
            return self._best_inside(value, inside)
        lists = [found.items for key, found in inside.items() if isinstance(value[key], list) or len(found.items) > 1]
        objects = (items for items in lists if items and isinstance(items[0], dict) and not listed)
        return Found(Rank.NOTHING, max(objects, key=len, default=[value]))

    def _under(self, key: str, value: Any) -> Found:
        found = self.papers(value, listed=False)
        # ClinicalTrials.gov has the whole of a study in its "protocolSection".
        is_part = not _PARTS.isdisjoint(headers.words_of(key)) and key != "protocolSection"
        return found._replace(rank=min(found.rank, Rank.TEXT)) if is_part else found

    def _best_inside(self, value: Object, inside: Mapping[str, Found]) -> Found:
        best = max(found.rank for found in inside.values())
        if whole := self._as_one_paper(value, inside, best):
            return whole
        if _is_keyed(value) and sum(found.rank >= min(best, Rank.TITLE) for found in inside.values()) * 2 >= len(value):
            for key, item in value.items():
                item.setdefault("id", key)
            return Found(best, [item for found in inside.values() for item in found.items])

        def has_papers(key: str, found: Found) -> bool:
            is_another_list = isinstance(value[key], list) and _GROUPS.isdisjoint(headers.words_of(key))
            return found.rank == best or (found.rank >= Rank.TITLE and is_another_list)

        return Found(best, [item for key, found in inside.items() if has_papers(key, found) for item in found.items])

    def _as_one_paper(self, value: Object, inside: Mapping[str, Found], best: Rank) -> Found | None:
        """An object is itself the paper if it has one title further in, and more of the paper around that."""
        ranked = {key: found for key, found in inside.items() if found.rank >= Rank.TITLE}
        if not ranked or any(isinstance(value[key], list) or len(found.items) != 1 for key, found in ranked.items()):
            return None
        parts = [self._keys(tuple(nested_cells.cells(found.items[0]))).fields for found in ranked.values()]
        whole = self._keys(tuple(nested_cells.cells(value)))
        is_one = sum("title" in fields for fields in parts) == 1 and all(whole.fields > fields for fields in parts)
        return Found(max(best, whole.rank), [value]) if is_one else None


def _is_keyed(value: Object) -> bool:
    """Whether an object holds others of one kind by their ids: {"id": {...}, ...}."""
    if len(value) < 2 or not all(isinstance(inner, dict) for inner in value.values()):
        return False
    commonest = Counter(key for inner in value.values() for key in inner).most_common(1)
    return bool(commonest) and commonest[0][1] * 2 > len(value)


def _holds_objects(key: str, value: Any) -> bool:
    """A key such as "abstracts" may name the list of papers, and not one paper's abstract."""
    if key == "abstract_inverted_index" or not isinstance(value, list | dict) or not value:
        return False
    inner = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value
    first = inner[0] if isinstance(inner, list) and inner else inner
    if not isinstance(first, dict) or "0" in first or first.keys() & {"value", "#text", "en"}:
        return False
    has_title = "title" in choosing.known_fields(first, COMMON)
    return has_title or (isinstance(value, dict) and not choosing.known_fields([key], COMMON))


def _holds_papers(value: Object, inside: Mapping[str, Found], own: Rank, *, listed: bool) -> bool:
    """Whether an object with a title or text of its own is only what holds the papers, as a session does."""
    for key, found in inside.items():
        is_list = isinstance(value[key], list) or len(found.items) > 1
        is_part = not _PARTS.isdisjoint(headers.words_of(key))
        if found.rank >= Rank.TITLE and (own is Rank.TEXT or (is_list and not listed)):
            return True
        if found.rank >= Rank.DESCRIBED and (is_list or (found.rank is Rank.ABSTRACT and _is_titled(found))):
            return True
        if found.rank and is_list and not listed and not is_part:
            return True
    return False


def _is_titled(found: Found) -> bool:
    return isinstance(found.items[0], dict) and "title" in choosing.known_fields(found.items[0], COMMON)


def _transposed(item: Object, keys: list[str]) -> list[Object]:
    """The rows of a table that is stored column by column, as pandas does."""
    if not keys or not all(isinstance(item[key], dict) and "0" in item[key] for key in keys):
        return []
    columns = {name: column for name, column in item.items() if isinstance(column, dict)}
    rows: dict[str, Object] = {}
    for name, column in columns.items():
        for row, value in column.items():
            rows.setdefault(row, {})[name] = value if not isinstance(value, dict) else nested_cells.text(value)
    return list(rows.values())
