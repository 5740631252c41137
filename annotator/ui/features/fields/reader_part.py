"""Shows in the reader a paper's chosen fields, its reviews, and its other columns, which are folded away."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from annotator.core import paper_values
from annotator.core.fields import values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.markup import Span, Style, render
from annotator.core.papers import Answer, Paper
from annotator.core.wording import count, first_few
from annotator.project import settings
from annotator.ui.features.fields import evidence, places
from annotator.ui.services.services import Services
from annotator.ui.widgets.paper_page import Line, Section
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_FOLD, _CHOOSE = "annotator:fold-columns", "annotator:choose-fields"
_UNFOLDED = "columns_unfolded"
_LONGEST_VALUE, _MOST_NAMED = 600, 3
_BULLET = re.compile(r"^\s*[-*+] ")
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[^\s<>".,;:!?)\]'’”])""", re.IGNORECASE)


class FieldsReaderPart(ReaderPart):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._is_unfolded = bool(settings.get(_UNFOLDED, False))

    def additions(self, paper: Paper) -> Additions:
        overview = self._services.session.overview
        chosen = [(own.name, text) for own in overview.fields.shown if (text := paper_values.text_of(paper, own))]
        sections = [Section(5, "Fields", [_line(name, text, "text") for name, text in chosen])]
        sections += _reviews(paper, overview.fields, overview.round.name)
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
        return [Line(steps, "muted", 2), *(_line(name, text, "muted") for name, text in columns.items())]


def _columns(paper: Paper, fields: Catalogue) -> Iterator[tuple[str, str]]:
    """A column whose source has gone is no field any more, and is shown as text."""
    for column in dict.fromkeys(name for seen in paper.sightings for name in seen.extra):
        field = fields.by_column(column) or FieldDefinition(column, origin=Origin.IMPORTED, columns=(column,))
        if not (field.hidden or field.shown or field.role) and (text := paper_values.text_of(paper, field)):
            yield field.name, text


def _reviews(paper: Paper, fields: Catalogue, this_round: str) -> Iterator[Section]:
    """Your own review of this round is in the panel."""
    settled = [(own.field.title, values.spell_with_label(own.field, own.value)) for own in paper.final_values]
    yield Section(6, "Final values", [_line(name, text, "text") for name, text in settled])
    rounds = list(dict.fromkeys(question.round for question in fields.questions))
    others = [answer for answer in paper.answers if not (answer.yours and answer.round == this_round)]
    others.sort(key=lambda answer: -rounds.index(answer.field.round) if answer.field.round in rounds else 0)
    for (round_, reviewer), answers in groupby(others, key=lambda answer: (answer.round, answer.reviewer)):
        title = f"Review by {reviewer}" + ("" if round_ == this_round else f" in {round_}")
        yield Section(7, title, [line for answer in answers for line in _answer_lines(answer)])


def _answer_lines(answer: Answer) -> list[Line]:
    name = answer.field.name + " (confidential)" * answer.field.confidential
    if answer.absence:
        return [_line(name, f"{values.spell(answer.value)} (does not count: {answer.absence})", "muted")]
    if not answer.field.is_long:
        return [_line(name, values.spell_with_label(answer.field, answer.value), "text")]
    texts = [_BULLET.sub("• ", text) for text in str(answer.value).splitlines() if text.strip()]
    paragraphs = [Line(render(text), space_above=2) for text in texts]
    return [Line([Span(name, Style.BOLD)], space_above=6), *paragraphs]


def _line(name: str, text: str, colour: str) -> Line:
    shown = " ".join(text.split())
    is_cut = len(shown) > _LONGEST_VALUE and not values.web_address(shown)
    spans = (
        [*_linked(shown[:_LONGEST_VALUE].rpartition(" ")[0] or shown[:_LONGEST_VALUE]), Span(" …")]
        if is_cut
        else _linked(shown)
    )
    return Line([Span(f"{name}  ", Style.BOLD), *spans], colour, 2)


def _linked(text: str) -> list[Span]:
    if address := values.web_address(text):
        return [Span(text, link=address)]
    return [Span(part, link=part if at % 2 else "") for at, part in enumerate(_ADDRESS.split(text)) if part]
