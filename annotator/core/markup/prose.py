"""Finds the markup in running text. A sign is markup only where it cannot be ordinary writing."""

import re

from annotator.core.markup import html
from annotator.core.markup.formulas import as_formula
from annotator.core.markup.latex import Latex, Rendered, linked, web_address
from annotator.core.markup.spans import Formula, Span, Style, joined, styled, to_plain

# How far a closing sign is looked for. It keeps the time linear on text full of unclosed ones.
_REACH = 600

_SIGN = re.compile(r"[\\$*_`\[{<&~]|https?://|--|''|\s\s|[^\S ]")
_QUICK_SIGN = re.compile(r"[\\$*_`\[{<&~]")
_ASCII_SIGNS = bytes(code for code in range(128) if _QUICK_SIGN.match(chr(code)) or not chr(code).isprintable())
_SPACE = re.compile(r"\s+")
_URL = re.compile(r"https?://(?:\\[_%&#~]|[^\s<>\"{}\\`“”’，。）])+")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((https?://(?:[^\s()]|\([^\s()]*\)){1,500})\)")
_CODE = re.compile(r"`([^`'\s](?:[^`']{0,200}[^`'\s])?)`(?!\w)")
_ADDRESS = re.compile(r"""href=["']([^"']+)""")
# UTF-8 that was read as Windows-1252: "Ã©" for "é".
_MOJIBAKE = re.compile("[ÂÃÄÅÎÏÐÑâ][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]")
_EMPHASIS = [
    (re.compile(r"(?<![\w*])\*\*\*(?=[^\s*])(.+?)(?<=[^\s*])\*\*\*", re.DOTALL), Style.BOLD | Style.ITALIC),
    # Bold may sit inside a word, where authors spell out an acronym, but 2**8 is a power.
    (re.compile(r"(?:(?<![\w)*])|(?=\*\*[^\W\d]))\*\*(?=[^\s*,.;)])(.+?)(?<=\S)\*\*(?!\*)", re.DOTALL), Style.BOLD),
    (re.compile(r"(?<![\w*)])\*(?=[^\s*,.;)])(.+?)(?<=[^\s*(])\*(?![\w*])", re.DOTALL), Style.ITALIC),
    (re.compile(r"(?<!\w)__(?=[^\s_]+ )(.+?)(?<=[^\s_])__(?!\w)", re.DOTALL), Style.BOLD),
    (re.compile(r"(?<![\w/])_(?=[^\s_])([^_]+?)(?<=\S)_(?!\w)"), Style.ITALIC),
]
_DOLLARS = re.compile(r"\$\$((?:\\.|[^$\\])+)\$\$|\$((?:\\.|[^$\\])+)\$", re.DOTALL)
_BRACKETED_FORMULA = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
# Formulas that authors write without dollar signs.
_ENVIRONMENT = re.compile(
    r"\\begin\{((equation|align|eqnarray|gather|displaymath)\*?|\w?matrix|cases)\}(.+?)\\end\{\1\}", re.DOTALL
)
_MATH_MACRO = re.compile(r"\\(?:[dt]?frac|[dt]?binom|sqrt|ensuremath)(?=[{\[])")
_FORMULA_SIGN = re.compile(r"\\[A-Za-z]|[\^_=]")
_NOT_PROSE = re.compile(r"\\[A-Za-z]+|\{[^{}]*\}")
_PROSE_WORD = re.compile(r"[^\W\d_]{3,}|\b(?:to|or|vs|in|of|at|a)\b")


def render(source: str) -> list[Span]:
    r"""`\textbf{Fast}: $2\times$` gives "Fast" in bold, then ": 2×". Paragraphs end in a newline."""
    if _is_plain(source):
        return [Span(source.strip())] if source.strip() else []
    if _MOJIBAKE.search(source):
        from ftfy import fix_encoding  # slow to load, and seldom needed

        source = "".join(fix_encoding(source[at : at + 50_000]) for at in range(0, len(source), 50_000))
    return joined(_Prose(source).render(0, len(source)))


def plain(source: str) -> str:
    """What `render` shows, as plain text."""
    return source.strip() if _is_plain(source) else to_plain(render(source))


def render_formula(source: str) -> list[Span]:
    """The text form of LaTeX that is known to be a formula."""
    return joined(_Prose(source).latex.formula(0, len(source)))


def _is_plain(source: str) -> bool:
    """True of most abstracts, and several times quicker than looking for each kind of sign."""
    if source.isascii():
        data = source.encode()
        has_signs = len(data.translate(None, _ASCII_SIGNS)) < len(data)
    else:
        has_signs = not source.isprintable() or bool(_QUICK_SIGN.search(source) or _MOJIBAKE.search(source))
    # Looking for one character is many times quicker than for two.
    return not (has_signs or any(pair[0] in source and pair in source for pair in ("://", "--", "''", "  ")))


def is_formula(content: str, following: str) -> bool:
    """Tells `$2^n$` and `$k$` from the text between the signs of "$5 and $10"."""
    prose = len(_PROSE_WORD.findall(_NOT_PROSE.sub(" ", content)))
    tight = content == content.strip()
    signs = _FORMULA_SIGN.search(content) is not None
    if content[0].isdigit():
        return (signs and (prose == 0 or (tight and prose < 3))) or (tight and prose < 2 and not following.isdigit())
    if signs:
        return prose < (8 if tight else 3)
    if tight:
        return prose < 4 and content[0] not in ",.;)/"
    return prose == 0 and not following.isdigit() and any(map(str.isalpha, content))


class _Prose:
    def __init__(self, source: str) -> None:
        self._source = source
        self.latex = Latex(source, self.render)
        self._closed: dict[str, bool] = {}

    def render(self, start: int, end: int) -> list[Span]:
        spans: list[Span] = []
        at = start
        while found := _SIGN.search(self._source, at, end):
            spans.append(Span(self._source[at : found.start()]))
            piece, at = self._markup(found.start(), end) or ([Span(found[0])], found.end())
            spans += piece
        spans.append(Span(self._source[at:end]))
        return [span for span in spans if span.text]

    def _markup(self, at: int, end: int) -> Rendered | None:
        character = self._source[at]
        if character.isspace():
            return self._space(at, end)
        if character in "\\$":
            return self._formula(at, end) or (self._macro(at, end) if character == "\\" else None)
        if character in "*_":
            return self._emphasis(at, end)
        if character in "[h":
            return self._link(at, end)
        if character in "<&":
            return self._html(at, end)
        return self._group(at, end) if character == "{" else self._punctuation(at, end)

    def _match(self, pattern: re.Pattern[str], at: int, end: int) -> re.Match[str] | None:
        return pattern.match(self._source, at, min(end, at + _REACH))

    def _inner(self, start: int, end: int) -> list[Span]:
        return self.latex.nested(self.render, start, end)

    def _space(self, at: int, end: int) -> Rendered:
        found = _SPACE.match(self._source, at, end)
        assert found
        return [Span("\n" if found[0].count("\n") > 1 else " ")], found.end()

    def _formula(self, at: int, end: int) -> Rendered | None:
        dollars = self._source[at] == "$"
        found = self._match(_DOLLARS if dollars else _BRACKETED_FORMULA, at, end)
        if not found:
            return None
        group = 1 if found[1] else 2
        if dollars and group == 2 and not is_formula(found[2], self._source[found.end() : found.end() + 1]):
            return None
        formula = Formula(found[group], is_displayed=found[0].startswith(("$$", "\\[")), place=at)
        return as_formula(self.latex.nested(self.latex.formula, *found.span(group)), formula), found.end()

    def _macro(self, at: int, end: int) -> Rendered:
        if found := self._match(_ENVIRONMENT, at, end):
            formula = Formula(found[0], is_displayed=bool(found[2]), place=at)
            return as_formula(self._inner(*found.span(3)), formula), found.end()
        spans, after = self.latex.macro(at, end, self.render)
        if after - at <= _REACH and self._match(_MATH_MACRO, at, end):
            spans = as_formula(spans, Formula(self._source[at:after], place=at))
        return spans, after

    def _emphasis(self, at: int, end: int) -> Rendered | None:
        for pattern, style in _EMPHASIS:
            if found := self._match(pattern, at, end):
                return styled(self._inner(*found.span(1)), style), found.end()
        return None

    def _link(self, at: int, end: int) -> Rendered | None:
        if found := self._match(_LINK, at, end):
            return linked(self._inner(*found.span(1)), web_address(found[2])), found.end()
        if not (found := self._match(_URL, at, end)):
            return None
        written = found[0].rstrip(".,;:!?'*")
        while written[-1] in ")]" and written.count(written[-1]) > written.count("(" if written[-1] == ")" else "["):
            written = written[:-1].rstrip(".,;:!?'*")
        return linked([Span(web_address(written))], web_address(written)), at + len(written)

    def _html(self, at: int, end: int) -> Rendered | None:
        if found := self._match(html.ENTITY, at, end):
            return [Span(html.character(found[0]))], found.end()
        if not (found := self._match(html.TAG, at, end)):
            return None
        name, closing = found["name"].lower(), f"</{found['whole']}>"
        if name not in html.STYLES:
            return ([Span("\n")], found.end()) if name == "br" or self._is_closed(closing) else None
        close = -1 if found["end"] else self._source.find(closing, found.end(), min(end, at + 5 * _REACH))
        if close < 0:
            return None
        spans = styled(self._inner(found.end(), close), html.STYLES[name])
        if name == "a" and (address := _ADDRESS.search(found[0])):
            spans = linked(spans, html.without_html(address[1]))
        return [*spans, Span(" ")] if name.startswith(("h", "title")) else spans, close + len(closing)

    def _is_closed(self, closing: str) -> bool:
        if closing not in self._closed:
            self._closed[closing] = closing in self._source
        return self._closed[closing]

    def _group(self, at: int, end: int) -> Rendered | None:
        r"""The braces of `{\bf x}`, `{BERT}` and `1{,}000` are LaTeX's; those of `{0, 1}` are the author's."""
        close = self.latex.closer(at, end)
        if close is None:
            return None
        content = self._source[at + 1 : min(close, at + _REACH)]
        if content.startswith("\\") or len(content) <= 1 or content.replace("-", "").isalnum():
            return self._inner(at + 1, close), close + 1
        return None

    def _punctuation(self, at: int, end: int) -> Rendered | None:
        before, rest = self._source[max(at - 1, 0) : at], self._source[at : min(at + 3, end)]
        if rest == "---":
            return [Span("—")], at + 3
        if rest.startswith("--"):
            is_flag = not before.strip() and rest[2:].isalpha()
            return None if is_flag else ([Span("–")], at + 2)
        if rest.startswith("``"):
            return [Span("“")], at + 2
        if rest.startswith("''"):
            return [Span("”")], at + 2
        if found := self._match(_CODE, at, end):
            return [Span(found[1], Style.CODE)], found.end()
        if rest.startswith("`") and not before.isalnum() and rest[1:2].isalnum():
            return [Span("‘")], at + 1
        # A tie, as in "Fig.~3" and "BERT~\cite{x}"; not "about ~5" or "3~5".
        if rest.startswith("~") and (before == "." or (before.strip() and rest[1:2] in ("\\", "(", "$"))):
            return [Span("\u00a0")], at + 1
        return None
