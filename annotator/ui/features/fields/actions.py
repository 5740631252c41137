"""The actions of filtering, filling in, setting up fields and forms, and settling answers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from annotator.ui.features.fields import evidence, places
from annotator.ui.features.fields.extraction import ask_extraction
from annotator.ui.features.fields.filters import Filters
from annotator.ui.features.fields.finishing import finish_review
from annotator.ui.features.fields.sections import FormSection, OwnFieldsSection
from annotator.ui.services.actions import Action
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services

if TYPE_CHECKING:
    from annotator.ui.features.fields.answers_screen import AnswersScreen

_MOST_REVIEWERS = 9


def filling_actions(services: Services, form: FormSection, own: OwnFieldsSection, filters: Filters) -> Iterator[Action]:
    """Each is out of the menus until the project has something for it."""
    session, navigation = services.session, services.navigation

    def has_form() -> bool:
        return navigation.is_on_paper() and bool(session.overview.fields.form)

    def has_own_fields() -> bool:
        return navigation.is_on_paper() and bool(session.overview.fields.own)

    def fill_in() -> None:
        (form if has_form() else own).begin()

    hiding = partial(Action, hides=True)
    writing = partial(hiding, place="Paper/4", writes_in=Pane.PANEL)
    title = "Fill in the form, or else your fields"
    yield writing(
        "fill-in", title, run=fill_in, keys=("F",), enabled=lambda: has_form() or has_own_fields(), list_menu_order=65
    )
    yield writing("own-fields", "Fill in your fields", run=own.begin, enabled=lambda: has_form() and has_own_fields())
    finish, keys = partial(finish_review, services, form), ("Ctrl+Return", "Ctrl+Enter")
    yield hiding("finish-review", "Finish the review and go on", "Paper/1", finish, keys, has_form)
    ask = partial(evidence.ask_question, services)
    title = "Make the selection evidence for an answer…"
    yield hiding(
        "evidence", title, "Paper/4/Highlight", ask, ("Shift+E",), lambda: has_form() and navigation.is_on_one_paper()
    )
    yield hiding(
        "filter", "Filter by a field…", "Edit/3", filters.ask_field, ("Shift+F",), lambda: bool(filters.filterable)
    )


def organising_actions(services: Services) -> Iterator[Action]:
    """A reviewer's copy has none of these."""
    session, show = services.session, services.navigation.show_screen

    def add_field() -> None:
        from annotator.ui.features.fields.defining.field_sheet import ask_field

        ask_field(services)

    def import_reviews(path: Path) -> None:
        session.edit(partial(services.project.reviews.import_file, path))

    def has_reviews() -> bool:
        return session.overview.has_reviews

    ask_file = partial(services.dialogs.files.ask_file, "Reviews", "Tables (*.csv *.tsv *.txt *.xlsx)", import_reviews)
    yield Action("add-field", "Add a field of your own…", "Edit/4", add_field)
    yield Action(f"go-{places.FIELDS}", "Fields and imported columns", "Edit/4", partial(show, places.FIELDS))
    yield Action(f"go-{places.FORM}", "Set up the review form", "Review/1", partial(show, places.FORM))
    yield Action("extraction", "Start a data extraction…", "Review/1", partial(ask_extraction, services), order=1)
    yield Action(f"go-{places.ANSWERS}", "Compare and settle answers", "Review/4", partial(show, places.ANSWERS))
    yield Action("import-reviews", "Import reviews from a table…", "File/2", ask_file, enabled=has_reviews, hides=True)


def settling_actions(services: Services) -> Iterator[Action]:
    navigation = services.navigation

    def screen() -> "AnswersScreen":
        return cast("AnswersScreen", navigation.screen)

    def shows_answers() -> bool:
        return navigation.screen_key == places.ANSWERS and screen().has_rows

    def take(place: int) -> None:
        screen().take_answer(place)

    action = partial(Action, place="Paper/answers", enabled=shows_answers, hides=True, screen=places.ANSWERS)
    for at in range(1, _MOST_REVIEWERS + 1):
        title, series = f"Answers: take that of reviewer {at}", "Take that answer"
        yield action(
            f"take-answer-{at}",
            title,
            run=partial(take, at - 1),
            keys=(str(at),),
            series=series,
            place="Paper/answers/Take an answer",
        )
    yield action("other-final", "Answers: give another value…", run=lambda: screen().ask_value(), keys=("E",))
    yield action("clear-final", "Answers: clear the final value", run=lambda: screen().settle(None), keys=("0",))
    yield action("next-compared", "Answers: next paper", run=lambda: screen().step_paper(1), keys=("N",))
    yield action("previous-compared", "Answers: previous paper", run=lambda: screen().step_paper(-1), keys=("P",))
