"""What a review's report still lacks, each with its remedy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotator.core.report.boxes import unfinished
from annotator.core.report.prisma import Outcome, Prisma
from annotator.core.wording import count, in_a_row, quoted
from annotator.project.library.sources import Source
from annotator.store.connections import Connection
from annotator.store.reads import duplicates, names, totals
from annotator.store.viewpoint import Viewpoint

_MOST_NAMED = 3


def shortcomings(connection: Connection, view: Viewpoint, prisma: Prisma, sources: Sequence[Source]) -> Iterator[str]:
    if remark := unfinished(prisma):
        yield remark
    if not prisma.stage:
        yield "No stage has read the full texts, so the diagram goes from screening straight to the included studies."
    elif not prisma.full_texts:
        yield f"{quoted(prisma.stage)} is the last stage, and is not marked as reading full texts; mark it if it does."
    courses = (course for arm in prisma.arms for course in arm.courses)
    if unexplained := sum(own.outcome is Outcome.REPORT_EXCLUDED and not own.reason for own in courses):
        yield f"No reason is given for excluding {count(unexplained, 'report')}."
    if questions := duplicates.count_questions(connection):
        yield f"There {'is' if questions == 1 else 'are'} {count(questions, 'possible duplicate')} left to check."
    if undescribed := [source.title for source in sources if not _is_described(source)]:
        which = in_a_row(undescribed) if len(undescribed) <= _MOST_NAMED else f"{len(undescribed):,} searches"
        yield f"A label, a date or a strategy is missing for {which}."
    for id_, round_ in view.rounds.items():
        named = names.by_id(connection, id_)
        if round_.blind and named and len(totals.rated(connection, replace(view, round=named))) > 1:
            yield f"{quoted(round_.name)} is blind, so what its reviewers agree on is left out until it is opened."


def _is_described(source: Source) -> bool:
    return bool(source.description.label and source.description.searched and source.description.strategy)
