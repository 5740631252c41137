"""What learning adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from annotator.ui.features.learning import meaning, places
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.features.learning.prediction import Prediction
from annotator.ui.features.learning.similar import SimilarPapers
from annotator.ui.features.learning.suggestions import SuggestionsSection
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import label
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry


class LearningFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._assistant = assistant = Assistant(services.session)
        self.prediction = Prediction(services, assistant)
        self.similar = SimilarPapers(services, assistant)
        self._suggestions = SuggestionsSection(services, assistant)
        self._progress = label(role="muted")
        self._progress.hide()
        assistant.progressed.connect(self._show_progress)
        assistant.topics_changed.connect(services.navigation.places_changed)

    def actions(self) -> Iterator[Action]:
        services, show = self.services, self.services.navigation.show_screen
        yield from self.prediction.create_actions()
        yield from self.similar.create_actions()
        yield from self._suggestions.create_actions()
        yield Action("stopping", "When to stop", "Go/2/Order of my queue", partial(show, places.STOPPING))
        yield Action("topics", "Topic map", "Go/4", partial(show, places.TOPICS))
        search = partial(meaning.ask_description, services, self._assistant)
        yield Action("meaning", "Search by meaning…", "Edit/3", search, ("Ctrl+Shift+F",))
        set_up = partial(meaning.ask_model, services, self._assistant)
        yield Action("model", "Set up search by meaning…", "Edit/3", set_up)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def stopping() -> Screen:
            from annotator.ui.features.learning.stopping_screen import StoppingScreen

            return StoppingScreen(self.services)

        def topics() -> Screen:
            from annotator.ui.features.learning.topics_screen import TopicsScreen

            return TopicsScreen(self.services, self._assistant)

        return {places.STOPPING: stopping, places.TOPICS: topics}

    def panel_sections(self) -> list[PanelSection]:
        return [self._suggestions]

    def reader_parts(self) -> list[ReaderPart]:
        return [self.similar]

    def status_items(self) -> list[StatusItem]:
        return [StatusItem(30, self._progress)]

    def fill_queue_menu(self, menu: QMenu) -> None:
        self.prediction.fill_queue_menu(menu)

    def sidebar_entries(self) -> Iterator[Entry]:
        return places.sidebar_entries(self.services, self._assistant.topics)

    def start(self) -> None:
        self._assistant.start_over()

    def is_busy(self) -> bool:
        return self._assistant.busy or self.prediction.busy

    def stop(self) -> None:
        self._assistant.stop()
        self.prediction.stop()

    def _show_progress(self, stage: str, done: float) -> None:
        self._progress.setText(f"{stage}… {done:.0%}")
        self._progress.setVisible(bool(stage))
