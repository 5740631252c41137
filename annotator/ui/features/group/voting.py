"""Adds members, lets one vote in the window, and counts the ballots that come back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from annotator.core.names import typed_people
from annotator.project.library.inputs import Input, gathered, pasted
from annotator.ui.features.group.places import VOTES
from annotator.ui.services import scopes
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import TextBox, button, label

_HEADER = "id,reviewer,rating"


def vote_here(services: Services) -> None:
    """Switches to the shortlist's round, and offers the way back."""
    session, left = services.session, services.session.overview.round.name

    def go_back() -> None:
        services.notices.dismiss()
        session.use_round(left)

    def show_queue() -> None:
        services.navigation.show_scope(scopes.QUEUE)
        if (entered := session.overview.round.name) != left:
            text = f"You are voting in {entered}. Your ratings in {left} are kept: see Review > Switch round."
            services.notices.tell(text, [(f"Back to {left}", go_back)])

    if shortlist := session.overview.shortlist:
        session.use_round(shortlist.name, show_queue)


def ask_members(services: Services) -> None:
    def add(typed: str) -> None:
        services.session.edit(partial(services.project.reviewers.add, *typed_people(typed)))

    hint = "Names, divided by commas. The ballot offers them, and the tally shows who has not voted."
    services.dialogs.ask("Add members", "", "Add", add, hint)


def ask_returned_ballots(services: Services) -> None:
    dialogs, text = services.dialogs, TextBox("Pasted votes", _HEADER, 8)
    if _HEADER in QApplication.clipboard().text():
        text.setText(QApplication.clipboard().text())

    def count_files(paths: Sequence[Path]) -> None:
        _count(services, partial(gathered, paths))

    def count_text() -> None:
        typed = text.text()
        _count(services, lambda: [pasted(typed)])

    ask_files = partial(dialogs.files.ask_files, "Returned ballots", "Votes (*.csv *.txt *.xlsx *.zip)", count_files)
    hint = label(
        "Paste the text that members sent, or choose their files. Each member counts once.", "muted", wrap=True
    )
    choose = button("Choose files…", dialogs.closing(ask_files))
    dialogs.form("Count returned ballots", [hint, text], "Count", count_text, text, [choose])


def _count(services: Services, gather: Callable[[], Sequence[Input]]) -> None:
    services.notices.dismiss()
    services.session.edit(
        lambda: services.project.voting.import_ballots(gather()), lambda _: services.navigation.show_screen(VOTES)
    )
