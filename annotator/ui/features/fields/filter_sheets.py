"""The sheets that ask for one of a field's choices or for a range, and put that into the search."""

from functools import partial

from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.query import Text, field_terms
from annotator.core.query.filtering import Filtered, take_apart
from annotator.core.wording import quoted
from annotator.project.fields.filters import Facet
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, button, label, row
from annotator.ui.widgets.picker import Line

_MOST_LISTED = 2000


def toggle_choice(services: Services, field: FieldDefinition, value: str) -> None:
    filtered = _present(services, field)
    others = [own for own in filtered.chosen if folded(own) != folded(value)]
    _narrow(services, filtered.with_values(others if len(others) < len(filtered.chosen) else [*others, value]))


def ask_choice(services: Services, field: FieldDefinition) -> None:
    facet = _facet(services, _present(services, field))
    lines = [Line(value, partial(toggle_choice, services, field, value), f"{n:,}") for value, n in facet.counts]
    rarer = f" (the commonest {_MOST_LISTED:,}; search for {field.key}: to find others)" * (facet.size > _MOST_LISTED)
    services.dialogs.pick(field.title, field.title + rarer, lines)


def ask_range(services: Services, field: FieldDefinition) -> None:
    filtered = _present(services, field)
    extent = _facet(services, filtered).extent or ("", "")
    low, high = Field("From", extent[0]), Field("To", extent[1])
    for box, end in zip((low, high), filtered.range, strict=True):
        box.setText(end)

    def narrow() -> None:
        ends = ["".join(box.text().split()) for box in (low, high)]
        if unread := next((end for end in ends if end and field_terms.read(field, Text(f">={end}")) is None), ""):
            raise AnnotatorError(
                f"{quoted(unread)} is not like {extent[1] or 'its values'}; correct it, or leave it empty."
            )
        _narrow(services, filtered.with_range(*ends))

    clear = button("No filter", services.dialogs.closing(partial(_narrow, services, filtered.with_range("", ""))))
    hint = label("Both ends are included, and either may be left empty.", "muted", wrap=True)
    services.dialogs.form(
        field.title, [row(label("From"), low, label("to"), high), hint], "Filter", narrow, low, [clear]
    )


def _present(services: Services, field: FieldDefinition) -> Filtered:
    return take_apart(services.listing.finished_search(), field, services.session.overview.fields)


def _facet(services: Services, filtered: Filtered) -> Facet:
    papers = services.listing.finder_for(" ".join(filtered.rest))()
    return services.project.filters.facet(filtered.field.id, papers, most=_MOST_LISTED)


def _narrow(services: Services, search: str) -> None:
    services.navigation.back_to_list()
    services.listing.narrow(search)
    services.panes.reveal(Pane.LIST)
