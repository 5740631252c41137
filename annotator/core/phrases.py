"""Shortens a line of English so that it ends on a whole phrase."""

import re
from itertools import product

# Where a phrase starts that the words before it can do without, the surest first.
_PARTICIPLES = (
    "comprising|consisting|containing|covering|combining|enabling|featuring|including|leveraging|spanning|using"
)
_BREAKS = (
    re.compile(
        r"[,;:] | [-–—] |—| \((?![^)]*\) [a-z])| (?=(?:that|which|where|when|while|whose|because|so|but|although|if)\b)"
        rf"| (?=(?:{_PARTICIPLES}|[a-z]{{3,}}ed (?:to|for|on|with|by|around))\b)"
    ),
    re.compile(
        r" (?=(?:for|with|without|via|through|across|under|over|in|on|by|from|into|onto|at|to|as|against|within|along"
        r"|between|among|beyond|during|after|before|than)\b)"
    ),
    re.compile(r" (?=(?:of|and|or)\b)"),
)
# A phrase that ends in one of these still waits for something.
_OPEN_END = re.compile(
    r"(?:\b(?:an?|the|of|to|in|on|by|for|and|or|with|that|which|as|from|into|at|is|are|was|were|be|can|could|may|will"
    r"|not|has|have|its|their|our|both|more|less|most|such|each|only|also|rather|than|how|whether|when|where|first"
    rf"|this|these|{_PARTICIPLES}"
    r"|new|novel|large|simple|due|able|[a-z]{3,}(?:ed|ly|ive|ous|ic|able|ible|ient))"
    r"|\b(?:that|which|to)(?: \w+ly)? [\w-]+|\bbetween(?! .* and ).*)\Z"
)


def cut_at_phrase(text: str, limit: int) -> str:
    """At most `limit` characters. A text that was cut before, and ends in "…", loses its broken phrase too.

    "A tool that reads maps of the coast" within 25 is "A tool that reads maps".
    """
    if len(text) <= limit and not text.endswith("…"):
        return text
    text = text.removesuffix("…")
    # A short whole phrase is better than a long broken one, but a name alone says too little.
    surer, weakest = _BREAKS[:2], _BREAKS[2]
    tries = [*product((limit // 2, limit // 5), surer), (limit // 2, weakest), (1, surer[0])]
    for shortest, breaks in tries:
        ends = (found.start() for found in breaks.finditer(text[: limit + 40]))
        if whole := [end for end in ends if shortest <= end <= limit and _is_whole(text[:end], text[end:])]:
            return text[: whole[-1]].rstrip(",;: ")
    head = text[: limit + 1].rpartition(" ")[0] if " " in text[limit // 2 : limit + 1] else text[:limit]
    while " " in head[limit // 4 :] and not _is_whole(head, ""):
        head = head.rpartition(" ")[0]
    return head.rstrip(",;: ")


def _is_whole(head: str, rest: str) -> bool:
    is_halfway = rest.startswith((" to ", ", ")) and re.search(r"\bfrom(?: \S+){1,3}\Z", head)
    return head.count("(") == head.count(")") and not is_halfway and not _OPEN_END.search(head.rstrip(",;: "))
