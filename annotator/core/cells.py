"""What every export says of a paper in the same words."""

from collections.abc import Sequence

from annotator.core.ids import start_of
from annotator.core.markup import plain
from annotator.core.papers import Paper
from annotator.core.spellings import parse_year

Cell = str | int | float | None
# Where an import of our own export keeps the name of the listing that a paper first came from.
LISTING_COLUMN = "listed in"


def joined(values: Sequence[str]) -> str:
    if len(values) == 1:  # as for most papers of an export
        return values[0]
    return "; ".join(dict.fromkeys(filter(None, values)))


def notes(paper: Paper) -> str:
    if not paper.notes:
        return ""
    if len(paper.notes) == 1:
        return paper.notes[0].text
    return "\n\n".join(f"{note.reviewer}: {note.text}" for note in paper.notes)


def mean(paper: Paper) -> float | None:
    return None if paper.mean is None else round(paper.mean, 4)


def short_id(paper: Paper) -> str:
    """What people call it, which is the same in every copy."""
    return paper.short_id or start_of(paper.id)


def own_columns(paper: Paper) -> dict[str, str]:
    """The columns of the user's files that hold no field."""
    names = dict.fromkeys(name for sighting in paper.sightings for name in sighting.extra)
    return {name: joined([sighting.extra.get(name, "") for sighting in paper.sightings]) for name in names}


def listing(paper: Paper) -> str:
    """The name of the listing that a paper without a venue came from, such as "Bird Papers 2026"."""
    names = (seen.source_heading or seen.extra.get(LISTING_COLUMN, "") for seen in paper.sightings)
    return "" if paper.fields.venue else next(filter(None, names), "")


def venue(paper: Paper) -> str:
    """Its own as plain text, or else its listing."""
    return plain(paper.fields.venue) or listing(paper)


def year(paper: Paper) -> int | None:
    """Its own, or else the one in its listing's name."""
    return paper.fields.year or parse_year(listing(paper))
