"""Links from a note to a paper: `[[ID|label]]`, or `[[ID]]`."""

import re

LINK = re.compile(r"\[\[(p[a-z2-7]{12})(?:\|([^\[\]\n]*))?\]\]")
# How the window addresses a paper. Nothing else but http and https is ever made a link.
PAPER = "annotator:paper/"
_LONGEST_LABEL = 50


def name_of(heading: str) -> str:
    """The name that a heading starts with, as in "EVA: a tool that reads", or else all of it."""
    name, colon, _ = heading.partition(": ")
    return name if colon and name.count(" ") < 3 else heading


def link_to(id_: str, heading: str) -> str:
    """Labelled by the name that the heading starts with, or else by its first words."""
    label = " ".join(re.sub(r"[\[\]|]", " ", name_of(heading)).split())
    if len(label) > _LONGEST_LABEL:
        label = label[:_LONGEST_LABEL].rsplit(" ", 1)[0] + "…"
    return f"[[{id_}|{label}]]"


def linked_ids(note: str) -> set[str]:
    return {found[1] for found in LINK.finditer(note)}


def without_links(note: str) -> str:
    return LINK.sub(lambda found: found[2] or found[1], note)
