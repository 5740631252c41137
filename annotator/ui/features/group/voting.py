"""Adds members, lets one vote in the window, and counts the ballots that come back."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.project.library.inputs import Input, gathered, pasted
from annotator.ui.features.group.places import VOTES
from annotator.ui.features.group.scopes import to_vote_scope
from annotator.ui.services.namesakes import ask_about_newcomers, ask_who_is_meant
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import TextBox, button, label

_HEADER = "id,reviewer,rating"


def vote_here(services: Services) -> None:
    """Lists the term's papers that you have yet to vote on.

    Version 0.1.0 left a voter in the shortlist's round. Once that term is past, they are led out of it first.
    """
    session, overview = services.session, services.session.overview

    def show() -> None:
        services.navigation.show_scope(to_vote_scope(services.project.voting.left_to_vote_on()))

    ordinary = [round_ for round_ in overview.rounds if not round_.is_shortlist]
    if ordinary and any(term.name == overview.round.name for term in overview.terms[:-1]):
        session.use_round(ordinary[-1].name, show)
    else:
        session.writer.after_edits("list the papers to vote on", show)


def ask_members(services: Services) -> None:
    def add(people: list[str]) -> None:
        services.session.edit(partial(services.project.reviewers.add, *people))

    def ask_who(typed: str) -> None:
        ask_about_newcomers(services.dialogs, typed, services.session.overview.names, add)

    hint = "Names, divided by commas. The ballot offers them, and the tally shows who has not voted."
    services.dialogs.ask("Add members", "", "Add", ask_who, hint)


def ask_returned_ballots(services: Services) -> None:
    dialogs, text = services.dialogs, TextBox("Pasted votes", _HEADER, 8)
    if _HEADER in QApplication.clipboard().text():
        text.setText(QApplication.clipboard().text())

    def count_files(paths: Sequence[Path]) -> None:
        try:
            _count(services, gathered(paths))
        except AnnotatorError as error:
            services.notices.warn(str(error))

    def count_text() -> None:
        _count(services, [pasted(text.text())])

    ask_files = partial(dialogs.files.ask_files, "Returned ballots", "Votes (*.csv *.txt *.xlsx *.zip)", count_files)
    hint = label(
        "Paste the text that members sent, or choose their files. Each member counts once.", "muted", wrap=True
    )
    choose = button("Choose files…", dialogs.closing(ask_files))
    dialogs.form("Count returned ballots", [hint, text], "Count", count_text, text, [choose])


def _count(services: Services, inputs: Sequence[Input]) -> None:
    """Ballots are short, so they are read here for their names."""
    session, voting = services.session, services.project.voting

    def count(meant: Mapping[str, str]) -> None:
        session.edit(partial(voting.import_ballots, inputs, meant), show_tally)

    def show_tally(changed: Changed) -> None:
        services.navigation.show_screen(VOTES)
        if not (changed or changed.remarks):
            services.notices.tell("Those votes were counted already, so nothing changed.")

    services.notices.dismiss()
    ask_who_is_meant(services.dialogs, voting.voters_in(inputs), session.overview.names, count)
