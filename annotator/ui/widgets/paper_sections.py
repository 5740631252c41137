"""The section that every paper's page has: where the paper came from."""

from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.ui.widgets.paper_page import Line, Section

# The link that asks to compare the paper's records.
COPIES = "annotator:copies"

_MOST_SIGHTINGS = 50


def origin_sections(paper: Paper) -> list[Section]:
    return [Section(20, "Where it came from", _sightings(paper))]


def _sightings(paper: Paper) -> list[Line]:
    spans = []
    for sighting in paper.sightings[:_MOST_SIGHTINGS]:
        place = f"id {sighting.source_id}" if sighting.source_id else f"entry {sighting.position:,}"
        spans.append(Span(f"{sighting.source}, {place}"))
    if len(paper.sightings) > _MOST_SIGHTINGS:
        spans.append(Span(f"and {len(paper.sightings) - _MOST_SIGHTINGS:,} more"))
    if len({sighting.record for sighting in paper.sightings}) > 1:
        spans.append(Span("Compare these copies, or separate one", link=COPIES))
    return [Line([span], "muted", 2) for span in spans]
