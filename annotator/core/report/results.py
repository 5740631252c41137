"""The numbers of the flow diagram as a paragraph."""

from collections.abc import Iterator

from annotator.core.report.prisma import Arm, Outcome, Prisma
from annotator.core.wording import count, in_a_row

_FATES = {
    Outcome.UNREAD: "left unread",
    Outcome.RECORD_EXCLUDED: "excluded on screening",
    Outcome.RECORD_AWAITING: "awaiting a decision",
    Outcome.NOT_RETRIEVED: "not retrieved",
    Outcome.REPORT_EXCLUDED: "excluded",
    Outcome.REPORT_AWAITING: "awaiting a decision",
}


def describe(prisma: Prisma) -> str:
    start = "The update’s searches" if prisma.update else "The searches"
    sentences = list(_of_arm(prisma, prisma.main, f"{start} of databases and registers"))
    if prisma.other.identified:
        sentences += _of_arm(prisma, prisma.other, "Other methods")
    everything = _included(prisma.total_studies, len(prisma.papers(Outcome.INCLUDED)))
    if prisma.update:
        sentences += _of_update(prisma)
    return " ".join([*sentences, f"The review includes {everything}."])


def _of_update(prisma: Prisma) -> Iterator[str]:
    yield f"The previous version included {_included(prisma.previous_studies, len(prisma.previous_reports))}."
    if dropped := len(prisma.dropped_reports):
        yield f"Of those reports, {dropped:,} {'is' if dropped == 1 else 'are'} no longer included."
    if added := len(prisma.added_reports):
        yield f"From the previous searches, {count(added, 'more report')} {'is' if added == 1 else 'are'} included now."
    reports, studies = count(len(prisma.new_reports), "report"), count(prisma.new_studies, "new study", "new studies")
    yield f"The update’s searches add {reports}, and with that {studies}."


def _of_arm(prisma: Prisma, arm: Arm, searches: str) -> Iterator[str]:
    yield f"{searches} identified {count(arm.identified, 'record')}."
    removed = [count(arm.duplicates, "duplicate")] if arm.duplicates else []
    if trashed := arm.papers(Outcome.REMOVED, Outcome.REMOVED_LATE):
        removed.append(f"{count(len(trashed), 'record')} for other reasons")
    if removed:
        yield f"Removing {in_a_row(removed)} left {len(arm.reaching(Outcome.UNREAD)):,}."
    if stopped := _fates(arm, Outcome.UNREAD, Outcome.RECORD_EXCLUDED, Outcome.RECORD_AWAITING):
        yield f"Of these, {stopped}."
    if prisma.stage and (sought := len(arm.reaching(Outcome.NOT_RETRIEVED))):
        stopped = _fates(arm, Outcome.NOT_RETRIEVED, Outcome.REPORT_EXCLUDED, Outcome.REPORT_AWAITING)
        yield f"Of the {count(sought, 'report')} sought for retrieval, {stopped or 'none was excluded'}."


def _fates(arm: Arm, *outcomes: Outcome) -> str:
    parts = []
    for outcome in outcomes:
        if number := len(arm.papers(outcome)):
            verbs = ("is", "are") if outcome in (Outcome.RECORD_AWAITING, Outcome.REPORT_AWAITING) else ("was", "were")
            parts.append(f"{number:,} {verbs[number != 1]} {_FATES[outcome]}")
    return in_a_row(parts)


def _included(studies: int, reports: int) -> str:
    return f"{count(studies, 'study', 'studies')}, in {count(reports, 'report')}"
