"""Says where papers are shown with their short numbers."""

from annotator.core.purposes import Purpose
from annotator.ui.services.overview import Overview


def shows_numbers(overview: Overview) -> bool:
    """Whoever only reads and takes notes has nobody to say one to."""
    return overview.purpose is not Purpose.READING or overview.round.in_discussion
