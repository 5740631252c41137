"""Reads the formulas of a note before Markdown can take their backslashes, stars and underscores for its own."""

import re
from html import escape
from typing import TYPE_CHECKING, Any

from annotator.core.markup import Formula, Span, Style
from annotator.core.markup.formula_text import formula_spans, formula_text
from annotator.core.markup.formulas import needs_typesetting
from annotator.core.markup.prose import is_formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# For the window, the text form of a formula that is to be typeset stands between these two private characters.
START, END = "\U0010fff0", "\U0010fff1"

_LONGEST = 2000  # characters; it keeps the time linear on a note full of unclosed signs
_MOST_LINES = 60
_DOLLARS = re.compile(r"(?<!\\)\$(?:\$(?P<displayed>(?:\\.|[^$\\`])+)\$|(?P<inline>(?:\\.|[^$\\`\n])+))\$", re.DOTALL)
_FORMULA = re.compile(_DOLLARS.pattern + r"|\\\((?P<round>.+?)\\\)|\\\[(?P<square>.+?)\\\]", re.DOTALL)
_MACRO = re.compile(r"(?<!\\)\\[A-Za-z]")
_SCRIPT = re.compile(r"(?<!\\)[_^]")
_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.CODE: "code", Style.SUB: "sub", Style.SUP: "sup"}


def plugin(parser: "MarkdownIt") -> None:
    parser.inline.ruler.before("escape", "formula", _read_inline)
    parser.block.ruler.before("table", "formula", _read_block, {"alt": ["paragraph", "blockquote", "list"]})
    parser.add_render_rule("formula", _render)


def without_marks(note: str) -> str:
    return note.replace(START, "\ufffd").replace(END, "\ufffd")


def as_text(note: str) -> str:
    """Each formula in its text form. It is meant for a few lines, and knows nothing of code."""
    return _FORMULA.sub(lambda found: formula_text(formula.source) if (formula := _accept(found)) else found[0], note)


def without_tags(note: str) -> str:
    """Writes `$a<b$` as `$a< b$`, which is the same formula and cannot be taken for HTML."""
    return _DOLLARS.sub(lambda found: re.sub(r"<(?=\S)", "< ", found[0]) if _accept(found) else found[0], note)


def _accept(found: re.Match[str]) -> Formula | None:
    assert found.lastgroup
    source, following = found[found.lastgroup], found.string[found.end() : found.end() + 1]
    if found.lastgroup == "inline":
        is_price = following.isdigit() and source != source.strip()
        is_accepted = not is_price and is_formula(source, following)
    else:
        # \[ is also how Markdown escapes a bracket, as it does in each quotation of "[12]".
        is_accepted = found.lastgroup == "displayed" or bool(_MACRO.search(source) or _SCRIPT.search(source))
    return (
        Formula(source.strip(), found.lastgroup in ("displayed", "square")) if is_accepted and source.strip() else None
    )


def _read_inline(state: "StateInline", silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, min(state.posMax, state.pos + _LONGEST))
    if found is None or (formula := _accept(found)) is None:
        return False
    if not silent:
        state.push("formula", "", 0).meta = {"formula": formula}
    state.pos = found.end()
    return True


def _read_block(state: "StateBlock", first: int, end: int, silent: bool) -> bool:
    """A displayed formula on lines of its own, any of which might look like a list item or a heading."""
    if state.is_code_block(first) or not state.src.startswith(("$$", "\\["), state.bMarks[first] + state.tShift[first]):
        return False
    text = ""
    for line in range(first, min(end, first + _MOST_LINES)):
        text += state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        if len(text) > _LONGEST or state.isEmpty(line):
            return False
        if found := _FORMULA.match(text):
            break
        text += "\n"
    if not found or found.end() < len(text) or (formula := _accept(found)) is None:
        return False
    if not silent:
        state.push("paragraph_open", "p", 1).attrs = {"align": "center"}
        state.push("formula", "", 0).meta = {"formula": formula}
        state.push("paragraph_close", "p", -1)
        state.line = line + 1
    return True


def _render(renderer: object, tokens: "list[Token]", index: int, options: object, env: dict[str, Any]) -> str:
    formula: Formula = tokens[index].meta["formula"]
    html = "".join(map(_span_as_html, formula_spans(formula.source)))
    if "formulas" in env and (formula.is_displayed or needs_typesetting(formula.source)):
        env["formulas"].append(formula)
        return START + html + END
    return html


def _span_as_html(span: Span) -> str:
    html = escape(without_marks(span.text))
    for style, tag in _TAGS.items():
        if style in span.style:
            html = f"<{tag}>{html}</{tag}>"
    return html
