"""Draws a formula with ziamath. That is slow, and has no bound on its time, so call it in a process of its own."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

_SIZE = 100  # the units of the picture to one em
_LONGEST_SOURCE = 2000
_WIDEST, _TALLEST = 80, 30  # ems
_LARGEST_PICTURE = 600_000  # bytes
_SHAPES = frozenset({"svg", "g", "path", "rect", "line", "ellipse"})
_GEOMETRY = frozenset({
    "xmlns", "viewBox", "d", "x", "y", "x1", "x2", "y1", "y2", "cx", "cy", "rx", "ry", "width", "height", "transform",
    "stroke-width",
})  # fmt: skip
# Macros that define macros could expand without end, and a coloured box would hide what is in it.
_REFUSED = re.compile(
    r"\\(?:[egx]?def|let|(?:re)?new(?:command|environment)|DeclareMathOperator|f?colorbox)(?![A-Za-z])"
)
_RESPELLINGS = (
    (re.compile(r"\\(?:(?:text)?color|label|tag\*?)\{[^{}]*\}|\\(?:ensuremath|nonumber|notag|xspace)(?![A-Za-z])"), ""),
    (re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}"), ""),
    (re.compile(r"(?<=\\begin\{)(?:align|eqnarray|gather(?:ed)?)\*?(?=\})"), "aligned"),
    (re.compile(r"(?<=\\end\{)(?:align|eqnarray|gather(?:ed)?)\*?(?=\})"), "aligned"),
    (re.compile(r"\\bm(?![A-Za-z])"), r"\\boldsymbol"),
    (re.compile(r"\\binom(?=\{)"), r"\\binom "),  # ziamath's own rewriting of it is wrong where braces nest
    (re.compile(r"(?<!\\)%"), r"\\%"),  # in an abstract it is a percent sign, and starts no comment
    (re.compile(r"\s+"), " "),
)
# As operators, ∇ and ∂ would stand apart from their subscripts.
_SIGN_AS_LETTER = re.compile(r"<mo>(&#x0220[27];)</mo>")
# The brackets of a binomial come in one size, which is twice too tall within a line.
BINOMIAL_SIZE = re.compile(r' minsize="2.047em" maxsize="2.047em"(?=>&#x0002[89];)')
UNKNOWN_MACRO = re.compile(r"\\[A-Za-z]")


@dataclass(frozen=True, slots=True)
class Drawing:
    """Black outlines as SVG. Its measures are in ems, and `ascent` and `descent` are taken from the baseline."""

    svg: bytes
    width: float
    ascent: float
    descent: float


def respelled(source: str) -> str | None:
    """In the LaTeX that can be made into MathML. None if it is too long, or could do harm."""
    if len(source) > _LONGEST_SOURCE or _REFUSED.search(source):
        return None
    for pattern, spelling in _RESPELLINGS:
        source = pattern.sub(spelling, source)
    return source


def draw(source: str, *, is_displayed: bool) -> Drawing | None:
    """None if it cannot be drawn faithfully, or would be too large."""
    from ziamath.config import config
    from ziamath.tex import tex2mml
    from ziamath.zmath import Math

    if (latex := respelled(source)) is None:
        return None
    config.svg2 = False  # Qt cannot draw the symbols of SVG 2
    config.precision = 1
    try:
        mathml = _SIGN_AS_LETTER.sub(r'<mi mathvariant="normal">\1</mi>', tex2mml(latex, inline=not is_displayed))
        formula = Math(BINOMIAL_SIZE.sub("", mathml), size=_SIZE, margin=_SIZE / 20)
        text = "".join(formula.mathml.itertext())
        lacks_letters = any(character.isalnum() and not formula.font.glyphindex(character) for character in text)
        if lacks_letters or UNKNOWN_MACRO.search(text):
            return None
        picture = formula.svgxml()
    except Exception:  # what ziamath raises on bad LaTeX is of every kind
        return None
    _, top, width, height = (float(number) / _SIZE for number in picture.attrib["viewBox"].split())
    if not (0 < width <= _WIDEST and 0 < height <= _TALLEST and _keep_only_shapes(picture)):
        return None
    svg = ElementTree.tostring(picture)
    return Drawing(svg, width, -top, height + top) if len(svg) <= _LARGEST_PICTURE else None


def _keep_only_shapes(picture: ElementTree.Element) -> bool:
    """Leaves no attribute that could name a file. Returns False if the picture holds more than shapes."""
    for element in picture.iter():
        if element.tag not in _SHAPES:
            return False
        is_stroked = element.get("stroke", "none") != "none"
        is_hollow = element.get("fill") == "none"
        element.attrib = {name: value for name, value in element.items() if name in _GEOMETRY}
        if is_stroked:
            element.set("stroke", "black")
        if is_hollow:
            element.set("fill", "none")
    return True
