"""The actions that lead to possible duplicates, and that answer them."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from annotator.project.library.duplicates import Question
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services

if TYPE_CHECKING:
    from annotator.ui.features.library.duplicates.screen import DuplicatesScreen

DUPLICATES = "duplicates"


def duplicate_actions(services: Services) -> Iterator[Action]:
    navigation = services.navigation

    def shows_pair() -> bool:
        return navigation.screen_key == DUPLICATES and _screen(services).has_rows

    compare = partial(show_copies, services)
    yield Action("copies", "Compare this paper’s copies…", "Paper/6", compare, ("C",), navigation.is_on_paper)
    yield Action("duplicates", "Duplicates", "Go/4", partial(show_duplicates, services), ("D",))
    for id_, title, run, key in (
        ("same", "Duplicates: same paper", lambda: _screen(services).answer(same=True), "Y"),
        ("different", "Duplicates: different papers", lambda: _screen(services).answer(same=False), "N"),
        ("skip-pair", "Duplicates: skip the pair", lambda: _screen(services).step(1), "S"),
    ):
        yield Action(id_, title, "Paper/pair", run, (key,), shows_pair, hides=True, screen=DUPLICATES)
    yield Action(
        "same-study",
        "Duplicates: different reports of the same study",
        "Paper/pair",
        lambda: _screen(services).answer_same_study(),
        ("R",),
        lambda: shows_pair() and _screen(services).offers_studies,
        hides=True,
        screen=DUPLICATES,
    )


def show_duplicates(services: Services, pair: Question | None = None) -> None:
    services.navigation.show_screen(DUPLICATES)
    if pair is not None:
        _screen(services).go_to(pair)


def show_copies(services: Services) -> None:
    from annotator.ui.features.library.duplicates.copies import CopiesSheet

    if (paper := services.selection.current) is not None:
        services.session.save_typing()
        CopiesSheet(services.session, services.dialogs, services.theme, paper)


def _screen(services: Services) -> "DuplicatesScreen":
    """Call it only while the duplicates are in front."""
    return cast("DuplicatesScreen", services.navigation.screen)
