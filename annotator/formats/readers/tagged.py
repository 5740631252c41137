"""One tolerant reader for the formats in which each line starts with a tag."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Row, Table
from annotator.formats.vocabulary import Vocabulary

Fields = dict[str, list[str]]

# What vendors put between records. It is only looked for after a blank line.
_BANNER = re.compile(r"\n[ \t]*\n\s*+(?:<?\d+[.>]\s*$|Record #?\d+ of |Provider: |Link to |[-=_*]{4})", re.MULTILINE)
_LINE_BREAK = re.compile(r"\n[ \t]*+")


@dataclass(frozen=True, slots=True)
class Dialect:
    """`sign` finds the format in a file, `boundary` the places where a record may start or end, and `tag` the fields.

    A record ends at `end`, or where one of the tags that it has only `once` comes again. Under a tag in `listed`,
    each line is a value of its own. Where values are `wrapped`, a line break is only a space.
    """

    vocabulary: Vocabulary
    sign: re.Pattern[str]
    boundary: re.Pattern[str]
    tag: Callable[[str], re.Pattern[str]]
    once: tuple[str, ...]
    end: str = ""
    titles: tuple[str, ...] = ()
    listed: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    wrapped: bool = False
    finish: Callable[[Fields], None] | None = None

    def read(self, text: Text, _: ReadOptions) -> Table:
        return Table(self._rows(text), self.vocabulary)

    def _rows(self, text: Text) -> Iterator[Row]:
        tag = self.tag(text.opening)
        start = 0
        record: Fields = {}
        for line, piece in self._pieces(text, tag):
            before, *parts = tag.split("\n" + piece)
            ends = parts[:1] == [self.end]
            fields = self._fields(parts[2:] if ends else parts)
            if record and (ends or self._starts_another(record, fields)):
                yield from self._finished(start, record)
                record = {}
            if not record:
                start, record = line + before.count("\n") + (parts[1].count("\n") + 1 if ends else 0), fields
                continue
            for name, values in fields.items():
                record.setdefault(name, []).extend(values)
        yield from self._finished(start, record)

    def _pieces(self, text: Text, tag: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        """What only looked like a boundary, as "ER-positive" does, stays with the text before it."""
        start, parts = 1, list[str]()
        for line, piece in text.pieces(self.boundary):
            if parts and tag.match("\n" + piece.lstrip()):
                yield start, "".join(parts)
                start, parts = line, []
            parts.append(piece)
        yield start, "".join(parts)

    def _starts_another(self, record: Fields, fields: Fields) -> bool:
        """A record that lacks the tag which should start it ends where its title comes again."""
        once = self.once if self.once[0] in record else (*self.once, *self.titles)
        return any(name in record and name in fields for name in once)

    def _fields(self, parts: list[str]) -> Fields:
        fields: Fields = {}
        for name, value in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
            values = self._unfolded(name, value) if "\n" in value else [value]
            if name in fields:
                fields[name] += values if value else ()
            elif value or name in self.once:
                fields[name] = values
        return fields

    def _unfolded(self, name: str, value: str) -> list[str]:
        value = _BANNER.split(value, 1)[0]
        if name in self.listed:
            return [line for line in map(str.strip, value.split("\n")) if line]
        return [" ".join(value.split()) if self.wrapped else _LINE_BREAK.sub("\n", value)]

    def _finished(self, line: int, record: Fields) -> Iterator[Row]:
        for name in self.ignored:
            record.pop(name, None)
        if self.finish:
            self.finish(record)
        if record:
            yield Row(line, record)
