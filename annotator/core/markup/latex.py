"""Renders macros and formulas. What is not understood is shown, never dropped."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from annotator.core.markup import symbols
from annotator.core.markup.spans import Span, Style, styled, to_plain

# A piece of rendered text, and the position after its source.
Rendered = tuple[list[Span], int]
Mode = Callable[[int, int], list[Span]]

WEB_ADDRESS = re.compile(r"https?://\S+\Z", re.IGNORECASE)
_MAX_DEPTH = 24
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_NAME = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_OPTION = re.compile(r"\[([^\[\]]{0,80})\]")
_MATH_RUN = re.compile(r"(?P<letters>[A-Za-z]+)|(?P<space>[\s~&]+)|[^A-Za-z\s~&\\^_{}]+|.", re.DOTALL)
_MATH_SIGNS = str.maketrans("-'", "−′")
_ATOM = re.compile(r"[√∂]?[\w.]+|.")
_ESCAPE = re.compile(r"\\([_%&#~$])")
_FRACTIONS = frozenset({"frac", "dfrac", "tfrac", "nicefrac", "sfrac"})
_REFERENCES = frozenset({"cite", "citet", "citep", "ref", "eqref", "cref", "autoref"})
_SETTINGS = frozenset({"begin", "end", "color", "hspace", "vspace"})


def web_address(source: str) -> str:
    """An address without LaTeX's escapes."""
    return _ESCAPE.sub(r"\1", source.strip())


def linked(spans: list[Span], address: str) -> list[Span]:
    """The spans as a link. An address that may not be opened is shown after them instead."""
    if WEB_ADDRESS.match(address):
        return [replace(span, link=address) for span in spans]
    return spans if to_plain(spans) == address else [*spans, Span(f" ({address})")]


class Latex:
    """Reads ranges of one source text. `prose` renders the ranges that are not formulas."""

    def __init__(self, source: str, prose: Mode) -> None:
        self._source = source
        self._prose = prose
        self._depth = 0
        self._closers: dict[int, int] = {}
        opened = []
        for found in _BRACE.finditer(source):
            if found[0] == "{":
                opened.append(found.start())
            elif found[0] == "}" and opened:
                self._closers[opened.pop()] = found.start()

    def closer(self, at: int, end: int) -> int | None:
        """Where the group that opens at `at` closes, if one does before `end`."""
        close = self._closers.get(at)
        return close if close is not None and close < end else None

    def nested(self, mode: Mode, start: int, end: int) -> list[Span]:
        """Renders a range inside another. Beyond any sensible depth it is shown as it was written."""
        if self._depth >= _MAX_DEPTH:
            return [Span(self._source[start:end])]
        self._depth += 1
        try:
            return mode(start, end)
        finally:
            self._depth -= 1

    def formula(self, start: int, end: int) -> list[Span]:
        spans: list[Span] = []
        at = start
        while at < end:
            character = self._source[at]
            if character == "\\":
                piece, at = self.macro(at, end, self.formula)
            elif character in "^_":
                piece, at = self._script(at, end)
            elif (close := self.closer(at, end)) is not None:
                piece, at = self.nested(self.formula, at + 1, close), close + 1
            else:
                piece, at = self._run(at, end)
            spans += piece
        return spans

    def macro(self, at: int, end: int, mode: Mode) -> Rendered:
        """The macro at `at` with its arguments, where `mode` is rendering the text around it."""
        found = _NAME.match(self._source, at, end)
        if not found:
            return [Span("\\")], end
        name, after = found[1], found.end()
        if name in symbols.DECLARATIONS:
            after += self._source.startswith(" ", after, end)
            return styled(self.nested(mode, after, end), symbols.DECLARATIONS[name]), end
        if (known := self._with_arguments(name, after, end, mode)) is not None:
            return known
        if self._source.startswith("{}", after, end):
            after += 2
        text = symbols.symbol(name)
        if self._source.startswith(" ", after, end) and self._source[after - 1].isalpha():
            # In "Stra\ss e" and "3\times 2" the space only ends the macro's name.
            is_sign = mode == self.formula and text is not None and not text.isalpha()
            after += self._source[at - 1 : at].isalnum() and (is_sign or name in symbols.LETTERS)
        return ([Span(text)], after) if text is not None else self._unknown(name, at, after, end, mode)

    def _with_arguments(self, name: str, at: int, end: int, mode: Mode) -> Rendered | None:
        if name in symbols.TEXT_STYLES:
            spans, at = self._argument(at, end, self._prose)
            return styled(spans, symbols.TEXT_STYLES[name]), at
        if name in symbols.WRAPPERS:
            spans, at = self._argument(at, end, mode)
            return styled(spans, symbols.WRAPPERS[name]), at
        if name in symbols.MATH_STYLES or name == "mathbb":
            spans, at = self._argument(at, end, self.formula)
            upright = [replace(span, style=span.style & ~Style.ITALIC) for span in spans]
            if name == "mathbb":
                return [_double_struck(span) for span in upright], at
            return styled(upright, symbols.MATH_STYLES[name]), at
        if name in symbols.ACCENTS:
            return self._accent(name, at, end, mode)
        if name in _FRACTIONS:
            above, at = self._argument(at, end, self.formula)
            below, at = self._argument(at, end, self.formula)
            return [*_bracketed(above), Span("/"), *_bracketed(below)], at
        if name == "sqrt":
            index = _OPTION.match(self._source, at, end)
            degree = styled(self.nested(self.formula, *index.span(1)), Style.SUP) if index else []
            spans, at = self._argument(index.end() if index else at, end, self.formula)
            return [*degree, Span("√"), *_bracketed(spans)], at
        if name == "ensuremath":
            return self._argument(at, end, self.formula)
        return self._with_group(name, at, end, mode)

    def _with_group(self, name: str, at: int, end: int, mode: Mode) -> Rendered | None:
        """The macros that mean nothing without a first argument in braces."""
        if (close := self.closer(at, end)) is None:
            return None
        literal, after = self._source[at + 1 : close], close + 1
        if name == "url":
            return linked([Span(web_address(literal))], web_address(literal)), after
        if name == "href":
            spans, after = self._argument(after, end, self._prose)
            return linked(spans, web_address(literal)), after
        if name in _REFERENCES:
            return [Span(f"[{literal}]")], after
        if name == "footnote":
            return [Span(" ("), *self.nested(self._prose, at + 1, close), Span(")")], after
        if name == "textcolor":
            return self._argument(after, end, mode)
        return ([], after) if name in _SETTINGS else None

    def _unknown(self, name: str, at: int, after: int, end: int, mode: Mode) -> Rendered:
        """An author's own macro shows its name, then its arguments."""
        # After a word, as in C:\data\train or and\or, the backslash is part of the text.
        before = self._source[max(at - 1, 0) : at]
        literal = not name.isalpha() or (mode == self._prose and (before.isalnum() or before == ":"))
        spans = [Span("\\" + name if literal else name)]
        while (close := self.closer(after, end)) is not None:
            spans += [Span(" "), *self.nested(mode, after + 1, close)]
            after = close + 1
        return spans, after

    def _argument(self, at: int, end: int, mode: Mode) -> Rendered:
        """A group, a macro or one character."""
        start = at + self._source.startswith(" ", at, end)
        if start >= end:
            return [], at
        if (close := self.closer(start, end)) is not None:
            return self.nested(mode, start + 1, close), close + 1
        found = _NAME.match(self._source, start, end)
        stop = found.end() if found else start + 1
        if found and (close := self.closer(stop, end)) is not None:
            stop = close + 1
        return self.nested(mode, start, stop), stop

    def _accent(self, name: str, at: int, end: int, mode: Mode) -> Rendered:
        spans, after = self._argument(at, end, mode)
        if not spans or not spans[0].text:
            return [Span(name if len(name) == 1 else "")], after
        first = spans[0].text[0].replace("ı", "i")
        if len(name) == 1 and not (first.isalpha() and (name.isalpha() or self._source[at] != " ")):
            return [Span(name)], at  # "\~5" is a tilde and a five
        accented = unicodedata.normalize("NFC", first + symbols.ACCENTS[name])
        return [replace(spans[0], text=accented + spans[0].text[1:]), *spans[1:]], after

    def _script(self, at: int, end: int) -> Rendered:
        spans, after = self._argument(at + 1, end, self.formula)
        if not spans:
            return [Span(self._source[at])], after
        if to_plain(spans) == "∘":
            return [Span("°")], after
        return styled(spans, Style.SUP if self._source[at] == "^" else Style.SUB), after

    def _run(self, at: int, end: int) -> Rendered:
        found = _MATH_RUN.match(self._source, at, end)
        assert found
        if found["space"]:
            return [Span(" ")], found.end()
        if found["letters"]:  # variables are italic; a longer run is a word
            return [Span(found[0], Style.ITALIC if len(found[0]) <= 2 else Style.NONE)], found.end()
        return [Span(found[0].translate(_MATH_SIGNS))], found.end()


def _double_struck(span: Span) -> Span:
    text = span.text.translate(symbols.DOUBLE_STRUCK)
    return replace(span, text=text) if text != span.text else replace(span, style=span.style | Style.BOLD)


def _bracketed(spans: list[Span]) -> list[Span]:
    """Brackets what would be ambiguous beside a slash or after a root sign."""
    base = "".join(span.text for span in spans if not span.style & (Style.SUB | Style.SUP))
    return spans if not base or _ATOM.fullmatch(base) else [Span("("), *spans, Span(")")]
