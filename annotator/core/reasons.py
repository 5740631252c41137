"""Reasons for exclusion, with which the comment on a rating may start."""

from collections import Counter
from collections.abc import Sequence

from annotator.core.ids import fold_name

_LONGEST = 80


def shared_reason(comments: Sequence[str], listed: Sequence[str]) -> str:
    """The commonest of the `listed` reasons that the comments start with; of several, the first in the list.

    Failing that, it is a comment that most of those who wrote one have in common. Two people's own words are no
    reason, and neither are one person's among several or where reasons are listed. Nor is anything longer than a line.
    """
    given = Counter(reason for comment in comments if (reason := listed_reason(comment, listed)))
    if given:
        return min(given, key=lambda reason: (-given[reason], listed.index(reason)))
    written = [comment for comment in sorted(comments) if 0 < len(comment) <= _LONGEST and "\n" not in comment]
    alike = Counter(map(fold_name, written))
    is_common = {
        text: times >= (2 if listed else min(2, len(comments))) and 2 * times > len(written)
        for text, times in alike.items()
    }
    return next((comment for comment in written if is_common[fold_name(comment)]), "")


def listed_reason(comment: str, listed: Sequence[str]) -> str:
    """A comment may go on after the reason, as in "Wrong population: mice"."""
    text = fold_name(comment)
    fitting = [
        reason
        for reason in listed
        if text.startswith(start := fold_name(reason)) and not text[len(start) : len(start) + 1].isalnum()
    ]
    return max(fitting, key=len, default="")


def with_reason(comment: str, reason: str, listed: Sequence[str]) -> str:
    """Puts a reason, or none, in place of the one that the comment starts with. The reviewer's own words stay.

    "Wrong population: mice" with "Off topic" is "Off topic: mice".
    """
    old = listed_reason(comment, listed)
    if old and (comment == old or comment.startswith((f"{old}: ", f"{old}\n"))):
        comment = comment[len(old) + 1 :].strip()
    return ": ".join(filter(None, (reason, comment)))
