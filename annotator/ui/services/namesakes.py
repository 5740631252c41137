"""Asks who is meant by a typed name that is nearly somebody's."""

from collections.abc import Callable, Sequence
from functools import partial

from annotator.core.names import name_and_email, typed_people
from annotator.core.namesakes import near_misses
from annotator.core.wording import quoted
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import button, column, label, row, scrolling_if_long


def ask_who_is_meant(
    dialogs: Dialogs, typed: Sequence[str], known: Sequence[str], then: Callable[[dict[str, str]], object]
) -> None:
    """Calls `then` with the known name for each typed one that is said to mean it: at once, if none is in doubt."""
    doubtful = [(name, close) for name in dict.fromkeys(typed) if (close := near_misses(name, known))]
    _ask(dialogs, doubtful, {}, then)


def ask_about_newcomers(dialogs: Dialogs, typed: str, known: Sequence[str], add: Callable[[list[str]], object]) -> None:
    """Divides what was typed into people, and calls `add` with each as they are meant, address included."""
    people = [name_and_email(person) for person in typed_people(typed)]

    def take(meant: dict[str, str]) -> None:
        named = [(meant.get(name, name), email) for name, email in people]
        add([f"{name} <{email}>" if email and email != name else name for name, email in named])

    if people:
        ask_who_is_meant(dialogs, [name for name, _ in people], known, take)


def _ask(
    dialogs: Dialogs,
    doubtful: Sequence[tuple[str, Sequence[str]]],
    meant: dict[str, str],
    then: Callable[[dict[str, str]], object],
) -> None:
    if not doubtful:
        then(meant)
        return
    (name, close), *rest = doubtful

    def answer(more: dict[str, str]) -> Callable[[], None]:
        return dialogs.going_on(partial(_ask, dialogs, rest, meant | more, then))

    people = [button(f"Yes, {other}", answer({name: other}), name=f"It is {other}") for other in close]
    other = button("No, somebody new", answer({}))
    title = f"Is {quoted(name)} somebody who is here already?"
    hint = label("Two spellings of one name would count as two people.", "muted", wrap=True)
    choices = scrolling_if_long([*people, other], "People")
    content = column(label(title, "subtitle", wrap=True), hint, 4, choices, row(None, button("Back", dialogs.go_back)))
    dialogs.open("Who is meant", content, people[0])
