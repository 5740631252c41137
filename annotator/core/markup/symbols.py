"""What LaTeX's macros stand for."""

from functools import cache

from annotator.core.markup.spans import Style


def _each(names: str, style: Style) -> dict[str, Style]:
    return dict.fromkeys(names.split(), style)


# Macros whose one argument is prose, even inside a formula.
TEXT_STYLES = {
    **_each("textbf paragraph section subsection", Style.BOLD),
    **_each("textit emph textsl", Style.ITALIC),
    **_each("texttt", Style.CODE),
    **_each("textsc", Style.SMALL_CAPS),
    **_each("sout", Style.STRIKE),
    **_each("textsuperscript", Style.SUP),
    **_each("textsubscript", Style.SUB),
    **_each("text textrm textsf textnormal textup textmd mbox hbox fbox", Style.NONE),
}
# Macros whose one argument is a formula, set upright.
MATH_STYLES = {
    **_each("mathbf bm boldsymbol pmb bold", Style.BOLD),
    **_each("mathit mathcal mathscr", Style.ITALIC),
    **_each("mathtt", Style.CODE),
    **_each("mathrm mathsf mathfrak operatorname", Style.NONE),
}
# Macros whose one argument is whatever surrounds them, prose or formula.
WRAPPERS = {**_each("underline uline ul", Style.UNDERLINE), **_each("boxed underbrace overbrace", Style.NONE)}
# Macros that style the rest of their group.
DECLARATIONS = {
    **_each("bf bfseries", Style.BOLD),
    **_each("it em sl itshape cal", Style.ITALIC),
    **_each("tt ttfamily", Style.CODE),
    **_each("sc scshape", Style.SMALL_CAPS),
}
ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", ".": "\u0307", '"': "\u0308",
    "u": "\u0306", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328",
    "grave": "\u0300", "acute": "\u0301", "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303",
    "widetilde": "\u0303", "bar": "\u0304", "overline": "\u0305", "breve": "\u0306", "dot": "\u0307",
    "ddot": "\u0308", "check": "\u030c", "vec": "\u20d7", "not": "\u0338",
}  # fmt: skip
# Letters written as macros: the space that ends the name is not a space in the word.
LETTERS = frozenset({"ss", "o", "O", "l", "L", "ae", "AE", "oe", "OE", "aa", "AA", "i", "j"})
# The rest of the double-struck alphabet is outside the range that ordinary fonts cover.
DOUBLE_STRUCK = str.maketrans("CHNPQRZ", "ℂℍℕℙℚℝℤ")

_LAYOUT = (
    "left right middle big Big bigg Bigg bigl bigr Bigl Bigr displaystyle textstyle limits nolimits xspace "
    "noindent rm sf normalfont tiny scriptsize footnotesize small normalsize large Large protect relax ! / - @"
)
_OWN = {
    **dict.fromkeys(_LAYOUT.split(), ""),
    **dict.fromkeys([" ", "\n", "\t", "\r", ";", ":", "\\", "quad", "qquad"], " "),
    **dict.fromkeys(["newline", "linebreak", "titlebreak"], " "),
    **{character: character for character in "%&$#_{}*"},
    ",": "\u202f", "|": "‖", "par": "\n", "item": "\n• ", "ne": "≠", "S": "§", "P": "¶", "sim": "∼",
    "textless": "<", "textgreater": ">", "lt": "<", "gt": ">", "textunderscore": "_", "textbar": "|",
    "epsilon": "ε", "varepsilon": "ε", "degree": "°", "colon": ":", "implies": "⇒", "iff": "⇔",
    "land": "∧", "lor": "∨", "neg": "¬", "slash": "/", "eg": "e.g.", "ie": "i.e.", "etal": "et al.",
    "textdollar": "$", "textpercent": "%", "today": "today",
}  # fmt: skip


def symbol(name: str) -> str | None:
    """The text of a macro that takes no argument: "alpha" is "α". None if it is unknown."""
    return _OWN[name] if name in _OWN else _library().get(name)


@cache
def _library() -> dict[str, str]:
    # Only pylatexenc's tables: its parser cuts text at a bare % and deletes unknown macros.
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    texts = {spec.macroname: spec.simplify_repl for spec in specs}
    return {name: text for name, text in texts.items() if isinstance(text, str) and text and "%" not in text}
