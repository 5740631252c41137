"""Works out who should review which paper, as a job, and shows the plan."""

from functools import partial

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.reviewing.plans import Plan
from annotator.ui.features.reviewing.team.plan_sheet import PlanSheet
from annotator.ui.services.services import Services


def plan_reviews(services: Services, per_paper: int, *, afresh: bool = False, query: str | None = None) -> None:
    def show(plan: Plan) -> None:
        if plan.pairings or plan.gaps or plan.withdrawn:
            PlanSheet(services.session, services.dialogs, plan)
        else:
            services.notices.tell(f"Each of the papers has {count(per_paper, 'reviewer')} already.")

    services.jobs.run(partial(jobs.plan, per_paper, query, afresh), show)


def plan_tie_breaks(services: Services) -> None:
    """Plans one more review of each disputed paper."""
    plan_reviews(services, (services.session.overview.round.per_paper or 2) + 1, query="is:disputed")
