"""What is offered when a search is imported into a review that is under way: screening it, and calling it an update."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.purposes import Purpose
from annotator.core.query import field_query
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.project.library.sources import Source
from annotator.ui.services import scopes
from annotator.ui.services.services import Services
from annotator.ui.widgets.notice import Step

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport


def offer(services: Services, report: "ImportReport") -> tuple[str, list[Step]]:
    """A sentence to add to the notice, and its first steps. There are none until screening has begun."""
    overview = services.session.overview
    totals = overview.totals
    has_begun = totals.awaiting or any(totals.decided.values()) or any(own.rated for own in overview.reviewers)
    if not (overview.purpose is Purpose.REVIEW and has_begun and report.added and report.sources) or overview.made_for:
        return "", []
    new = [source for source in services.project.sources.all() if source.name in report.sources]
    steps: list[Step] = [(f"Screen the {count(report.added, 'new record')}", partial(_screen, services, new))]
    update = max((source.description.update for source in new), default=0)
    if update > max((source.description.update for source in overview.sources if source not in new), default=0):
        steps.append(("Not an update", partial(_move, services, new, update - 1)))
    elif not update and totals.decided[Decision.INCLUDE]:
        steps.append(("Report as an update", partial(_move, services, new, 1)))
    return " They are reported as an update of the review." if update else "", steps


def _screen(services: Services, new: Sequence[Source]) -> None:
    """Goes to the round in which records are screened. Where papers are handed out, the new ones have to be first."""
    session, project = services.session, services.project
    search = " OR ".join(field_query("source", source.name) for source in new)

    def show(_: Changed) -> None:
        remark, steps = _blinding_again(services)
        if project.assignments.are_in_use:
            services.actions.run("team")
            remark = f"This round’s records are assigned. Assign again to hand out the new ones. {remark}"
        else:
            services.navigation.show_scope(scopes.QUEUE, search)
        if remark:
            services.notices.tell(remark.strip(), steps)

    def add_to_round() -> Changed:
        return project.rounds.add_papers(project.papers.find(f"({search}) is:unread"))

    session.use_round(project.rounds.screening().name, partial(session.edit, add_to_round, show))


def _blinding_again(services: Services) -> tuple[str, list[Step]]:
    """A team's round is usually open by the time of a later search, and its new records would not be screened blind."""
    rounds = services.project.rounds
    screeners = [reviewer for reviewer in services.project.reviewers.all() if reviewer.rated]
    if len(screeners) < 2 or rounds.current().blind or rounds.why_fixed():
        return "", []
    make_blind = partial(services.session.edit, partial(rounds.change, blind=True))
    return "The round is open, so screeners see each other’s votes.", [("Make it blind", make_blind)]


def _move(services: Services, new: Sequence[Source], update: int) -> None:
    def tell(_: Changed) -> None:
        text = "They are reported as " + (f"part of update {update}." if update else "part of the original review.")
        services.notices.tell(text, [("Screen the new records", partial(_screen, services, new))])

    services.session.edit(partial(services.project.sources.move_to_update, new, update), tell)
