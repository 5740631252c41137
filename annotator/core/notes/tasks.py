"""The checkboxes of a note: list items that start with `[ ]` or `[x]`."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

# In the window a checkbox is a link to this, followed by the number of its line from 0.
TASK = "annotator:task/"
OPEN, DONE = "☐", "☑"

_BOX = re.compile(r"\[([ xX])\](?=\s|\Z)")
_ITEM = re.compile(r"^[ \t>]*[-*+] +" + _BOX.pattern, re.MULTILINE)
_LINE_BREAK = re.compile(r"(\r\n?|\n)")


def toggled(note: str, line: int) -> str:
    """The note with the first box on that line ticked or cleared, and nothing else changed."""
    parts = _LINE_BREAK.split(note)
    if 2 * line < len(parts):
        parts[2 * line] = _BOX.sub(lambda box: "[x]" if box[1] == " " else "[ ]", parts[2 * line], count=1)
    return "".join(parts)


def with_boxes(note: str) -> str:
    return _ITEM.sub(_sign, note)


def plugin(parser: "MarkdownIt") -> None:
    parser.core.ruler.after("block", "tasks", _mark_tasks)
    parser.add_render_rule("task", lambda _, tokens, index, *rest: tokens[index].content)


def _sign(box: re.Match[str]) -> str:
    return OPEN if box[1] == " " else DONE


def _mark_tasks(state: "StateCore") -> None:
    """The parser's own task lists are form controls, which Qt cannot show, and do not say which line they are on."""
    from markdown_it.token import Token

    tokens: list[Token] = []
    for token in state.tokens:
        is_item = [before.type for before in tokens[-2:]] == ["list_item_open", "paragraph_open"]
        if is_item and token.map and (box := _BOX.match(token.content)):
            sign = f'<a href="{TASK}{token.map[0]}">{_sign(box)}</a>' if state.env.get("task_links") else _sign(box)
            tokens.append(Token("task", "", 0, content=f"{sign} "))
            token.content = token.content[box.end() :].lstrip(" \t")
        tokens.append(token)
    state.tokens = tokens
