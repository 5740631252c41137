"""Asks which reviewer you are, and switches to them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.core.wording import quoted
from annotator.ui.services import scopes
from annotator.ui.services.namesakes import ask_who_is_meant
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, button, column, label, row, scrolling_if_long


def ask_who(services: Services, then: Callable[[], object] | None = None) -> None:
    session, dialogs = services.session, services.dialogs
    lines: list[QWidget] = []
    # A login name that is nobody's here may well be a member's in short, so it is offered as if it had been typed.
    you = session.overview.you
    is_a_guess = not (services.project.reviewers.you_are_known or services.project.reviewers.you_are_doubtful)
    people = [person for person in session.overview.people if not (is_a_guess and person.is_you)]
    for person in people:
        left = f"  ·  {person.assigned - person.done:,} left to rate" if person.assigned else ""
        choose = dialogs.closing(partial(work_as, services, person.name, then=then))
        lines.append(button(person.name + left, choose, "row", name=person.name))
    other = Field("Another name", "Or type a name, also a new one")
    other.setText(you.name if is_a_guess else "")
    other.selectAll()

    def choose_typed() -> None:
        typed, known = other.text().strip() or you.name, [person.name for person in people]
        ask_who_is_meant(dialogs, [typed], known, lambda meant: work_as(services, meant.get(typed, typed), then=then))

    other.returnPressed.connect(dialogs.closing(choose_typed))
    go = row(other, button("Continue", dialogs.closing(choose_typed)))
    hint = label("Ratings, tags and notes are saved under this name. There are no passwords.", "muted", wrap=True)
    title = "Which of these are you?"
    dialogs.open(title, column(label(title, "subtitle"), hint, scrolling_if_long(lines, "Reviewers", 0), go), other)


def warn_of_namesake(services: Services) -> None:
    """Two computers may have the same login, and whoever came second would overwrite the first one's work."""
    name = services.session.overview.you.name
    text = (
        f"This project has work by {quoted(name)} from another computer. Is that you? If not, yours would replace it."
    )
    steps = [("That is me", partial(work_as, services, name)), ("I am someone else…", partial(ask_who, services))]
    services.notices.tell(text, steps, trouble=True)


def ask_to_stand_in(services: Services, name: str) -> None:
    """Lets somebody use this window, and keeps the way back in sight. It asks first if that gets round blinding."""
    before, dialogs = services.session.overview.you.name, services.dialogs

    def switch() -> None:
        work_as(services, name, in_queue=True)
        if name != before:
            text = f"You are working as {name}. Whatever you do, see or export now is theirs."
            services.notices.tell(text, [(f"Back to {before}", partial(work_as, services, before))], trouble=True)

    if name == before or not services.session.overview.blinding:
        switch()
        return
    text = f"The round is blind, and this shows {name}’s answers. It is meant for when they sit at this computer."
    why = label(text, wrap=True)
    dialogs.form(f"Work as {name}?", [why], f"I am {name}", switch, why)


def work_as(services: Services, name: str, *, in_queue: bool = False, then: Callable[[], object] | None = None) -> None:
    """Someone who has been given papers starts in their queue, and with `in_queue` so does anyone."""

    def show_queue() -> None:
        if in_queue or services.listing.scope.is_queue or services.project.assignments.are_yours:
            services.navigation.show_scope(scopes.QUEUE)
        if then is not None:
            then()

    services.notices.dismiss()
    services.session.act_as(name, show_queue)
