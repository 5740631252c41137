"""Makes a row's cells of an object that has others inside it, as JSON and XML give them."""

import json
from collections.abc import Iterator
from typing import Any

from annotator.formats.decoding import storable
from annotator.formats.vocabulary import folded

Object = dict[str, Any]
Cell = str | list[str]

# Objects whose keys belong to the paper itself: OpenReview's, CSL's and our own.
_MERGED = ("content", "custom", "columns")
# An object with one of these keys is a value and no more: a date, or a text with its language or type.
_VALUES = ("date-parts", "value", "#text", "textblock", "en")
_WHOLE_NAMES = ("literal", "name", "fullname", "displayname", "authorname", "collectivename", "text", "label", "raw")
_GIVEN = ("given", "first", "givenname", "givennames", "firstname", "forename")
_FAMILY = ("family", "last", "familyname", "lastname", "surname")
_HOLDERS = ("author", "person", "contrib", "namelist", "persname", "namepart", "user")
_DEEPEST = 4
# An object with more keys than this is a table of its own, and is kept as one cell.
_MOST_KEYS = 40


def merged(item: Object) -> Object:
    if not any(isinstance(item.get(key), dict) for key in _MERGED):
        return item
    flat = {key: value for key, value in item.items() if not (key in _MERGED and isinstance(value, dict))}
    for key in _MERGED:
        if isinstance(item.get(key), dict):
            flat |= {name: value for name, value in item[key].items() if name not in flat}
    return flat


def cells(item: Object) -> dict[str, Cell]:
    """What lies in an inner object is named by its path: "journal.volume". Its name is the cell "journal"."""
    found: dict[str, Cell] = {}
    for key, value in merged(item).items():
        if isinstance(value, str):
            found[storable(key)] = storable(value).strip()
        elif key == "abstract_inverted_index" and isinstance(value, dict):
            found["abstract"] = storable(_uninverted(value))
        else:
            found |= {name: cell for name, cell in _cells(storable(key), value, 1) if cell or name not in found}
    # An empty venue would stand before a journal's name, where a record has both.
    return found if found.get("venue") or "heading" in found else {n: c for n, c in found.items() if n != "venue"}


def text(value: Any) -> str:
    if isinstance(value, str):
        return storable(value).strip()
    if isinstance(value, list):
        return " ".join(filter(None, map(text, value)))
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else ""
    if key := next((key for key in _VALUES if key in value), None):
        return text(value[key])
    return _name(value) or (storable(json.dumps(value, ensure_ascii=False)) if value else "")


def _cells(name: str, value: Any, depth: int) -> Iterator[tuple[str, Cell]]:
    value = _unwrapped(value)
    if isinstance(value, list):
        yield name, list(filter(None, map(text, value)))
    elif not isinstance(value, dict) or depth > _DEEPEST or len(value) > _MOST_KEYS or value.keys() & {*_VALUES}:
        yield name, text(value)
    else:
        own = _name(value)
        yield from [(name, [own] if "author" in name.lower() else own)] if own else []
        for key, inner in value.items():
            if folded(key) not in _WHOLE_NAMES or not own:
                yield from ((path, c) for path, c in _cells(f"{name}.{storable(key)}", inner, depth + 1) if c)


def _unwrapped(value: Any) -> Any:
    """The list in {"author": [...]}, which is how XML, and JSON that was made from it, hold one."""
    while isinstance(value, dict) and len(value) == 1:
        ((key, inner),) = value.items()
        if key != "value" and not isinstance(inner, list) and folded(key) not in _HOLDERS:
            break
        if key == "date-parts":
            break
        value = [inner] if isinstance(inner, str) and key != "value" else inner
    return value


def _name(item: Object) -> str:
    """The name of the person or thing that an object describes, if it has one."""
    parts = {folded(key): value for key, value in item.items()}

    def first(keys: tuple[str, ...]) -> str:
        return next((found for key in keys if key in parts and (found := text(parts[key]))), "")

    if family := first(_FAMILY):
        given = text([first(_GIVEN), parts.get("middle"), parts.get("droppingparticle")])
        return ", ".join(filter(None, (text([parts.get("nondroppingparticle"), family]), given, first(("suffix",)))))
    return first((*_HOLDERS, *_WHOLE_NAMES, "email"))


def _uninverted(index: Object) -> str:
    """OpenAlex gives each word with its places."""
    placed = [(at, word) for word, places in index.items() if isinstance(places, list) for at in map(str, places)]
    return " ".join(word for _, word in sorted(placed, key=lambda pair: (len(pair[0]), pair[0])))
