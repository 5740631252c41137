"""Markdown to HTML that loads nothing, and plain text to Markdown that stays text."""

import re
from functools import cache
from typing import TYPE_CHECKING

from annotator.core.markup import Formula
from annotator.core.notes import formulas, tasks
from annotator.core.notes.links import LINK, PAPER, without_links

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# What CommonMark or Obsidian would read as markup: anywhere, and at the start of a line.
_SIGNS = re.compile(r"[\\`*_\[\]<>#$|~^]|&(?=#?\w+;)|%(?=%)|=(?==)")
_LINE_START = re.compile(r"^[ \t]*(\d*)((?<=\d)[.)]|(?<!\d)[-+=])?", re.MULTILINE)


def to_html(note: str, *, paper_links: bool = True) -> str:
    """Raw HTML stays text, an image is no more than a link, and only web addresses and papers are links."""
    return str(_parser().render(note, {"paper_links": paper_links}))


def to_window_html(note: str) -> tuple[str, list[Formula]]:
    """Like `to_html`, but each checkbox is a link, and the formulas that are returned stand between their marks."""
    found: list[Formula] = []
    html = _parser().render(formulas.without_marks(note), {"paper_links": True, "task_links": True, "formulas": found})
    return str(html), found


def glimpse(note: str) -> str:
    """Its start on one line, without the commonest markup."""
    text = tasks.with_boxes(formulas.as_text(without_links(note[:400])))
    return " ".join(re.sub(r"^[ \t]*(?:[#>]+|[-*+] )|\*+|`|\\(?=\W)", "", text, flags=re.MULTILINE).split())


def escaped(text: str) -> str:
    return _LINE_START.sub(lambda m: m[1] + (f"\\{m[2]}" if m[2] else ""), _SIGNS.sub(r"\\\g<0>", text))


def quotation(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in escaped(text.strip()).splitlines())


def defused(note: str) -> str:
    """A note's Markdown for another program, which would obey raw HTML and fetch images."""
    note = formulas.without_tags(note)
    return re.sub(r"(?<!\\)\\*+(?:<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)|!(?=\[))", _escape_sign, note)


def _escape_sign(found: re.Match[str]) -> str:
    return found[0] if len(found[0]) % 2 == 0 else "\\" + found[0]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("http://", "https://"))

    parser = Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
    parser.use(formulas.plugin).use(tasks.plugin)
    parser.inline.ruler.before("link", "paper", _paper_link)
    return parser


def _paper_link(state: "StateInline", silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent and state.env["paper_links"]:
        state.push("link_open", "a", 1).attrs = {"href": PAPER + found[1]}
        state.push("text", "", 0).content = found[2] or found[1]
        state.push("link_close", "a", -1)
    elif not silent:
        state.push("text", "", 0).content = found[2] or found[1]
    state.pos = found.end()
    return True
