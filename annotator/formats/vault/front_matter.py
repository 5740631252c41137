"""Writes a page's YAML properties, and updates those that the user has not changed."""

import json
import re
from collections.abc import Mapping
from typing import Any
from zlib import crc32

import yaml

_BLOCK = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
# JSON is YAML, except that YAML forbids these characters or takes them for line breaks.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def split(page: str) -> tuple[str, str]:
    """The front matter without its fences, and the rest."""
    return (found[1], page[found.end() :]) if (found := _BLOCK.match(page)) else ("", page)


def fingerprints(properties: Mapping[str, object]) -> dict[str, str]:
    return {key: _fingerprint(value) for key, value in properties.items() if value is not None}


def updated(text: str, properties: Mapping[str, object], written: Mapping[str, str]) -> str:
    """`written` has the fingerprints of the last export. What differs from those is the user's, and stays.

    So do their other properties and comments, and the whole of it if it is not valid YAML.
    """
    if not text:
        return "".join(_line(key, value) for key, value in properties.items())
    if fingerprints(properties) == written:
        return text
    try:
        present: dict[str, Any] = dict(yaml.load(text, _Loader) or {})
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        return text
    gone = dict.fromkeys(key for key in written if key and key not in properties)
    for key, value in {**properties, **gone}.items():
        theirs = present.get(key)
        if (None if theirs is None else _fingerprint(theirs)) != written.get(key):
            if key not in ("tags", "aliases") or not isinstance(theirs, list) or not isinstance(value, list):
                continue
            value = list(dict.fromkeys([*map(str, theirs), *value]))
        if value != theirs:
            entry = re.compile(rf"^[\"']?{key}[\"']?[ \t]*:.*\n(?:\n*(?:[ \t]|- ).*\n)*", re.MULTILINE)
            found = entry.search(text)
            start, end = found.span() if found else (len(text), len(text))
            text = text[:start] + _line(key, value) + text[end:]
    return text


def _line(key: str, value: object) -> str:
    spelled = _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
    return "" if value is None else f"{key}: {spelled}\n"


def _fingerprint(value: object) -> str:
    return f"{crc32(repr(value).encode(errors='replace')) % 2**24:x}"
