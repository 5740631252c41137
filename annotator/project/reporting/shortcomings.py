"""What a review's report still lacks, each with its remedy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotator.core.report.boxes import unfinished
from annotator.core.report.prisma import Outcome, Prisma
from annotator.core.rounds import assessing_stage
from annotator.core.wording import count, in_a_row, named_or_counted, quoted
from annotator.project.library.sources import Source
from annotator.store.connections import Connection
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.rating import RATING
from annotator.store.reads import duplicates, names, reporting, totals
from annotator.store.viewpoint import Viewpoint

_MOST_NAMED = 3


def shortcomings(connection: Connection, view: Viewpoint, prisma: Prisma, sources: Sequence[Source]) -> Iterator[str]:
    if remark := unfinished(prisma):
        yield remark
    if not prisma.stage:
        yield "No stage has read the full texts, so the diagram goes from screening straight to the included studies."
    elif not prisma.full_texts:
        yield f"{quoted(prisma.stage)} is the last stage, and is not marked as reading full texts; mark it if it does."
    yield from _of_reasons(view, prisma)
    yield from _of_retrieval(connection, view, prisma)
    yield from _of_extraction(connection, view, prisma)
    if questions := duplicates.count_questions(connection):
        yield f"There {'is' if questions == 1 else 'are'} {count(questions, 'possible duplicate')} left to check."
    yield from _of_searches(sources)
    for id_, round_ in view.rounds.items():
        named = names.by_id(connection, id_)
        if round_.blind and named and len(totals.rated(connection, replace(view, round=named))) > 1:
            yield (
                f"{quoted(round_.name)} is blind, so what its reviewers agree on is left out. "
                "To open it, untick Blind under its Criteria."
            )


def _of_reasons(view: Viewpoint, prisma: Prisma) -> Iterator[str]:
    """A reason that was renamed on the list stays as it was on the papers, and would stand twice in the diagram."""
    given = [own.reason for own in prisma.excluded_reports]
    if unexplained := given.count(""):
        yield f"No reason is given for excluding {count(unexplained, 'report')}."
    listed = {reason for round_ in view.rounds.values() if round_.is_stage for reason in round_.reasons}
    if listed and (unlisted := sorted(set(given) - listed - {""})):
        which = named_or_counted([quoted(reason) for reason in unlisted], _MOST_NAMED, "reasons")
        yield f"Reports are excluded for {which}, which the stage does not list; change its list or those decisions."


def _of_retrieval(connection: Connection, view: Viewpoint, prisma: Prisma) -> Iterator[str]:
    if not (missing := set(prisma.papers(Outcome.NOT_RETRIEVED))):
        return
    rated = {act.paper for act in reporting.acts(connection, RATING).get(assessing_stage(view.rounds) or "", ())}
    if found := len(missing & (rated | reporting.papers_with(connection, ATTACHMENT))):
        yield (
            f"Of the reports that are marked as not retrieved, {found:,} {'has' if found == 1 else 'have'} a PDF or a "
            "vote on the full text; take the mark back if the text was found."
        )


def _of_extraction(connection: Connection, view: Viewpoint, prisma: Prisma) -> Iterator[str]:
    if all(round_.asks_rating for round_ in view.rounds.values()):
        return
    extracted = reporting.papers_with(connection, ANSWER) | reporting.papers_with(connection, FINAL_VALUE)
    if bare := sum(map(extracted.isdisjoint, prisma.grouping.studies(prisma.papers(Outcome.INCLUDED)))):
        yield f"No data is extracted from {count(bare, 'included study', 'included studies')}."


def _of_searches(sources: Sequence[Source]) -> Iterator[str]:
    for source in (source for source in sources if source.trashed):
        yield (
            f"{source.title} is in the trash, but counts with {count(source.records, 'record')} that somebody has "
            "worked on; restore it, or take that work back."
        )
    lacking: dict[tuple[str, ...], list[str]] = {}
    for source in (source for source in sources if not source.trashed):
        own = source.description
        parts = {"label": own.label, "date": own.searched, "strategy": own.strategy}
        if missing := tuple(name for name, value in parts.items() if not value):
            lacking.setdefault(missing, []).append(source.title)
    for missing, titles in lacking.items():
        which = named_or_counted(titles, _MOST_NAMED, "searches")
        yield f"The {in_a_row(missing)} {'is' if len(missing) == 1 else 'are'} missing for {which}."
