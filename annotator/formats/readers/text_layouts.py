"""Recognises how a plain text is laid out, and divides it into entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from annotator.formats.options import Layout
from annotator.formats.readers.text_pieces import (
    LABEL,
    NUMBER,
    SECTION,
    Line,
    Piece,
    blocks,
    ends_sentence,
    is_names,
    is_title,
)

_BULLET = re.compile(r"[-*•] ++")
_HEADING = re.compile(r"(#{1,6}) ++(.+)")
_LINK = re.compile(r"\[(.+)\]\((https?://\S+)\)")
# Nobody wraps text wider than this, and hardly any abstract is longer than that.
_WIDEST_WRAP = 135
_LONGEST_ABSTRACT = 3500


def _share(truths: Iterable[object]) -> float:
    counted = Counter(map(bool, truths))
    return counted[True] / max(counted.total(), 1)


class Shape:
    """A layout is chosen for the whole text, by what most of it looks like."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._filled = [line for line in lines if line[1].strip()]
        self._blocks = list(blocks(lines))
        texts = [text for _, text in self._filled]
        lengths = sorted(map(len, texts)) or [0]
        self._width = lengths[len(lengths) * 9 // 10]
        self._is_wrapped = self._width <= _WIDEST_WRAP and _share(t.lstrip()[0].islower() for t in texts) > 0.25
        self.doubts: list[str] = []

    def layout(self) -> Layout:
        labels = Counter(found["name"].lower() for _, text in self._filled if (found := LABEL.match(text)))
        if self._heading_level():
            return Layout.MARKDOWN
        if self._numbers():
            return Layout.NUMBERED
        if (labels["title"] and labels["abstract"]) or max(labels["title"], labels["abstract"]) * 2 > len(self._blocks):
            return Layout.LABELLED if labels["title"] or not self._has_title_lines() else Layout.TITLED
        if self._has_title_lines():
            return Layout.TITLED
        return Layout.LINES if self._has_one_to_a_line() else Layout.PARAGRAPHS

    def pieces(self, layout: Layout) -> Iterator[Piece]:
        found = {
            Layout.PARAGRAPHS: self._paragraphs,
            Layout.LINES: self._by_line,
            Layout.TITLED: self._titled,
            Layout.NUMBERED: self._numbered,
            Layout.LABELLED: self._labelled,
            Layout.MARKDOWN: self._markdown,
        }[layout]()
        return (piece for piece in found if piece.title or any(c.isalnum() for line in piece.lines for c in line))

    def has_titles(self, pieces: Sequence[Piece]) -> bool:
        """Whether most pieces start with a title line. In wrapped text it shows by ending early."""
        starts = [[line for line in piece.lines[:3] if line] for piece in pieces if not piece.title]
        if not any(len(start) > 1 for start in starts):
            return _share(is_title(start[0]) and not ends_sentence(start[0]) for start in starts if start) > 0.9
        titled = [s for s in starts if len(s) > 1 and is_title(s[0]) and not s[1].lstrip()[0].islower()]
        titled = [start for start in titled if not LABEL.match(start[0])]
        early = _share(self._ends_early(start[0], start[1]) for start in titled)
        return len(titled) >= 0.75 * max(len(starts) - 1, 1) and (early >= 0.5 or not self._is_wrapped)

    def _ends_early(self, line: str, following: str) -> bool:
        return len(line) + len(following.split()[0]) + 3 < self._width

    def _has_title_lines(self) -> bool:
        units = self._units()
        titles = len({a.lines[0] for a, b in pairwise(units) if self._is_title_of(a, b)})  # a heading may repeat
        if titles > 1 and titles * 3 >= len(units) - 1:
            return True
        return any(len(block.lines) > 1 for block in self._blocks) and self.has_titles(units)

    def _is_title_of(self, piece: Piece, following: Piece) -> bool:
        text = " ".join(piece.lines)
        return is_title(text) and not LABEL.match(text) and not is_title(" ".join(following.lines))

    def _has_one_to_a_line(self) -> bool:
        """Blank lines that come often divide the abstracts, whatever else they contain."""
        body = [block for block in self._blocks if len(block.lines) > 1 or ends_sentence(block.lines[0])]
        texts = [text for block in body for text in block.lines]
        if self._is_wrapped or len(texts) == len(body) or _share(map(SECTION.match, texts)) > 0.4:
            return False
        return len(body) == 1 or sum(map(len, texts)) > len(body) * _LONGEST_ABSTRACT or len(texts) > 8 * len(body)

    def _units(self) -> list[Piece]:
        """Authors who stand between a title and its abstract go with the abstract."""
        units = list(self._by_line() if self._has_one_to_a_line() else self._paragraphs())
        joined: list[Piece] = []
        for unit in units:
            if (
                len(joined) > 1
                and is_names(" ".join(joined[-1].lines))
                and is_title(" ".join(joined[-2].lines))
                and not is_title(" ".join(unit.lines))
            ):
                names = joined.pop()
                unit = Piece(names.line, [f"Authors: {' '.join(names.lines)}", "", *unit.lines])
            joined.append(unit)
        return joined

    def _by_line(self) -> Iterator[Piece]:
        bulleted = _share(_BULLET.match(text) for _, text in self._filled) > 0.6
        for number, text in self._filled:
            yield Piece(number, [text[found.end() :] if bulleted and (found := _BULLET.match(text)) else text])

    def _paragraphs(self) -> Iterator[Piece]:
        runs_on = self._is_wrapped and len(self._blocks) <= 2
        for block in self._blocks:
            if not (runs_on and block.size > _LONGEST_ABSTRACT):
                yield block
                continue
            self.doubts[:] = ["no blank lines divide the abstracts, so each was ended at a short line"]
            start = 0
            for at, (line, following) in enumerate(pairwise(block.lines), 1):
                is_indented = following[0].isspace() and not line[0].isspace()
                if ends_sentence(line) and (is_indented or self._ends_early(line, following)):
                    yield Piece(block.line + start, block.lines[start:at])
                    start = at
            yield Piece(block.line + start, block.lines[start:])

    def _titled(self) -> Iterator[Piece]:
        """Where titles stand apart, everything up to the next one is the abstract."""
        units = self._units()
        starts = [at for at, (a, b) in enumerate(pairwise(units)) if self._is_title_of(a, b)]
        if not starts or self.has_titles([unit for unit in units if len(unit.lines) > 1]):
            yield from units
            return
        yield from units[: starts[0]]
        for start, end in pairwise([*starts, len(units)]):
            body = units[start + 1 : end]
            last = body.pop() if len(body) > 1 and is_title(" ".join(body[-1].lines)) else None
            lines = [line for unit in body for line in (*unit.lines, "")]
            yield Piece(units[start].line, lines, title=" ".join(units[start].lines).strip().strip("*"))
            yield from [Piece(last.line, [], title=" ".join(last.lines))] if last else []

    def _numbers(self, *, chosen: bool = False) -> dict[int, re.Match[str]]:
        """The lines that start an entry: numbered upwards in one style, from the top of the text."""
        starts: dict[int, re.Match[str]] = {}
        last, style, after_gap = -1, "", {block.line for block in self._blocks}
        for (_, before), (number, text) in pairwise([(0, ""), *self._filled]):
            if (found := NUMBER.match(text)) is None or style not in ("", re.sub(r"[\d\s]", "", found[0])):
                continue
            value = int(found[found.lastindex or 0])
            is_next = value == last + 1 and (ends_sentence(before) or not self._is_wrapped)
            if not starts or is_next or (number in after_gap and (value > last or value == 1)):
                starts[number], last, style = found, value, re.sub(r"[\d\s]", "", found[0])
        is_listing = len(starts) > 1 and min(starts) <= self._filled[1][0] and len(starts) * 10 >= len(self._blocks)
        return starts if is_listing or chosen else {}

    def _numbered(self) -> Iterator[Piece]:
        starts = self._numbers(chosen=True)
        for run in self._runs(starts):
            (number, text), rest = run[0], [text for _, text in run[1:]]
            if found := starts.get(number):
                lines = [text[found.end() :], *rest]
                first = next((at for at, line in enumerate(lines) if line), 0)
                yield Piece(number, lines[first:], found[found.lastindex or 0])
            else:
                yield from blocks(run)

    def _labelled(self) -> Iterator[Piece]:
        """An entry starts where a label comes for the second time."""
        starts: list[int] = []
        seen: set[str] = set()
        for number, text in self._filled:
            if found := LABEL.match(text):
                name = found["name"].lower()
                if not starts or name in seen:
                    starts.append(number)
                    seen.clear()
                seen.add(name)
        for at, run in enumerate(self._runs(starts)):
            is_preamble = at == 0 and run[0][0] not in starts
            yield from blocks(run) if is_preamble else [Piece(run[0][0], [text for _, text in run])]

    def _headings(self) -> dict[int, re.Match[str]]:
        headings = {number: found for number, text in self._filled if (found := _HEADING.match(text))}
        return {number: found for number, found in headings.items() if not LABEL.fullmatch(found[2])}

    def _heading_level(self, *, chosen: bool = False) -> int:
        """The level whose headings are titles. Headings over many abstracts each only name sections."""
        headings = self._headings()
        named = {(len(found[1]), found[2]) for found in headings.values()}  # "Methods" under each title counts once
        levels = Counter(level for level, _ in named)
        level = max(levels, key=lambda level: (levels[level], level), default=0)
        long = sum(block.size > 600 for block in self._blocks)
        has_one = levels[level] == 1 and (len(self._blocks) > 2 or len(self._filled) - len(headings) > 1 == len(levels))
        return level if chosen or not (has_one or long > 2 * levels[level]) else 0

    def _markdown(self) -> Iterator[Piece]:
        level = self._heading_level(chosen=True)
        starts = {number: found for number, found in self._headings().items() if len(found[1]) <= level}
        for at, run in enumerate(self._runs(starts)):
            found = starts.get(run[0][0])
            lines = [_as_label(text) for _, text in run[1:]]
            if found is None:
                yield from blocks(run)
            elif len(found[1]) == level:
                yield _under_heading(run[0][0], found[2].rstrip("# ").strip("*"), lines)
            else:
                yield from [Piece(run[0][0], [found[2]])] if at == 0 else []
                if any(lines) and not self.doubts:
                    self.doubts.append(f"the text under the heading on line {run[0][0]:,} was taken to be no abstract")

    def _runs(self, starts: Iterable[int]) -> Iterator[list[Line]]:
        """The lines, cut before each of these line numbers."""
        cuts = sorted({number for number, _ in self._filled[:1]} | set(starts))
        return (self._lines[start - 1 : end - 1] for start, end in pairwise([*cuts, len(self._lines) + 1]))


def _as_label(line: str) -> str:
    found = _HEADING.match(line)
    return found[2].rstrip(":# ") + ":" if found else line.removeprefix("> ")


def _under_heading(line: int, title: str, lines: list[str]) -> Piece:
    number = NUMBER.match(title)
    title = title[number.end() :] if number else title
    if link := _LINK.fullmatch(title[:1000]):
        title, lines = link[1], [f"URL: {link[2]}", "", *lines]
    if label := LABEL.match(title):
        title = title[label.end() :]
    return Piece(line, lines, number[number.lastindex or 0] if number else "", title)
