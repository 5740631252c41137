"""What every export says of a paper in the same words."""

from collections.abc import Sequence

from annotator.core.papers import Paper

Cell = str | int | float | None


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


def own_columns(paper: Paper) -> dict[str, str]:
    """The columns of the user's files that hold no field."""
    names = dict.fromkeys(name for sighting in paper.sightings for name in sighting.extra)
    return {name: joined([sighting.extra.get(name, "") for sighting in paper.sightings]) for name in names}
