"""Text to the LaTeX inside a BibTeX field, and back."""

import re

from annotator.core.markup import plain, symbols

_SPELLED = {"\\": "textbackslash", "{": "textbraceleft", "}": "textbraceright", "~": "textasciitilde"}
_SPELLED |= {"^": "textasciicircum"}
_SIGNS = {name: sign for sign, name in _SPELLED.items()}
_SPECIAL = re.compile(r"(?P<formula>\$(?=[^\s\d])[^$%#@]{1,300}(?<=[^\s\\])\$(?!\d))|[\\{}~^%&#_$]")
_ACCENT = r"""\\(?:["'`^~=.]|[uvHcdbkr](?![A-Za-z])) ?(?:\{ ?\\?[A-Za-z] ?\}|\\[ij](?![A-Za-z]) ?|[A-Za-z])"""
_LATEX = re.compile(
    rf"(?P<formula>\$[^$]{{1,600}}\$)|(?P<accent>{_ACCENT})|\\(?P<name>[A-Za-z]+)(?:\{{\}}| )?|\\(?P<sign>.)|[{{}}~]",
    re.DOTALL,
)
_BRACE = re.compile(r"\\?[{}]")
_IN_PROSE = re.compile(r"\\[%#]|[%#]|\\(?=\\[%#]|\Z)|\{(?=[%#]\})|(?<=\{[%#])\}")
_IN_UNBALANCED_PROSE = re.compile(f"{_IN_PROSE.pattern}|[{{}}]")
_FROM_PROSE = re.compile(r"\{(\\[%#])\}|\\([%#])|\\(textbraceleft|textbraceright|textbackslash)\{\}")


def encoded(text: str) -> str:
    """A title or a name. Formulas stay formulas, and every other sign stands for itself."""

    def spelled(found: re.Match[str]) -> str:
        if found["formula"] and _is_balanced(found[0]):
            return found[0]
        return "".join(f"\\{_SPELLED[c]}{{}}" if c in _SPELLED else f"\\{c}" if c in "%&#_$" else c for c in found[0])

    return _SPECIAL.sub(spelled, text)


def decoded(value: str) -> str:
    r"""`{BERT} f\"ur $n^2$` gives "BERT für $n^2$"."""

    def meant(found: re.Match[str]) -> str:
        if found["formula"]:
            return found[0]
        if found["accent"]:
            return plain(re.sub(r"\{ ?(\\?[A-Za-z]) ?\}", r"{\1}", found[0]).strip())
        if name := found["name"]:
            if name in symbols.TEXT_STYLES or name in symbols.WRAPPERS or name in symbols.DECLARATIONS or name == "url":
                return ""
            text = _SIGNS.get(name) or symbols.symbol(name)
            spaced = found[0].endswith(" ") and name not in symbols.LETTERS
            return (name if text is None else text) + (" " if spaced else "")
        if sign := found["sign"]:
            return "" if sign in "-/@" else " " if sign in "\\,;" else sign
        return " " if found[0] == "~" else ""

    return _LATEX.sub(meant, value)


def encoded_prose(text: str) -> str:
    """An abstract or a note keeps its own LaTeX. Only what would break the file, or a document, is spelled out."""
    signs = _IN_PROSE if _is_balanced(text) else _IN_UNBALANCED_PROSE
    return signs.sub(lambda found: f"\\{found[0]}" if found[0] in "%#" else _in_prose(found[0]), text)


def _in_prose(sign: str) -> str:
    """An escape that was there already gets braces, so that reading can tell it from one of ours."""
    return f"{{{sign}}}" if len(sign) > 1 else f"\\{_SPELLED[sign]}{{}}"


def decoded_prose(value: str) -> str:
    return _FROM_PROSE.sub(lambda found: found[1] or found[2] or _SIGNS[found[3]], value)


def _is_balanced(text: str) -> bool:
    """BibTeX counts a brace after a backslash, and other programs do not, so both counts must come out."""
    every = unescaped = 0
    for brace in _BRACE.findall(text):
        step = 1 if brace[-1] == "{" else -1
        every, unescaped = every + step, unescaped + step * (len(brace) == 1)
        if not 0 <= min(every, unescaped) <= every < 50:
            return False
    return every == unescaped == 0
