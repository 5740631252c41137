"""Works out who should review which paper, as a job, and shows the plan."""

from collections.abc import Sequence
from functools import partial

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.reviewing.disputes import Dispute
from annotator.project.reviewing.plans import Plan
from annotator.ui.features.reviewing.team.plan_sheet import PlanSheet
from annotator.ui.services.services import Services


def plan_reviews(
    services: Services, per_paper: int, *, afresh: bool = False, papers: Sequence[int] | None = None
) -> None:
    def show(plan: Plan) -> None:
        if plan.pairings or plan.gaps or plan.withdrawn:
            PlanSheet(services.session, services.dialogs, plan)
        else:
            services.notices.tell(f"Each of the papers has {count(per_paper, 'reviewer')} already.")

    services.jobs.run(partial(jobs.plan, per_paper, papers, afresh), show)


def plan_tie_breaks(services: Services, disputes: Sequence[Dispute]) -> None:
    """Plans one more review of each disputed paper."""
    per_paper = services.session.overview.round.per_paper or 2
    plan_reviews(services, per_paper + 1, papers=[dispute.paper for dispute in disputes])
