"""Shows in the reader a paper's chosen fields, its reviews, and its other columns, which are folded away."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from annotator.core import paper_values
from annotator.core.fields import values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.core.rounds import Round
from annotator.core.wording import count, first_few
from annotator.project import settings
from annotator.ui.features.fields import evidence, places
from annotator.ui.services.services import Services
from annotator.ui.widgets.answer_lines import answer_lines, value_line
from annotator.ui.widgets.paper_page import Line, Section
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_FOLD, _CHOOSE = "annotator:fold-columns", "annotator:choose-fields"
_UNFOLDED = "columns_unfolded"
_MOST_NAMED = 3


class FieldsReaderPart(ReaderPart):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._is_unfolded = bool(settings.get(_UNFOLDED, False))

    def additions(self, paper: Paper) -> Additions:
        overview = self._services.session.overview
        chosen = [(own.name, text) for own in overview.fields.shown if (text := paper_values.text_of(paper, own))]
        sections = [Section(5, "Fields", [value_line(name, text, "text") for name, text in chosen])]
        sections += _reviews(paper, overview.fields, overview.round)
        return Additions(sections=[*sections, Section(15, "Other columns", self._other_columns(paper))])

    def follow_link(self, link: str) -> None:
        if link == _FOLD:
            self._is_unfolded = not self._is_unfolded
            settings.put(_UNFOLDED, self._is_unfolded)
            self.changed.emit()
        elif link == _CHOOSE:
            self._services.navigation.show_screen(places.FIELDS)

    def extend_menu(self, menu: QMenu) -> None:
        services = self._services
        if services.session.overview.fields.form and services.selection.count == 1:
            ask = partial(evidence.ask_question, services)
            menu.addAction("Evidence for an answer…", ask).setEnabled(evidence.has_selection(services))

    def _other_columns(self, paper: Paper) -> list[Line]:
        overview = self._services.session.overview
        columns = dict(_columns(paper, overview.fields))
        if not columns:
            return []
        if not self._is_unfolded:
            names = Span(f"  {first_few(list(columns), _MOST_NAMED)}")
            return [Line([Span(f"Show {count(len(columns), 'column')}", link=_FOLD), names], "muted", 2)]
        steps = [Span("Fold away", link=_FOLD)]
        steps += [] if overview.made_for else [Span(" · "), Span("Choose which to show on rows", link=_CHOOSE)]
        return [Line(steps, "muted", 2), *(value_line(name, text, "muted") for name, text in columns.items())]


def _columns(paper: Paper, fields: Catalogue) -> Iterator[tuple[str, str]]:
    """A column whose source has gone is no field any more, and is shown as text."""
    for column in dict.fromkeys(name for seen in paper.sightings for name in seen.extra):
        field = fields.by_column(column) or FieldDefinition(column, origin=Origin.IMPORTED, columns=(column,))
        if not (field.hidden or field.shown or field.role) and (text := paper_values.text_of(paper, field)):
            yield field.name, text


def _reviews(paper: Paper, fields: Catalogue, current: Round) -> Iterator[Section]:
    """Your own review of this round is in the panel. While the round is in discussion, that shows the others."""
    this_round = current.name
    settled = [(own.field.title, values.spell_with_label(own.field, own.value)) for own in paper.final_values]
    yield Section(6, "Final values", [value_line(name, text, "text") for name, text in settled])
    rounds = list(dict.fromkeys(question.round for question in fields.questions))
    others = [own for own in paper.answers if own.round != this_round or not (own.yours or current.in_discussion)]
    others.sort(key=lambda answer: -rounds.index(answer.field.round) if answer.field.round in rounds else 0)
    for (round_, reviewer), answers in groupby(others, key=lambda answer: (answer.round, answer.reviewer)):
        title = f"Review by {reviewer}" + ("" if round_ == this_round else f" in {round_}")
        yield Section(7, title, [line for answer in answers for line in answer_lines(answer)])
