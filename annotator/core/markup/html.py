"""The HTML that databases leave in text. What only looks like a tag, as in `x<y` or `<mask>`, is text."""

import html
import re

from annotator.core.markup.spans import Style

STYLES = {
    **dict.fromkeys(["i", "em", "italic"], Style.ITALIC),
    **dict.fromkeys(["b", "strong", "bold", "h1", "h2", "h3", "h4", "h5", "title"], Style.BOLD),
    **dict.fromkeys(["sub", "inf"], Style.SUB),
    **dict.fromkeys(["code", "tt"], Style.CODE),
    **dict.fromkeys(["sc", "scp"], Style.SMALL_CAPS),
    **dict.fromkeys(["span", "a", "font", "small", "math", "mi", "mo", "mn", "mrow", "msub", "msup"], Style.NONE),
    "u": Style.UNDERLINE,
    "sup": Style.SUP,
}
BLOCKS = ("p", "div", "sec", "ul", "ol", "li", "abstract")
# Crossref writes jats:italic, and publishers mml:mi.
_PREFIX = r"(?:(?:jats|mml|ns\d):)?"
_ATTRIBUTES = r"""(?: [\w:-]{1,30}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}')){0,8} ?"""
ENTITY = re.compile(r"&(?:amp;)?(?:[A-Za-z][A-Za-z0-9]{1,30}|#\d{2,6}|#[xX][0-9A-Fa-f]{2,5});")
TAG = re.compile(
    rf"<(?P<end>/?)(?P<whole>{_PREFIX}(?P<name>{'|'.join([*STYLES, *BLOCKS, 'br'])})){_ATTRIBUTES}/?>", re.I
)


def character(entity: str) -> str:
    """What an entity stands for, also if it was escaped twice; an unknown one stands for itself."""
    once = "&" + entity[5:] if entity.startswith("&amp;") and len(entity) > 5 else entity
    text = html.unescape(once)
    return text if text and (len(text) <= 2 or text == once) and text[1:] != ";" else once


def without_html(text: str) -> str:
    """One line of text, such as a title, with entities as characters and without tags that open and close."""
    if "&" in text:
        text = ENTITY.sub(lambda found: character(found[0]), text)
    if "<" in text:
        closed = {found["name"].lower() for found in TAG.finditer(text) if found["end"]} | {"br"}

        def gone(found: re.Match[str]) -> str:
            name = found["name"].lower()
            return found[0] if name not in closed else "" if name in STYLES else " "

        text = TAG.sub(gone, text)
    return " ".join(text.split())
