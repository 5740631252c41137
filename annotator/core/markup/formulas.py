"""Tells the formulas that text can carry from those that have to be typeset."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annotator.core.markup.spans import Formula, Span

_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_SCRIPT = rf"(?:{_GROUP}|\\[A-Za-z]+(?:{_GROUP})?|[^\s{{\\])"
_STACKING_MACROS = (
    "[cdt]?frac [dt]?binom choose over atop begin sqrt sum prod coprod i+nt oint big(?:cup|cap|oplus|otimes|vee|wedge) "
    "overline (?:over|under)(?:brace|set) overrightarrow x(?:right|left)arrow stackrel substack boxed "
    "(?:wide)?(?:hat|tilde) bar vec d?dot mathfrak"
)
_BEYOND_TEXT = re.compile(
    rf"\\(?:{'|'.join(_STACKING_MACROS.split())})(?![A-Za-z])"
    r"|\\mathbb\s*\{?[^CHNPQRZ{\s]"  # the text has no other double-struck letters
    rf"|_{_SCRIPT}\s*\^|\^{_SCRIPT}\s*_"  # one script above another
    r"|[_^]\{[^{}]*(?<!\\)[_^]"  # a script of a script
)


def needs_typesetting(source: str) -> bool:
    r"""True of `\frac{a}{b}` and `x_i^2`, and false of `2.5\times` and `x^2`."""
    return _BEYOND_TEXT.search(source) is not None


def as_formula(spans: Sequence[Span], formula: Formula) -> list[Span]:
    """Marks the spans as the text form of a formula, if it has to be typeset."""
    if not needs_typesetting(formula.source) or any("\n" in span.text for span in spans):
        return list(spans)
    return [replace(span, formula=formula) for span in spans]
