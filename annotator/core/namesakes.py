"""Tells whether a typed name may be another spelling of somebody's."""

import re
import unicodedata
from collections.abc import Iterable

from annotator.core.ids import fold_name

# In a shorter word, one other letter makes another name, as in Ann and Ana, or Mark and Mary.
_SHORTEST_WITH_A_SLIP = 5


def near_misses(typed: str, names: Iterable[str]) -> list[str]:
    """The names that may be meant. There are none if the typed name is exactly one of them.

    "Ann", "Lee, Ann", "A. Lee", "Ann B. Lee" and "Ann Lea" are all near misses of "Ann Lee".
    """
    names = list(names)
    if any(fold_name(typed) == fold_name(name) for name in names):
        return []
    return [name for name in names if _are_close(_words(typed), _words(name))]


def _words(name: str) -> list[str]:
    letters = (character for character in unicodedata.normalize("NFKD", name) if not unicodedata.combining(character))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def _are_close(one: list[str], other: list[str]) -> bool:
    if not (one and other):
        return False
    if "".join(one) == "".join(other):
        return True
    fewer, more = sorted((one, other), key=len)
    if _is_part_of(fewer, more):
        return True
    differing = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
    if len(one) != len(other) or len(differing) != 1:
        return False
    # "Member A" and "Member B", or "Reviewer 1" and "Reviewer 2", are told apart on purpose.
    is_a_label = any(len(word) < 3 or word[-1].isdigit() for word in differing[0])
    return not is_a_label and len("".join(one)) >= _SHORTEST_WITH_A_SLIP and _is_a_slip(*differing[0])


def _is_part_of(fewer: list[str], more: list[str]) -> bool:
    """Every word is in the other name, in full or as an initial, and at least one in full."""
    in_full = [word for word in fewer if word in more and len(word) > 1]
    left = [word for word in more if word not in in_full]
    rest = [word for word in fewer if word not in in_full]
    return bool(in_full) and all(any(_starts_alike(word, other) for other in left) for word in rest)


def _starts_alike(one: str, other: str) -> bool:
    return not one[-1].isdigit() and not other[-1].isdigit() and (one.startswith(other) or other.startswith(one))


def _is_a_slip(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA  # slow to load

    return OSA.distance(one, other) == 1
