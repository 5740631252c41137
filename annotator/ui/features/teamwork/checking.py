"""Checks the project's file, and offers what can be done about a fault."""

from functools import partial

from annotator.project import jobs
from annotator.project.project import CheckReport
from annotator.ui.services.services import Services


def check_project(services: Services, *, rebuild: bool = False) -> None:
    def tell(report: CheckReport) -> None:
        steps = [("Rebuild", partial(check_project, services, rebuild=True))] if report.needs_rebuild else []
        services.notices.tell(
            " ".join([*report.remarks[:1], *report.problems[:3], report.verdict]), steps, trouble=not report.ok
        )
        if report.damaged:
            services.project.mark_damaged()
            offer_rescue_if_damaged(services)
        elif rebuild:
            services.session.reload()

    services.jobs.run(partial(jobs.check, rebuild), tell)


def offer_rescue_if_damaged(services: Services) -> None:
    if services.project.damaged:
        text = f"{services.project.path.name} is damaged, so nothing more is written to it."
        services.notices.tell(text, [("Rescue it…", services.navigation.rescue_wanted.emit)], trouble=True)
