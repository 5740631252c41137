"""Makes the selected words of the abstract or a PDF the evidence for an answer."""

from dataclasses import replace
from functools import partial

from annotator.core.fields.definitions import FieldDefinition
from annotator.core.notes.highlights import Highlight
from annotator.ui.services.passage import SELECT_FIRST
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line


def has_selection(services: Services) -> bool:
    return bool(services.passage.selected())


def ask_question(services: Services) -> None:
    if not has_selection(services):
        services.notices.show_status(SELECT_FIRST)
        return
    paper, highlight = services.selection.require_current().number, _selected(services)
    form = services.session.overview.fields.form
    lines = [Line(own.name, partial(_link, services, paper, highlight, own), own.section) for own in form]
    services.dialogs.pick("Evidence", "It is the evidence for which question", lines)


def _selected(services: Services) -> Highlight:
    """The highlight that the selection lies within, or else a new one."""
    piece = services.passage.current()
    for highlight in services.project.highlights.yours(services.selection.require_current().number):
        place = piece.place_of(highlight.passage)
        if place and place[0] <= piece.start and piece.end <= place[1]:
            return highlight
    return Highlight(services.passage.selected()[0])


def _link(services: Services, paper: int, highlight: Highlight, question: FieldDefinition) -> None:
    services.passage.deselect()
    linked = replace(highlight, questions=(*highlight.questions, question.title))
    services.session.edit(partial(services.project.highlights.add, paper, linked))
