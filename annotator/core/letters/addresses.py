"""Finds mail addresses in cells, and the field that has those of the authors."""

import re
from collections.abc import Iterable, Sequence

from annotator.core import paper_values
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.papers import Paper

_ADDRESS = re.compile(
    r"(?<![\w.%+'=?!#$&*^~-])'?(\w[\w%+'=-]{0,63}(?:\.[\w%+'=-]{1,64}){0,9}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,9})"
)
# Whoever wrote "Bcc: …" into a cell named no author.
_HEADER = re.compile(r"\b(?:b?cc|from|reply-to|sender|subject) *:.*", re.IGNORECASE)
# Submission systems also list the committee's addresses with a paper, as in HotCRP's "pc_conflicts".
_OF_OTHERS = re.compile(
    r"conflict|review|referee|chair|editor|committee|shepherd|member|assign|nominat|suggest|oppos|"
    r"(?<![a-z])(?:pc|spc|ac|coi)(?![a-z])"
)
_LIKELIEST_FIRST = tuple(map(re.compile, ("correspond|contact", "author|submitter|presenter|speaker", "mail")))


def addresses_in(text: str) -> list[str]:
    """`Ann <a@x.org>; b@y.org` has two. Each is given once, however it is spelled."""
    found = _ADDRESS.findall(_HEADER.sub("", text)) if "@" in text else []
    return distinct(found)


def distinct(addresses: Iterable[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for address in addresses:
        firsts.setdefault(address.casefold(), address)
    return list(firsts.values())


def guess_field(fields: Iterable[FieldDefinition], papers: Sequence[Paper]) -> FieldDefinition | None:
    """Of the fields that have addresses for most papers, the one whose name says best that they are the authors'."""
    candidates = []
    for field in fields:
        name = field.name.casefold()
        if _OF_OTHERS.search(name):
            continue
        texts = [text for paper in papers if (text := paper_values.text_of(paper, field))]
        addressed = sum(bool(addresses_in(text)) for text in texts)
        place = next((at for at, sign in enumerate(_LIKELIEST_FIRST) if sign.search(name)), len(_LIKELIEST_FIRST))
        if addressed and (place < len(_LIKELIEST_FIRST) or 2 * addressed > len(texts)):
            candidates.append(((2 * addressed < len(papers), place, -addressed), field))
    return min(candidates, key=lambda candidate: candidate[0])[1] if candidates else None
