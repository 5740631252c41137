"""Reads papers from JSON of any shape: CSL, OpenReview, HotCRP, conference sites, and whatever has a title."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from annotator.formats.decoding import Text, storable
from annotator.formats.mapping import candidates
from annotator.formats.options import ReadOptions
from annotator.formats.readers import json_values
from annotator.formats.reading import Row, Skipped, Table
from annotator.formats.vocabulary import COMMON, folded

SIGN = re.compile(r'\A(?:\s*+(?://|#).*\n)*+\s*+(?:\[\s*+(?:\]\s*+\Z|[\[{"])|\{\s*+(?:\}|"[^"\n]*+"\s*+:))')
Object = dict[str, Any]

# Objects whose keys belong to the paper itself: OpenReview's, CSL's and our own.
_MERGED = ("content", "custom", "columns")
_WHOLE_NAMES = ("literal", "name", "fullname", "full_name", "display_name", "displayName", "text", "label", "raw")
_NAME_PARTS = (("given", "family"), ("first", "last"), ("given_name", "family_name"), ("first_name", "last_name"))
# These words may also describe the conference or the session that holds the papers.
_VAGUE = frozenset({"description", "text", "summary"})
_NOTHING, _TITLE, _ABSTRACT = range(3)


def read(text: Text, options: ReadOptions) -> Table:
    return Table(_rows(text, _Finder(options.columns)), COMMON)


def _rows(text: Text, finder: "_Finder") -> Iterator[Row | Skipped]:
    for parsed in json_values.values(text):
        if isinstance(parsed, Skipped):
            yield parsed
            continue
        rank, found = finder.papers(parsed.value, listed=parsed.salvaged)
        for item in found if rank or not parsed.salvaged else ():
            if isinstance(item, dict):
                yield Row(parsed.line_of(item), _cells(item))
            else:
                yield Skipped(parsed.line, "an entry of the list is no object")


class _Finder:
    """Finds the objects that are papers, however deep they lie."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        @lru_cache(maxsize=1024)
        def keys(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
            found = candidates(names, COMMON, columns)
            return found["title"][:1], found["abstract"][:1]

        self._keys = keys

    def papers(self, value: Any, *, listed: bool) -> tuple[int, list[Any]]:
        """How much the best of them have, and the candidates: with their neighbours, so that none is lost unsaid."""
        if isinstance(value, list):
            found = [self.papers(item, listed=True) for item in value]
            return max((rank for rank, _ in found), default=_NOTHING), [item for _, items in found for item in items]
        if not isinstance(value, dict):
            return _NOTHING, [value]
        flat = _flattened(value)
        title, abstract = self._keys(tuple(flat))
        if rows := _transposed(flat, [*title, *abstract]):
            return self.papers(rows, listed=True)
        own = _ABSTRACT if abstract else _TITLE if title else _NOTHING
        if abstract and folded(abstract[0]) not in _VAGUE:
            return own, [value]
        inside = [(key, self.papers(v, listed=False)) for key, v in value.items() if isinstance(v, list | dict)]
        best = max((rank for _, (rank, _) in inside), default=_NOTHING)
        has_more = any(isinstance(value[key], list) and rank for key, (rank, _) in inside)
        if own and not (has_more and (best == _ABSTRACT or not listed)):
            return own, [value]
        if best:
            is_keyed = all(isinstance(v, dict) for v in value.values()) and len(value) > 1  # {"id": {...}, ...}
            for key, item in value.items() if is_keyed else ():
                item.setdefault("id", key)
            return best, [item for _, (rank, items) in inside if rank == best or is_keyed for item in items]
        lists = [items for key, (_, items) in inside if isinstance(value[key], list) and not listed]
        return _NOTHING, max(
            (items for items in lists if items and isinstance(items[0], dict)), key=len, default=[value]
        )


def _flattened(item: Object) -> Object:
    if not any(isinstance(item.get(key), dict) for key in _MERGED):
        return item
    flat = {key: value for key, value in item.items() if not (key in _MERGED and isinstance(value, dict))}
    for key in _MERGED:
        if isinstance(item.get(key), dict):
            flat |= {name: value for name, value in item[key].items() if name not in flat}
    return flat


def _transposed(item: Object, keys: list[str]) -> list[Object]:
    """The rows of a table that is stored column by column, as pandas does."""
    if not keys or not all(isinstance(item[key], dict) and "0" in item[key] for key in keys):
        return []
    columns = {name: column for name, column in item.items() if isinstance(column, dict)}
    rows: dict[str, Object] = {}
    for name, column in columns.items():
        for row, value in column.items():
            rows.setdefault(row, {})[name] = value if not isinstance(value, dict) else _text(value)
    return list(rows.values())


def _cells(item: Object) -> dict[str, str | list[str]]:
    cells: dict[str, str | list[str]] = {}
    for key, value in _flattened(item).items():
        if isinstance(value, dict) and "value" in value:
            value = value["value"]
        if key == "abstract_inverted_index" and isinstance(value, dict):
            key, value = "abstract", _uninverted(value)
        cells[storable(key)] = [t for t in map(_text, value) if t] if isinstance(value, list) else _text(value)
    return cells


def _uninverted(index: Object) -> str:
    """OpenAlex gives each word with its places."""
    placed = [(at, word) for word, places in index.items() if isinstance(places, list) for at in map(str, places)]
    return " ".join(word for _, word in sorted(placed, key=lambda pair: (len(pair[0]), pair[0])))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return storable(value).strip()
    if isinstance(value, list):
        return " ".join(filter(None, map(_text, value)))
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else ""
    for given, family in _NAME_PARTS:
        if surname := _text([value.get("non-dropping-particle"), value.get(family)]):
            first = _text([value.get(given), value.get("dropping-particle")])
            return ", ".join(filter(None, (surname, first, _text(value.get("suffix")))))
    named = (_text(value.get(key)) for key in ("date-parts", "value", "author", *_WHOLE_NAMES, "email"))
    return next(filter(None, named), "") or (storable(json.dumps(value, ensure_ascii=False)) if value else "")
