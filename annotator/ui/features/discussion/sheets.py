"""The chair's sheets: starting the discussion, and choosing a lead reviewer."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from annotator.core.changes import Changed
from annotator.core.wording import count, quoted
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Item, label
from annotator.ui.widgets.picker import Line

_UNCOVERS = (
    "Each paper’s {people} will see each other’s names, ratings, answers and comments, and yours. "
    "Someone with a conflict of interest sees nothing of that paper."
)
_OPENS = "The round stops being blind, so you see every review, as does anyone who has a whole copy."
_NEW_FILES = "Whoever works in a file of their own needs a new one. What a file has shown cannot be taken back."
_BY_SERVER = "The server shows it to them within a minute. What it has shown cannot be taken back."


def ask_to_start(services: Services) -> None:
    overview, discussions = services.session.overview, services.project.discussions
    people = f"{overview.purpose.words.person}s"
    texts = [_UNCOVERS.format(people=people), *[_OPENS] * overview.round.blind]
    texts.append(_BY_SERVER if overview.has_server else _NEW_FILES)
    content: list[Item] = [label(text, wrap=True) for text in texts]
    if missing := sum(person.assigned - person.done for person in overview.reviewers):
        late = f"Still missing: {count(missing, 'review')}. Whoever is late will see the others’ before writing theirs."
        content.append(label(late, "warning", wrap=True))
    leads = QCheckBox("Give each paper a lead, who writes its summary")
    leads.setAccessibleName("Give each paper a lead")

    def announce(changed: Changed) -> None:
        how = f"Send the {people} new files, which bring it to them."
        if overview.has_server:
            how = f"It reaches the {people} through the server. Only those who are not invited to it need new files."
        text = " ".join([changed.message, *changed.remarks, how])
        services.notices.tell(text, [("Send new files…", partial(services.actions.run, "send-each"))])

    def start() -> None:
        services.session.edit(partial(discussions.start, with_leads=leads.isChecked()), announce)

    title = f"Start the discussion of {quoted(overview.round.name)}"
    services.dialogs.form(title, [*content, leads], "Start the discussion", start, leads)


def ask_lead(services: Services, beside: QWidget | None) -> None:
    """Offers those who review all of the selected papers, and the chair."""
    overview, discussions, selected = (
        services.session.overview,
        services.project.discussions,
        services.selection.numbers(),
    )
    names = overview.names
    for paper in services.selection.papers():
        reviewers = {own.reviewer for own in paper.assignments if own.current}
        reviewers |= {own.reviewer for own in paper.ratings if own.current} | {overview.you.name}
        reviewers |= {own.reviewer for own in paper.answers if own.round == overview.round.name}
        names = [name for name in names if name in reviewers.difference(paper.conflicts_of_interest, paper.declined)]

    def choose(name: str | None) -> None:
        services.session.edit(partial(discussions.set_lead, selected, name))

    lines = [Line(name, partial(choose, name), "you" if name == overview.you.name else "") for name in names]
    these = "this paper" if len(selected) == 1 else f"these {count(len(selected), 'paper')}"
    services.dialogs.pick(
        "Lead reviewer", f"Who leads {these}?", [*lines, Line("Nobody", partial(choose, None))], beside=beside
    )
