"""A search without an index, for short texts: each word that is typed must start a word of the text."""

import re
from functools import lru_cache

from annotator.core.query.spellings import spellings
from annotator.core.query.tree import Text
from annotator.core.words import HYPHENS, words


class WordStarts:
    """As in a query, words find each other whether they are written solid, with a hyphen or with a space."""

    def __init__(self, typed: str) -> None:
        self._words = words(typed)
        # Hyphens are kept, since they allow more words to be joined than spaces do.
        steps = spellings(Text(" ".join("-".join(words(run)) for run in typed.split())))
        self._solid_forms = [step for step in steps if step.end - step.start > 1]

    def are_in(self, text: str) -> bool:
        if not self._words:
            return True
        spaced = " " + " ".join(words(text))
        solid = [step for step in self._solid_forms if f" {step.words[0]}" in spaced]
        return all(
            f" {word}" in spaced
            or any(step.start <= number < step.end for step in solid)
            or (word in spaced.replace(" ", "") and _in_parts(word).search(text) is not None)
            for number, word in enumerate(self._words)
        )


@lru_cache(maxsize=64)
def _in_parts(word: str) -> re.Pattern[str]:
    forms = (
        (f"[{HYPHENS}] ?" if step.needs_hyphens else rf"(?:[{HYPHENS}] ?|\s)").join(map(re.escape, step.words))
        for step in spellings(Text(word), begun=True)
    )
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(forms) or re.escape(word)})", re.IGNORECASE)
