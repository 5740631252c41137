"""Which words say what a text is about, and which phrases set a group of texts apart."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from annotator.core.words import is_unspaced, words

# Words of grammar, mostly English, and those that any abstract has whatever its subject.
_COMMON = frozenset(
    """a about above achieve achieved achieves achieving across additionally address addresses addressing after
    against aim aims all allow allowing allows almost alone along already also although always among an analyses
    analysis and another any applied apply approach approaches are around art as at au aux available average
    away back based be because becomes been before being best better between beyond both but by call called can
    cannot ce cette challenge challenges challenging code com compared comparing comprehensive conclusion
    conclusions conduct conducted consistently could current dans das de demonstrate demonstrated demonstrates
    der des describe describes despite did die different do does down du due during each effective effectively
    effectiveness either el en enable enables enabling enough entirely especially est et even ever every
    existing experiment experimental experiments extensive far few fewer finally find findings first five
    following for found four framework from fully further furthermore github give given gives had half hard has
    have here high highly how however http https if important improve improved improvement improvements improves
    improving in including instead into introduce introduced introduces investigate is it its itself just key la
    large largely las last later le least les less limited little long los made main make makes many may method
    methods might more moreover most mostly much multiple must nearly need never new next no not nous novel now
    number objective obtain obtained of off often on once one only or other others our out outperform
    outperforming outperforms over overall own paper papers par particular particularly per perform performance
    performed performs possible potential pour present presented presents previous prior problem problems
    propose proposed proposes provide provided provides que qui rather real recent recently related rely remain
    remains report require requires research result resulting results reveal same second set several should show
    showed showing shown shows significant significantly simple since six small so some sometimes specifically
    state still strong studies study substantial substantially such suggest sur task tasks ten than that the
    their them then there thereby therefore these they this those three through thus to too toward towards two
    typically un und under une until up upon us use used uses using usually various very via von was way we well
    were what when where whereas whether which while who whole whose why widely will with within without work
    works worth would year years yet yields""".split()  # noqa: SIM905
)
_WORD_OR_STOP = re.compile(r"[^\W_]+(?:-[^\W_]+)*|[^\w\s]")
_LONGEST_TEXT = 3000


def is_telling(word: str) -> bool:
    return (len(word) > 1 or is_unspaced(word)) and word not in _COMMON and not word.isdigit()


def subject_counts(text: str) -> Counter[str]:
    """Of the telling words, cut to stems, and the pairs of them."""
    stems = Counter(word.removesuffix("s")[:7] for word in words(text) if is_telling(word))
    return stems + Counter(_key(phrase) for phrase in _phrases(text) if " " in phrase)


def names(groups: Sequence[Sequence[str]], most: int) -> list[list[str]]:
    """For each group the phrases that many of its texts dwell on and few others have, the best first."""
    spellings = Counter[str]()
    having, stress = [Counter[str]() for _ in groups], [Counter[str]() for _ in groups]
    everywhere, texts = Counter[str](), sum(map(len, groups))
    for group, own, repeated in zip(groups, having, stress, strict=True):
        for text in group:
            found = list(_phrases(text[:_LONGEST_TEXT]))
            spellings.update(found)
            keys = Counter(map(_key, found))
            own.update(keys.keys())
            repeated.update(key for key, number in keys.items() for _ in range(min(number, 3) - 1))
        everywhere.update(own)
    # In lower case if it is mostly written so, leaving room for titles, which capitalise everything.
    spelled = {_key(p): p for p in sorted(spellings, key=lambda p: (spellings[p] * (1 + 2 * p.islower()), p))}
    named, taken = [], set[str]()
    for group, own, repeated in zip(groups, having, stress, strict=True):
        scores = {}
        for key, number in own.items():
            share, elsewhere = number / len(group), (everywhere[key] - number + 1) / (texts - len(group) + 2)
            # A phrase reads better than one of its words, and one text alone names nothing.
            favour = (1.6 if " " in key else 1) * (1 if number > 1 else 0.01)
            scores[key] = share * math.log(share / elsewhere) * (0.5 + repeated[key] / number) * favour
        chosen: list[str] = []
        for key in heapq.nlargest(20 * most, scores, key=lambda key: (scores[key], key)):
            if len(chosen) < most and (chosen or key not in taken) and not any(_overlap(key, c) for c in chosen):
                chosen.append(key)
        taken.update(chosen[:1])
        named.append([spelled[key] for key in chosen])
    return named


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")


def _phrases(text: str) -> Iterator[str]:
    last = ""
    for word in _WORD_OR_STOP.findall(text):
        if not word.isascii() and is_unspaced(word):
            yield from (word[at : at + 2] for at in range(len(word) - 1))
            word = ""
        elif not is_telling(word.lower()) or word.lower() == "state-of-the-art":
            word = ""
        if word:
            yield from (word, f"{last} {word}") if last else (word,)
        last = word


def _overlap(a: str, b: str) -> bool:
    stems = [{word[:5] for word in re.split("[ -]", key)} for key in (a, b)]
    return not stems[0].isdisjoint(stems[1])
