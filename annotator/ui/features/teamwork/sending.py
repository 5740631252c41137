"""Sends each reviewer their page, workbook or file, and whole copies to others."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton

from annotator.core.handouts import Medium
from annotator.core.wording import count
from annotator.project import jobs, settings
from annotator.project.teamwork.exchange import SUFFIX, Sent
from annotator.ui.features.teamwork.receiving import receive
from annotator.ui.services.overview import Overview
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import (
    Field,
    button,
    column,
    label,
    row,
    scrolling_if_long,
    without_mnemonics,
)

# By how the files' names end.
_MEDIA: dict[str, tuple[str, str]] = {
    "": ("What each got last time", "Whoever has had nothing yet gets a page."),
    Medium.PAGE: ("A page for their browser", "Nothing to install. It gives a small file to send back."),
    Medium.WORKBOOK: ("A workbook", "For Excel or another spreadsheet. They fill it in and send it back."),
    Medium.PROJECT: ("A file for Annotator", "For those who have the program."),
}
_SAVED_HERE = "Your work is saved in this file as you go."
_GOES_BY_ITSELF = "Your work is saved as you go, also offline, and reaches the {leader} by itself."
_ON_THE_SERVER = "Those who are invited to the server need no file, and are not ticked."


def greet_reviewer(services: Services) -> None:
    """In a reviewer's copy, says what to do, or that an earlier copy has more."""
    exchange, is_bidding = services.project.exchange, services.session.overview.asks_for_bids
    earlier = next((path for path in settings.recent_projects() if exchange.is_copy(path, alike=True)), None)
    if earlier and exchange.is_ahead(earlier):
        text = f"{earlier.name} has work that is not in this file."
        services.notices.tell(text, [("Bring it in", partial(receive, services, [earlier]))])
    else:
        job = "You are bidding: say which papers you would like to review." if is_bidding else ""
        has_server, leader = services.project.syncing.has_server, services.session.overview.purpose.words.leader
        saved = _GOES_BY_ITSELF.format(leader=leader) if has_server else _SAVED_HERE
        whose = f"These papers are for {exchange.made_for}."
        if has_server and not services.session.overview.totals.papers:
            whose, job = f"You have joined as {exchange.made_for}.", ""
        text = " ".join(filter(None, (whose, job, saved)))
        services.notices.tell(text, [] if has_server else [("Send back…", partial(send_copy, services))])


def ask_reviewers(services: Services) -> None:
    """Offers those who have assignments, or everyone who may get some if nobody has."""
    dialogs, everyone = services.dialogs, services.session.overview.reviewers
    people = [person for person in everyone if person.assigned] or [person for person in everyone if person.assignable]
    if not people:
        add = [("Add people", partial(services.actions.run, "team"))]
        services.notices.tell("There is nobody to send to yet.", add)
        return
    members = services.project.server.members() if services.session.overview.has_server else []
    boxes, invited = {}, {member.name for member in members if member.may_connect}
    for person in people:
        left = f"  ·  {person.assigned - person.done:,} to rate" if person.assigned else ""
        boxes[person.name] = box = QCheckBox(without_mnemonics(person.name) + left)
        box.setAccessibleName(person.name)
        box.setChecked(not (person.is_you or person.name in invited))

    with_pdfs = _create_pdfs_box(services, "With the PDFs of their papers inside")
    has_pdfs, media = with_pdfs.isEnabled(), _create_media_buttons(services, list(boxes))
    advice, event = label("", "muted", wrap=True), Field("Event")
    event.setText(services.project.stationery.settings().event)
    event.setReadOnly(bool(services.session.overview.why_round_is_fixed))

    def chosen() -> str:
        return next(medium for medium, choice in media.items() if choice.isChecked())

    def follow_choice(is_checked: bool = True) -> None:
        if is_checked:
            advice.setText(_MEDIA[chosen()][1])
            with_pdfs.setEnabled(has_pdfs and chosen() != Medium.WORKBOOK)

    def tick(is_ticked: bool) -> None:
        for box in boxes.values():
            box.setChecked(is_ticked)

    def ask_folder() -> None:
        if names := [name for name, box in boxes.items() if box.isChecked()]:
            send = partial(_send_each, services, names, chosen(), with_pdfs.isEnabled() and with_pdfs.isChecked())
            if event.isModified():
                services.session.edit(partial(services.project.stationery.change, event=event.text()))
            dialogs.dismiss()
            dialogs.files.ask_folder("Where to put the files", send)

    follow_choice()
    for choice in media.values():
        choice.toggled.connect(follow_choice)
    go = button("Choose a folder…", ask_folder, "primary")
    title, what = _purpose_of_sending(services.session.overview)
    content = column(
        label(title, "subtitle"),
        label(f"{what} {_ON_THE_SERVER}" if members else what, "muted", wrap=True),
        4,
        scrolling_if_long(list(boxes.values()), "Reviewers"),
        row(button("All", partial(tick, True), "link"), button("None", partial(tick, False), "link"), None),
        label("They work in", "section"),
        *media.values(),
        advice,
        row(label("Under the title"), event),
        *([with_pdfs] if has_pdfs else []),
        4,
        row(
            button("As emails to all…", dialogs.closing(partial(services.actions.run, "invitations")), "link"),
            None,
            button("Cancel", dialogs.dismiss),
            go,
        ),
    )
    dialogs.open("Send to reviewers", content, go, default=go)


def _purpose_of_sending(overview: Overview) -> tuple[str, str]:
    """The title of the sheet, and what each person gets."""
    if overview.collects_bids:
        return (
            "Ask for bids",
            "No papers are assigned yet, so each gets all of them, to bid on and to mark conflicts of interest.",
        )
    others = ", with the other reviews and comments on them," if overview.round.in_discussion else ""
    return (
        f"Send to {overview.purpose.words.person}s",
        f"Each gets only their papers in this round{others} and their own work.",
    )


def _create_media_buttons(services: Services, people: Sequence[str]) -> dict[str, QRadioButton]:
    """What they all got last time is down. Only if that differs among them is there a choice for it."""
    last = services.project.exchange.last_media()
    usual = {last.get(name, Medium.PAGE) for name in people}
    buttons = {ending: QRadioButton(title) for ending, (title, _) in _MEDIA.items() if ending or len(usual) > 1}
    group = QButtonGroup(buttons[Medium.PAGE])
    for choice in buttons.values():
        group.addButton(choice)
        choice.setAccessibleName(choice.text())
    buttons["" if len(usual) > 1 else usual.pop()].setChecked(True)
    return buttons


def send_copy(services: Services) -> None:
    """A reviewer sends their part back. Anyone else sends the whole project, to a co-chair or another computer."""
    if is_returning := bool(services.project.exchange.made_for):
        ending, advice = "returned", f"Email it to the {services.session.overview.purpose.words.leader}."
        if drafts := services.project.discussions.drafts():
            advice += f" It lacks {count(len(drafts), 'comment')} that you have typed and not posted."
    else:
        ending, advice = "copy", "It has everything except private notes."

    with_pdfs = _create_pdfs_box(services, "With the PDFs inside")

    def send(path: Path) -> None:
        def tell(sent: Sent) -> None:
            inside = f" with {count(sent.packed.pdfs, 'PDF')} inside" if sent.packed.pdfs else ""
            services.notices.tell_written(" ".join([f"Wrote {path}{inside}.", advice, *sent.packed.warnings]), path)

        services.jobs.run(partial(jobs.send, path, with_pdfs.isChecked() and not is_returning), tell)

    name = f"{services.project.path.stem} {ending}{SUFFIX}"
    ask = partial(
        services.dialogs.files.ask_new_file, "Write the file to send", name, "Annotator project", SUFFIX, send
    )
    if with_pdfs.isEnabled() and not is_returning:
        services.dialogs.form(
            "Send a whole copy", [label(advice, "muted", wrap=True), with_pdfs], "Choose a place…", ask, with_pdfs
        )
    else:
        ask()


def _create_pdfs_box(services: Services, title: str) -> QCheckBox:
    """It is disabled if the project has no PDFs."""
    number, size = services.project.attachments.files.extent()
    box = QCheckBox(f"{title} ({count(number, 'PDF')} in all, {max(size / 2**20, 1):,.0f} MB)")
    box.setAccessibleName(title)
    box.setEnabled(bool(number))
    box.setChecked(bool(number))
    return box


def _send_each(services: Services, names: list[str], ending: str, with_pdfs: bool, folder: Path) -> None:
    def tell(files: list[Sent]) -> None:
        text = f"Wrote {count(len(files), 'file')} to {folder}. Drop what comes back on this window."
        warnings = dict.fromkeys(warning for sent in files for warning in sent.packed.warnings)
        services.notices.tell_written(" ".join([text, *warnings]), files[0].path)

    services.jobs.run(partial(jobs.send_each, folder, names, ending, with_pdfs), tell)
