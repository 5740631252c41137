"""Draws a heading from an abstract that is not in English, where only its punctuation can be relied on."""

import re
from collections.abc import Sequence

from annotator.core.headings.cues import listed
from annotator.core.headings.scoring import LONGEST, USUAL_LENGTH
from annotator.core.headings.sentences import Sentence
from annotator.core.words import is_unspaced

_ENGLISH = listed("the The of and to with that we We this This is are for by")
_OTHER = listed(
    "der die das und für mit wir Wir le la les des du et nous une el los las del que y di il che het een en de"
)
_CHINESE_OFFER = re.compile(
    r"(?:本文|我们|本研究|该文)(?:提出|构建|设计|介绍|研究|探讨)了?([^，,；;]{8,50})(?:[，,；;]|\Z)"
)
_PAUSE = re.compile(r"[,;:] | \(|[，；：]|(?<![ -~])[,;]")


def is_foreign(text: str) -> bool:
    opening = text[:300]
    if " the " in opening and " of " in opening:
        return False
    tokens = set(opening.split())
    english = len(_ENGLISH & tokens)
    return len(_OTHER & tokens) > english or (not english and not opening.isascii() and _is_mostly_unlatin(opening))


def _is_mostly_unlatin(text: str) -> bool:
    return len(text.encode("ascii", "ignore")) < 0.9 * len(text)


def foreign_heading(sentences: Sequence[Sentence]) -> str:
    """The first sentence, up to a pause if it is long. Chinese has a cue for what the authors offer."""
    first = " ".join(sentences[0].tokens)
    if "”" not in first:
        first = first.removeprefix("“") or first
    # A character of Chinese or Japanese is twice as wide as a letter.
    width = 2 if is_unspaced(first) else 1
    for sentence in sentences if width == 2 else ():
        if offer := _CHINESE_OFFER.search(sentence.text):
            return offer[1]
    if len(first) * width <= LONGEST:
        return first
    pauses = [pause.start() for pause in _PAUSE.finditer(first) if USUAL_LENGTH / 2 <= pause.start() * width < LONGEST]
    if pauses:
        return first[: pauses[-1]] + "…"
    head = first[: USUAL_LENGTH // width]
    if " " in head[len(head) // 2 :]:
        head = head.rpartition(" ")[0]
        # Short words are those of grammar, which wait for another.
        while " " in head[len(head) // 2 :] and len(head.rpartition(" ")[2]) < 5 and head[-1].islower():
            head = head.rpartition(" ")[0]
    return head.rstrip(",;: ") + "…"
