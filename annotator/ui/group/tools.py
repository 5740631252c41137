"""The actions of a reading group."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.library.inputs import Input, gathered, pasted
from annotator.ui.actions import Action
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import TextBox, button, label
from annotator.ui.parts.picker import Line, Picker
from annotator.ui.sidebar import entries, scopes

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_AGENDAS = {".ics": "Calendar", ".pdf": "Agenda as PDF", ".html": "Agenda as HTML", ".md": "Agenda as Markdown"}


class GroupTools:
    def __init__(self, workspace: "Workspace") -> None:
        self._w = workspace
        self._session, self._project = workspace.session, workspace.session.project

    def actions(self) -> list[Action]:
        w, shortlists = self._w, self._project.shortlists

        def paper() -> bool:
            return w.has_paper

        def is_discussed() -> bool:
            return w.table.current is not None and w.table.current.discussed

        def toggle_discussed() -> None:
            w.gestures.apply(partial(shortlists.mark_discussed, discussed=not is_discussed()))

        def on_shortlist(id_: str, title: str, run: Callable[[], object]) -> Action:
            return Action(id_, title, "Group/2", run, (), lambda: self._session.overview.shortlist is not None)

        return [
            Action(
                "nominate",
                "Nominate for the shortlist",
                "Group/1",
                partial(w.gestures.apply, shortlists.nominate),
                ("Shift+S",),
                paper,
            ),
            Action(
                "withdraw",
                "Take off the shortlist",
                "Group/1",
                partial(w.gestures.apply, shortlists.withdraw),
                (),
                paper,
            ),
            Action(
                "discussed", "Discussed by the group", "Group/1", toggle_discussed, ("Shift+D",), paper, is_discussed
            ),
            Action("shortlist", "Start a new shortlist", "Group/1", partial(self._session.edit, shortlists.start)),
            on_shortlist("vote", "Vote here", self.vote),
            on_shortlist("members", "Add members…", self.ask_members),
            on_shortlist("ballot", "Save a ballot…", self.ask_ballot),
            on_shortlist("ballots", "Count returned ballots…", self.ask_votes),
            Action("go-votes", "Votes: tally and pick a programme", "Group/3", partial(w.show_page, entries.VOTES)),
            Action("go-meetings", "Meetings: schedule and minutes", "Group/3", partial(w.show_page, entries.MEETINGS)),
            Action("agenda", "Export the agenda or calendar…", "Group/3", self.ask_agenda),
        ]

    def vote(self) -> None:
        if shortlist := self._session.overview.shortlist:
            left = self._session.overview.round.name
            self._session.use_round(shortlist[0])
            self._w.show_scope(scopes.QUEUE)
            if left != (entered := self._session.overview.round.name):

                def go_back() -> None:
                    self._w.notice.hide()
                    self._session.use_round(left)

                text = f"You are voting in {entered}. Your ratings in {left} are kept: see Review > Switch round."
                self._w.notice.tell(text, [(f"Back to {left}", go_back)])

    def ask_members(self) -> None:
        def add(names: str) -> None:
            self._session.edit(partial(self._project.reviewers.add, *filter(str.strip, names.split(","))))

        hint = "Names, divided by commas. The ballot offers them, and the tally shows who has not voted."
        self._w.sheets.ask("Add members", "", "Add", add, hint)

    def ask_ballot(self) -> None:
        said = "Send it to the members: it opens in any browser, offline."
        self._save(
            "Ballot", ".html", self._project.voting.save_ballot, lambda n: f"a ballot of {count(n, 'paper')}", said
        )

    def ask_votes(self) -> None:
        text, sheets = TextBox("Pasted votes", "id,reviewer,rating", 8), self._w.sheets
        if "id,reviewer,rating" in QApplication.clipboard().text():
            text.setText(QApplication.clipboard().text())

        def take(paths: Sequence[Path]) -> None:
            self.count_votes(partial(gathered, paths))

        def take_text() -> None:
            typed = text.text()
            self.count_votes(lambda: [pasted(typed)])

        choose = partial(
            file_dialogs.ask_files, self._w.window(), "Returned ballots", "Votes (*.csv *.txt)", take, several=True
        )
        hint = label(
            "Paste the text that members sent, or choose their files. Each member counts once.", "muted", wrap=True
        )
        sheets.form(
            "Count returned ballots",
            [hint, text],
            "Count",
            take_text,
            text,
            [button("Choose files…", sheets.closing(choose))],
        )

    def count_votes(self, inputs: Callable[[], Sequence[Input]]) -> None:
        self._w.notice.hide()
        self._session.edit(
            lambda: self._project.voting.import_ballots(inputs()), lambda _: self._w.show_page(entries.VOTES)
        )

    def ask_agenda(self) -> None:
        from annotator.ui.group.printing import to_pdf

        self._w.save_typing()
        save = partial(self._project.meetings.save, print_html=to_pdf)
        lines = [
            Line(title, partial(self._save, title.split()[0], suffix, save, partial(count, noun="meeting")), suffix)
            for suffix, title in _AGENDAS.items()
        ]
        Picker(self._w.sheets, "Export the meetings", "Which form", lines)

    def _save(
        self, kind: str, suffix: str, save: Callable[[Path], int], what: Callable[[int], str], more: str = ""
    ) -> None:
        def chosen(path: Path) -> None:
            self._session.writer.finish()
            try:  # on this thread, since Qt sets a PDF's type; it is quick, and only reads the project
                self._w.transfers.wrote(f"Wrote {what(save(path))} to {path}. {more}".strip(), path)
            except AnnotatorError as error:
                self._w.notice.warn(str(error))

        name = f"{self._project.path.stem} {kind.lower()}{suffix}"
        file_dialogs.ask_new_file(self._w.window(), f"Save the {kind.lower()}", name, kind, suffix, chosen)
