"""The screens of fields and forms, and which of them the sidebar shows."""

from collections.abc import Iterator

from annotator.ui.services.overview import Overview
from annotator.ui.workspace.sidebar.entries import LIBRARY, Entry, purpose_section

FIELDS = "fields"
FORM = "form"
ANSWERS = "answers"


def screen_entries(overview: Overview, screen_key: str) -> Iterator[Entry]:
    """Those of a round that has a form, and the one that is open."""
    section = purpose_section(overview.purpose) if overview.purpose.has_reviewers else LIBRARY
    has_form, later = bool(overview.fields.form) and not overview.made_for, 60 * (section is LIBRARY)
    for entry, is_needed in (
        (Entry(LIBRARY, "Fields", FIELDS, "columns", order=76), False),
        (Entry(section, "Form", FORM, "list-dashes", order=15 + later), has_form),
        (Entry(section, "Answers", ANSWERS, "git-diff", order=min(45 + later, 77)), has_form and overview.is_team),
    ):
        if is_needed or entry.key == screen_key:
            yield entry
