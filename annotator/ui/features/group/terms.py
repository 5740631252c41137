"""Starts and renames a group's terms, and nominates papers for the current one."""

from functools import partial

from annotator.core.changes import Changed
from annotator.core.ids import fold_name
from annotator.ui.features.group.scopes import term_scope
from annotator.ui.services.services import Services

_NAMING = "Name the term, as in “Spring 2027”."


def current_name(services: Services) -> str | None:
    shortlist = services.session.overview.shortlist
    return shortlist.name if shortlist else None


def ask_new_term(services: Services) -> None:
    """Asks for a term's name, and starts it."""

    def start(name: str) -> None:
        services.session.edit(partial(services.project.shortlists.start, name))

    if ending := services.session.overview.shortlist:
        title = "Start a new term"
        hint = f"{_NAMING} {ending.name} moves to the past terms, with its papers, votes and meetings."
    else:
        title, hint = "Start the first term", f"{_NAMING} The group nominates papers for it, and votes on them."
    services.dialogs.ask(title, _free_name(services), "Start", start, hint)


def ask_other_name(services: Services, term: str) -> None:
    def rename(name: str) -> None:
        def list_again(_: Changed) -> None:
            services.listing.show(term_scope(name))

        is_listed = services.listing.scope == term_scope(term)
        services.session.edit(
            partial(services.project.shortlists.rename, name, term), list_again if is_listed else None
        )

    services.dialogs.ask("Rename the term", term, "Rename", rename)


def nominate(services: Services) -> None:
    """The first nomination starts a term, and so asks for its name."""
    nominate_selected = partial(services.project.shortlists.nominate, services.selection.numbers())

    def start(name: str) -> None:
        services.session.edit(partial(nominate_selected, first_term=name))

    if services.session.overview.shortlist:
        services.session.edit(nominate_selected)
    else:
        hint = f"{_NAMING} The group will vote on the papers that you nominate for it."
        services.dialogs.ask("Nominate for the first term", _free_name(services), "Nominate", start, hint)


def _free_name(services: Services) -> str:
    overview = services.session.overview
    taken, number = {fold_name(round_.name) for round_ in overview.rounds}, len(overview.terms) + 1
    while fold_name(f"Term {number}") in taken:
        number += 1
    return f"Term {number}"
