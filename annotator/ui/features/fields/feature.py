"""What fields and forms add to the workspace."""

from collections.abc import Callable, Iterator

from annotator.core import paper_values
from annotator.core.papers import Paper
from annotator.core.query.suggestions import ProjectValues
from annotator.ui.features.fields import actions, places
from annotator.ui.features.fields.filters import Filters
from annotator.ui.features.fields.reader_part import FieldsReaderPart
from annotator.ui.features.fields.sections import FormSection, OwnFieldsSection
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry


class FieldsFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._filters = Filters(services)
        self._form, self._own_fields = FormSection(services), OwnFieldsSection(services)
        services.session.overview_changed.connect(self._make_room)

    def actions(self) -> Iterator[Action]:
        yield from actions.filling_actions(self.services, self._form, self._own_fields, self._filters)
        if not self.services.session.overview.made_for:
            yield from actions.organising_actions(self.services)
            yield from actions.settling_actions(self.services)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def fields() -> Screen:
            from annotator.ui.features.fields.defining.fields_screen import FieldsScreen

            return FieldsScreen(self.services)

        def form() -> Screen:
            from annotator.ui.features.fields.defining.form_screen import FormScreen

            return FormScreen(self.services)

        def answers() -> Screen:
            from annotator.ui.features.fields.answers_screen import AnswersScreen

            return AnswersScreen(self.services)

        return {places.FIELDS: fields, places.FORM: form, places.ANSWERS: answers}

    def panel_sections(self) -> list[PanelSection]:
        return [self._form, self._own_fields]

    def reader_parts(self) -> list[ReaderPart]:
        return [FieldsReaderPart(self.services)]

    def sidebar_entries(self) -> Iterator[Entry]:
        yield from places.screen_entries(self.services.session.overview, self.services.navigation.screen_key)
        yield from self._filters.sidebar_entries()

    def chips(self, paper: Paper) -> Iterator[Chip]:
        overview = self.services.session.overview
        if not overview.fields:
            return
        form = overview.fields.form
        if form and (paper.your_rating or any(own.yours and own.field in form for own in paper.answers)):
            is_done = paper_values.is_reviewed(paper, form, asks_rating=overview.round.asks_rating)
            yield Chip(11, "Reviewed", "include", "check") if is_done else Chip(11, "Begun", "maybe", "pencil-simple")
        yield from (Chip(15, text, "grey") for text in paper_values.chosen_texts(paper, overview.fields))

    def filter_values(self) -> ProjectValues:
        return self._filters.suggested

    def is_busy(self) -> bool:
        return self._filters.is_busy

    def unsaved_texts(self) -> list[str]:
        return [*self._form.form.unsaved, *self._own_fields.form.unsaved]

    def start(self) -> None:
        self._make_room()

    def stop(self) -> None:
        self._filters.stop()

    def _make_room(self) -> None:
        self.services.panes.show_form(bool(self.services.session.overview.fields.form))
