"""Parses JSON and JSON Lines, and saves what it can of a broken document."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from annotator.formats import limits
from annotator.formats.decoding import Text
from annotator.formats.reading import Skipped, UnreadableError

_BRACE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}]', re.DOTALL)
_VALUE = re.compile(r"[\[{]")
_OBJECT = re.compile(r'\{\s*+"')
# Each fault costs a pass over the document.
_MOST_FAULTS = 200


class Parsed:
    """One value in a text that starts on `line`. It is `salvaged` if it was part of something broken."""

    def __init__(self, source: str, at: int, line: int, *, salvaged: bool = False) -> None:
        self._source, self._start, self.line, self.salvaged = source, at, line, salvaged
        self._closed: list[object] = []
        self._lines: dict[int, int] = {}
        decoder = json.JSONDecoder(object_hook=self._note, parse_int=str, parse_float=str, strict=False)
        try:
            self.value, self.end = decoder.raw_decode(source, at)
        except RecursionError:
            raise _TooDeepError from None
        if limits.is_too_deep(self.value, _containers):
            raise _TooDeepError

    def line_of(self, item: object) -> int:
        """The line on which an object starts. The parser does not say, but it closes objects in the text's order."""
        if item is not self.value and not self._lines:
            closed, opened, line, at = iter(self._closed), [], self.line, self._start
            for token in _BRACE.finditer(self._source, self._start, self.end):
                if token[0] == "{":
                    line, at = line + self._source.count("\n", at, token.start()), token.start()
                    opened.append(line)
                elif token[0] == "}":
                    self._lines[id(next(closed))] = opened.pop()
        return self._lines.get(id(item), self.line)

    def _note(self, item: dict[str, Any]) -> dict[str, Any]:
        self._closed.append(item)
        return item


class _TooDeepError(Exception):
    pass


def _containers(level: list[Any]) -> Iterator[Any]:
    inside = chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level)
    return (item for item in inside if isinstance(item, dict | list))


def values(text: Text) -> Iterator[Parsed | Skipped]:
    starts = [line for line in text.opening.split("\n", 20)[:20] if line.strip()]
    if len(starts) > 1 and all(line.startswith("{") and len(line.strip()) > 1 for line in starts[:2]):
        return _by_line(text)
    return _document("".join(text.chunks()))


def _by_line(text: Text) -> Iterator[Parsed | Skipped]:
    for number, line in enumerate(text.lines(), 1):
        try:
            if found := _VALUE.search(line):
                yield Parsed(line, found.start(), number)
            elif line.strip():
                yield Skipped(number, "no JSON object")
        except json.JSONDecodeError as error:
            yield Skipped(number, _cause(error))
        except _TooDeepError:
            yield Skipped(number, limits.TOO_DEEP)


def _document(source: str) -> Iterator[Parsed | Skipped]:
    """After a fault, every object that can be parsed by itself is offered."""
    faults: set[int] = set()
    at = counted = tries = 0
    line = 1
    while found := (_OBJECT if faults else _VALUE).search(source, at):
        line, counted = line + source.count("\n", counted, found.start()), found.start()
        try:
            parsed = Parsed(source, found.start(), line, salvaged=bool(faults))
        except _TooDeepError:
            raise UnreadableError(f"is {limits.TOO_DEEP}; export a plain list of papers") from None
        except json.JSONDecodeError as error:
            if (tries := tries + 1) > _MOST_FAULTS:
                raise UnreadableError(f"is too damaged to read (line {error.lineno:,}: {_cause(error)})") from None
            if error.pos not in faults:
                yield Skipped(error.lineno, _cause(error))
            faults.add(error.pos)
            at = found.start() + 1
        else:
            yield parsed
            at = parsed.end


def _cause(error: json.JSONDecodeError) -> str:
    return f"broken JSON ({error.msg.removesuffix(' at').lower()})"
