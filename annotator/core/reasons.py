"""Reasons for exclusion, with which the comment on a rating may start."""

from collections import Counter
from collections.abc import Sequence

from annotator.core.ids import fold_name
from annotator.core.rounds import Round

NO_REASON = "No reason given"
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


def reason_to_follow(comments: Sequence[str], round_: Round) -> str:
    """The reason that an exclusion takes from the comments against a paper. In a full-text stage they must agree."""
    if not round_.full_text:
        return shared_reason(comments, round_.reasons)
    given = distinct_reasons(comments, round_)
    return given[0] if len(given) == 1 else ""


def distinct_reasons(comments: Sequence[str], round_: Round) -> list[str]:
    """The different reasons that the comments against a paper state in a full-text stage."""
    stated = (stated_reason(text, round_.reasons, in_own_words=round_.scale.three_way) for text in sorted(comments))
    return list({fold_name(reason): reason for reason in stated if reason}.values())


def stated_reason(text: str, listed: Sequence[str], *, in_own_words: bool = True) -> str:
    """The listed reason that a text starts with. Failing that, `in_own_words` takes its first line up to a colon.

    Both "Wrong population" and "Wrong population: mice" give "Wrong population".
    """
    own_words = text.strip().partition("\n")[0].partition(": ")[0].strip() if in_own_words else ""
    return listed_reason(text, listed) or own_words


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
