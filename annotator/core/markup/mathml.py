"""Gives a formula as MathML, which a browser typesets by itself."""

from functools import lru_cache
from xml.etree import ElementTree

from annotator.core.markup.drawing import BINOMIAL_SIZE, UNKNOWN_MACRO, respelled
from annotator.core.markup.formula_text import formula_text

_ELEMENTS = frozenset({
    "math", "mrow", "mi", "mn", "mo", "ms", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mpadded",
    "mphantom", "menclose", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd",
})  # fmt: skip
# None of these can name an address, or a colour that a dark theme would hide.
_ATTRIBUTES = frozenset({
    "accent", "accentunder", "display", "displaystyle", "fence", "form", "largeop", "linethickness", "lspace", "rspace",
    "mathvariant", "maxsize", "minsize", "movablelimits", "scriptlevel", "stretchy", "width",
})  # fmt: skip


@lru_cache(maxsize=4096)
def as_mathml(source: str, *, is_displayed: bool) -> str | None:
    """None if it cannot be given faithfully. Its `alttext` is the formula on one line."""
    from latex2mathml.converter import convert

    if (latex := respelled(source)) is None:
        return None
    try:
        written = convert(
            latex.replace("{aligned}", "{align*}"), xmlns="", display="block" if is_displayed else "inline"
        )
        root = ElementTree.fromstring(BINOMIAL_SIZE.sub("", written))
    except Exception:  # what it raises on bad LaTeX is of every kind
        return None
    if UNKNOWN_MACRO.search("".join(root.itertext())) or any(own.tag not in _ELEMENTS for own in root.iter()):
        return None
    for element in root.iter():
        element.attrib = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    root.set("alttext", formula_text(source))
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
