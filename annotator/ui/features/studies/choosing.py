"""Asks which other paper reports the same study as the current one."""

from functools import partial
from itertools import chain, islice

from annotator.core.names import surname
from annotator.core.papers import Paper
from annotator.core.query import field_query
from annotator.project.project import Project
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line

# The picker filters its lines at every key.
_MOST_OFFERED = 1500
_MOST_AUTHORS = 3


def ask_other_report(services: Services, paper: Paper) -> None:
    project, session = services.project, services.session

    def group(other: Paper) -> None:
        session.edit(partial(project.studies.group, [paper.number, other.number]))

    def show(candidates: list[Paper]) -> None:
        lines = [
            Line(
                other.heading, partial(group, other), _byline(other), " ".join([*other.fields.authors, _byline(other)])
            )
            for other in candidates
        ]
        services.dialogs.pick("Same study", "The other report of this study: its title, author or year", lines)

    session.reporter.run(partial(_candidates, project, paper), show, patience=0.5)


def _candidates(project: Project, paper: Paper) -> list[Paper]:
    """Papers by its first authors come first, then those that are still in the review, then the rest."""
    by_its_authors = [field_query("author", surname(name)) for name in paper.fields.authors[:_MOST_AUTHORS]]
    queries = [*by_its_authors, "decision:include OR is:awaiting", "*"]
    numbers = dict.fromkeys(chain.from_iterable(map(project.papers.find, queries)))
    grouped = {paper.id, *(report.id for report in paper.other_reports)}
    return [other for other in project.papers.each(list(islice(numbers, _MOST_OFFERED))) if other.id not in grouped]


def _byline(paper: Paper) -> str:
    first = surname(paper.fields.authors[0])[:14] if paper.fields.authors else ""
    return f"{first} {paper.fields.year or ''}".strip()
