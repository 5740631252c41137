"""The screen where reviewers are added, given papers and followed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton

from annotator.core.changes import Changed
from annotator.core.purposes import Purpose
from annotator.core.wording import count
from annotator.project.reviewing.reviewers import Reviewer
from annotator.ui.features.reviewing.team.details import ask_details
from annotator.ui.features.reviewing.team.identity import ask_to_stand_in
from annotator.ui.features.reviewing.team.planning import plan_reviews
from annotator.ui.services.namesakes import ask_about_newcomers
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import (
    ElidedLabel,
    Field,
    button,
    column,
    empty,
    frame,
    label,
    progress_bar,
    row,
    show_progress,
    tab_as_laid_out,
)
from annotator.ui.widgets.screen import Screen, centred

_INTRODUCTION = "Add the people who will rate, then give each paper to some of them. Each gets a queue of their own."
_ABOUT_MEMBERS = "Members vote, and take turns at presenting. Edit corrects a name, or merges two that are one person."
_ABOUT_BIDS = (
    "Whoever gets papers before any are assigned is asked for bids. "
    "A bid is a wish. Nobody gets a paper that they wrote, or have a conflict of interest with. "
    "Noting the authors gives members a conflict of interest with their own papers, so that they see no review of them."
)
_COLUMNS = {
    "reviewers": "A table with name, and optionally email, capacity and keywords; or JSON Lines with a profile",
    "bids": "A table with paper, reviewer and bid, or the bids from HotCRP, EasyChair or CMT",
    "conflicts": "A table with paper and reviewer, or bids that mark conflicts of interest",
}
_TO_TAKE_PART = "To rate papers yourself too, choose “Take part” beside your name."
_MOST_PER_PAPER = 8


class TeamScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, dialogs = services.session, services.dialogs
        self._services = services
        self._session = session
        self._project = session.project
        self._dialogs = dialogs
        self._shown: object = None
        self._per_paper = session.overview.round.per_paper or 2
        self.name = Field("Name of a new reviewer", "A name or Name <address>, or several with commas between")
        self.name.returnPressed.connect(self._add)
        self._people = QGridLayout()
        self._people.setSpacing(8)
        self._people.setColumnStretch(0, 1)
        self._choices = Choices(services.theme)
        self._choices.picked.connect(self._pick)
        self._assign = button("Assign…", self._plan, "primary", name="Plan")
        self._afresh = QCheckBox("Plan again what is neither rated nor assigned by hand")
        self._afresh.setAccessibleName("Plan afresh")
        self.lacking = label(role="warning", wrap=True)
        self.outlook = label(role="muted", wrap=True)
        reviewers, bids = self._project.reviewers, self._project.stances
        adding = row(
            self.name,
            button("Add", self._add, name="Add reviewers"),
            self._import_button("Import…", "reviewers", reviewers.import_file),
        )
        files = row(
            self._import_button("Import bids…", "bids", bids.import_bids),
            self._import_button("Import conflicts of interest…", "conflicts", bids.import_conflicts),
            button("Note the authors", partial(self._session.edit, bids.note_authors)),
            None,
        )
        about_bids = frame(column(label(_ABOUT_BIDS, "muted", wrap=True), files, margins=16), "card")
        self._bidding = frame(column(8, label("Bids and conflicts of interest", "subtitle"), about_bids))
        assigning = row(label("People for each paper"), 4, self._choices, None, self._assign)
        card = frame(column(assigning, self.lacking, self.outlook, self._afresh, margins=16), "card")
        self._assigning = frame(column(8, label("Assign papers", "subtitle"), card))
        self._introduction = label(role="muted", wrap=True)
        self._page = page = column(
            self._introduction,
            frame(column(self._people, 4, adding, margins=16), "card"),
            self._assigning,
            self._bidding,
            None,
        )
        send = button("Send…", partial(services.actions.run, "send-each"), name="Send to reviewers")
        receive = button("Receive…", partial(services.actions.run, "receive"))
        self._send = send
        self._server = button("Server…", partial(services.actions.run, "server"), name="Invite to the server")
        self.lay_out("Reviewers", [self._server, send, receive], centred(page, "Reviewers", 820))
        session.overview_changed.connect(self._show)

    def open(self) -> None:
        self._show()
        self.name.setFocus()

    def _import_button(self, title: str, what: str, read: Callable[[Path], Changed]) -> QPushButton:
        def import_file(path: Path) -> None:
            self._session.edit(partial(read, path))

        ask_file = partial(self._dialogs.files.ask_file, f"Import {what}", "", import_file)
        widget = button(title, ask_file, name=f"Import {what}")
        widget.setToolTip(_COLUMNS[what])
        return widget

    def _show(self) -> None:
        if not self.isVisible():
            return
        overview = self._session.overview
        is_a_group = overview.purpose is Purpose.GROUP
        self.title.setText("Reviewers" if overview.purpose is Purpose.READING else overview.purpose.words.people)
        self._introduction.setText(_ABOUT_MEMBERS if is_a_group else _INTRODUCTION)
        self._bidding.setVisible(overview.purpose in (Purpose.COMMITTEE, Purpose.READING))
        for only_for_reviews in (self._assigning, self._send):
            only_for_reviews.setVisible(not is_a_group)
        self._server.setVisible(overview.has_server)
        bids = self._project.stances.bidders() if overview.purpose is Purpose.COMMITTEE else {}
        if (shown := (overview.reviewers, overview.purpose, bids)) != self._shown:
            self._shown = shown
            empty(self._people)
            for line, reviewer in enumerate(overview.people):
                self._add_line(line, reviewer, "" if is_a_group else _progress(reviewer, bids.get(reviewer.name, 0)))
        available = sum(reviewer.assignable for reviewer in overview.reviewers)
        given = sum(reviewer.assigned for reviewer in overview.reviewers)
        most = min(max(available, 3), _MOST_PER_PAPER)
        self._per_paper = min(self._per_paper, most)
        person = overview.purpose.words.person if overview.purpose.has_reviewers else "reviewer"
        self._choices.offer([Choice(n, str(n), f"{count(n, person)} for each paper") for n in range(1, most + 1)])
        self._choices.setFixedWidth(44 * most)
        self._choices.show_value(self._per_paper)
        self._assign.setEnabled(bool(available and overview.totals.in_round))
        self._afresh.setVisible(bool(given))
        self.lacking.setText(
            f"Not assigned to anyone: {count(overview.totals.lacking, 'review')}. Add people or assign again."
        )
        self.lacking.setVisible(bool(overview.totals.lacking))
        outlook = _outlook(overview.totals.in_round, available, self._per_paper, given, person)
        self.outlook.setText(outlook if overview.you.assignable else f"{outlook} {_TO_TAKE_PART}")
        tab_as_laid_out(self._page)

    def _add_line(self, line: int, reviewer: Reviewer, progress: str) -> None:
        name, reviewers = reviewer.name, self._project.reviewers
        roles = ", ".join(
            role
            for role, has in (
                ("you", reviewer.is_you),
                (self._session.overview.purpose.words.leader, reviewer.is_chair),
                ("removed", reviewer.retired),
                ("has expertise", reviewer.has_profile),
                (f"at most {reviewer.capacity}", reviewer.capacity is not None),
            )
            if has
        )
        self._people.addWidget(frame(row(ElidedLabel(name, "strong"), ElidedLabel(roles, "muted"), None)), line, 0)
        if reviewer.assigned:
            bar = progress_bar(f"Progress of {name}", 80)
            show_progress(bar, reviewer.done, reviewer.assigned)
            self._people.addWidget(bar, line, 1)
        self._people.addWidget(label(progress, "muted"), line, 2, Qt.AlignmentFlag.AlignRight)
        switch = partial(ask_to_stand_in, self._services, name)
        open_queue = button("Work as", switch, "link", name=f"Work as {name}")
        open_queue.setToolTip("For when they use this computer: what you do is then saved in their name")
        edit = button(
            "Edit…", partial(ask_details, self._session, self._dialogs, reviewer), "link", name=f"Edit {name}"
        )
        edit.setToolTip("Name, email, capacity and expertise")
        links = [open_queue, edit]
        if reviewer.assignable or not (reviewer.retired or reviewer.is_you or reviewer.is_chair):
            retire = partial(self._session.edit, partial(reviewers.retire, name))
            links.append(button("Remove", retire, "link", name=f"Retire {name}"))
            links[-1].setToolTip(
                "Take back their unrated papers. Their work stays, and adding the name brings them back."
            )
        if not reviewer.assignable:
            add = partial(self._session.edit, partial(reviewers.add, name))
            links.append(button("Take part" if reviewer.is_you else "Add", add, "link", name=f"Give papers to {name}"))
            links[-1].setToolTip("Count them in")
        for place, link in enumerate(links, 3):
            self._people.addWidget(link, line, place)

    def _add(self) -> None:
        def add(people: list[str]) -> None:
            self._session.edit(lambda: self._project.reviewers.add(*people), lambda _: self.name.setText(""))

        ask_about_newcomers(self._dialogs, self.name.text(), self._session.overview.names, add)

    def _pick(self, per_paper: int | None) -> None:
        self._per_paper = per_paper or self._per_paper
        self._show()

    def _plan(self) -> None:
        self._assign.setFocus()  # or the next single key would be typed into a name
        plan_reviews(self._services, self._per_paper, afresh=self._afresh.isVisible() and self._afresh.isChecked())


def _progress(reviewer: Reviewer, bids: int) -> str:
    if reviewer.assigned:
        return f"{reviewer.done:,} of {reviewer.assigned:,} done"
    if reviewer.rated:
        return f"{reviewer.rated:,} rated"
    if bids:
        return f"bid on {bids:,}"
    return "no papers yet" if reviewer.assignable else "gets no papers"


def _outlook(papers: int, available: int, per_paper: int, given: int, person: str) -> str:
    if not available:
        return "Add somebody above to start."
    if not papers:
        return "There are no papers yet. Import some, then come back."
    reviews = papers * min(per_paper, available)
    low, spare = divmod(reviews, available)
    each = f"{low:,} or {low + 1:,}" if spare else f"{low:,}"
    short = (
        f" With {count(available, person)}, a paper cannot have more than {available}." if per_paper > available else ""
    )
    plan = f"{count(papers, 'paper')} make {count(reviews, 'review')}: {each} for each {person}, capacities allowing."
    if given:
        plan = f"{count(given, 'review')} assigned so far, and none will move. Papers with fewer than {per_paper} "
        plan += f"get more, from the {person}s who have least."
    return f"{plan}{short} To assign by hand, select papers in the list and press A."
