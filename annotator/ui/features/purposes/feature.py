"""What a project's purpose adds to the workspace: the way to start one, its menu, and its steps."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.purposes import Purpose
from annotator.ui.features.purposes.steps import next_step, steps_of
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, purpose_section

STEPS = "steps"

_START = SidebarSection(90, "Start", may_fold=False)
_ICONS = {Purpose.GROUP: "chats", Purpose.REVIEW: "funnel", Purpose.COMMITTEE: "users-three"}
_MENUS = {
    Purpose.READING: {},
    Purpose.GROUP: {"Group": "Gro&up"},
    Purpose.REVIEW: {"Review": "&Review"},
    Purpose.COMMITTEE: {"Review": "&Committee"},
}


class PurposesFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.session.overview_changed.connect(self._follow_purpose)

    def actions(self) -> Iterator[Action]:
        services = self.services
        if services.session.overview.made_for:
            return
        for purpose in Purpose:
            title = f"Start a {purpose.words.title.lower()}" if purpose in _ICONS else "Go back to reading and notes"
            start, is_other = partial(self._start, purpose), partial(self._is_other_than, purpose)
            yield Action(f"start-{purpose}", title, "File/3/Use this project for", start, enabled=is_other, hides=True)
        show, has_steps = partial(services.navigation.show_screen, STEPS), partial(self._is_other_than, Purpose.READING)
        yield Action("steps", "Steps", "Go/2", show, enabled=has_steps, hides=True)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def steps() -> Screen:
            from annotator.ui.features.purposes.screen import StepsScreen

            return StepsScreen(self.services)

        return {STEPS: steps}

    def sidebar_entries(self) -> Iterator[Entry]:
        overview = self.services.session.overview
        if overview.made_for:
            return
        if steps := steps_of(overview):
            place = f"{next_step(steps) + 1} of {len(steps)}" if overview.counted else ""
            yield Entry(purpose_section(overview.purpose), "Steps", STEPS, "clipboard-text", aside=place)
        elif not self.services.project.read_only:
            for purpose, icon in _ICONS.items():
                yield Entry(_START, purpose.words.title, f"start {purpose}", icon, action=f"start-{purpose}")

    def start(self) -> None:
        self._follow_purpose()

    def _is_other_than(self, purpose: Purpose) -> bool:
        return self.services.session.overview.purpose is not purpose

    def _start(self, purpose: Purpose) -> None:
        session, navigation = self.services.session, self.services.navigation
        show = navigation.back_to_list if purpose is Purpose.READING else partial(navigation.show_screen, STEPS)
        session.save_typing()
        session.edit(partial(session.project.purposes.start, purpose), lambda _: show())

    def _follow_purpose(self) -> None:
        services, overview = self.services, self.services.session.overview
        is_reviewer = overview.made_for and overview.purpose is not Purpose.GROUP
        services.actions.show_purpose_menu(_MENUS[Purpose.REVIEW if is_reviewer else overview.purpose])
        if overview.purpose is Purpose.READING and services.navigation.screen_key == STEPS:  # starting it was undone
            services.navigation.back_to_list()
