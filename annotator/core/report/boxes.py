"""What the boxes of the flow diagram say. The wording is that of the PRISMA 2020 templates, where they have the box."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from annotator.core.reasons import NO_REASON
from annotator.core.report.prisma import Arm, Outcome, Prisma
from annotator.core.searches import SourceKind
from annotator.core.wording import count, quoted

_MOST_LINES = 14
_KINDS = {SourceKind.DATABASE: "Databases", SourceKind.REGISTER: "Registers"}


class Step(Enum):
    """A row of the diagram, from the top."""

    IDENTIFIED = auto()
    TO_SCREEN = auto()
    SCREENED = auto()
    SOUGHT = auto()
    ASSESSED = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """Lines of `depth` 0 are titles, and each deeper one is a part of the line above it."""

    text: str
    number: int | None = None
    depth: int = 0

    def __str__(self) -> str:
        return self.text if self.number is None else f"{self.text} (n = {self.number:,})"


@dataclass(frozen=True, slots=True)
class Box:
    """One that `is_open` has papers which are still to be decided."""

    lines: Sequence[Line]
    papers: Sequence[int]
    is_open: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """The papers that came this far, and those of them that got no further."""

    box: Box
    asides: Sequence[Box] = ()


def rows_of(prisma: Prisma, arm: Arm) -> dict[Step, Row]:
    """As in the template, the arm of other methods goes straight to its reports, unless screening took some away."""
    is_main = arm is prisma.main
    rows = {Step.IDENTIFIED: _identified(prisma, arm) if is_main else _identified_otherwise(arm)}
    if arm.papers(Outcome.UNREAD):
        unread = _counting("Records left unread", arm.papers(Outcome.UNREAD), is_open=True)
        rows[Step.TO_SCREEN] = Row(_counting("Records to screen", arm.reaching(Outcome.UNREAD)), [unread])
    if is_main or not prisma.stage or arm.papers(Outcome.RECORD_EXCLUDED, Outcome.RECORD_AWAITING):
        asides = [
            _excluded("Records", arm, Outcome.RECORD_EXCLUDED),
            *_awaiting("Records", arm, Outcome.RECORD_AWAITING),
        ]
        rows[Step.SCREENED] = Row(_counting("Records screened", arm.reaching(Outcome.RECORD_EXCLUDED)), asides)
    if prisma.stage:
        missing = _counting("Reports not retrieved", arm.papers(Outcome.NOT_RETRIEVED))
        rows[Step.SOUGHT] = Row(
            _counting("Reports sought for retrieval", arm.reaching(Outcome.NOT_RETRIEVED)), [missing]
        )
        rows[Step.ASSESSED] = _assessed(prisma, arm)
    return rows


def titles(prisma: Prisma) -> tuple[str, str]:
    """Those above the main arm and above that of other methods."""
    start = f"Identification of {'new ' if prisma.update else ''}studies via"
    return f"{start} databases and registers", f"{start} other methods"


def newly_included(prisma: Prisma) -> Box:
    reports = prisma.new_reports
    titles = (
        ("New studies included in review", "Reports of new included studies")
        if prisma.update
        else ("Studies included in review", "Reports of included studies")
    )
    return Box([Line(titles[0], prisma.new_studies), Line(titles[1], len(reports))], reports)


def previously_included(prisma: Prisma) -> Box:
    reports = prisma.previous_reports
    lines = [
        Line("Studies included in previous version of review", prisma.previous_studies),
        Line("Reports of studies included in previous version of review", len(reports)),
    ]
    return Box(lines, reports)


def included_in_all(prisma: Prisma) -> Box:
    reports = prisma.papers(Outcome.INCLUDED)
    studies = Line("Total studies included in review", prisma.total_studies)
    changes = {
        "Newly included from the previous searches": prisma.added_reports,
        "No longer included from the previous version": prisma.dropped_reports,
    }
    remarks = [Line(text, len(papers), 1) for text, papers in changes.items() if papers]
    return Box([studies, Line("Reports of total included studies", len(reports)), *remarks], reports)


def unfinished(prisma: Prisma) -> str:
    """Says how many papers await a decision, and how many nobody has read. It is empty if there are none."""
    unread = len(prisma.main.papers(Outcome.UNREAD) + prisma.other.papers(Outcome.UNREAD))
    not_read = f"{count(unread, 'record')} {'has' if unread == 1 else 'have'} not been screened." if unread else ""
    return f"{_still_awaiting(prisma)} {not_read}".strip()


def _still_awaiting(prisma: Prisma) -> str:
    waiting = {"record": prisma.papers(Outcome.RECORD_AWAITING), "report": prisma.papers(Outcome.REPORT_AWAITING)}
    if not (total := sum(map(len, waiting.values()))):
        return ""
    what = " and ".join(count(len(papers), noun) for noun, papers in waiting.items() if papers)
    text = f"The review is not finished: {what} {'is' if total == 1 else 'are'} still awaiting a decision"
    earlier = len(prisma.previous.papers(Outcome.RECORD_AWAITING, Outcome.REPORT_AWAITING))
    return f"{text} ({earlier:,} from the previous searches)." if earlier else f"{text}."


def _identified(prisma: Prisma, arm: Arm) -> Row:
    lines = [Line("Records identified from:")]
    for kind, title in _KINDS.items():
        lines += [Line(title, sum(arm.results(kind).values()), 1), *_parts(arm.results(kind), "Others", 2)]
    duplicates = "Duplicate records removed" + (", or found by the previous searches" if prisma.update else "")
    removed = [
        Line("Records removed before screening:"),
        Line(duplicates, arm.duplicates, 1),
        Line("Records marked as ineligible by automation tools", 0, 1),
        *_trashed(arm),
    ]
    aside = Box(removed, arm.papers(Outcome.REMOVED, Outcome.REMOVED_LATE))
    return Row(Box(lines, arm.reaching(Outcome.REMOVED)), [aside])


def _identified_otherwise(arm: Arm) -> Row:
    lines = [Line("Records identified from:"), *_parts(arm.results(SourceKind.OTHER), "Others", 1)]
    trashed = arm.papers(Outcome.REMOVED, Outcome.REMOVED_LATE)
    removed = [Line("Records removed before screening:"), Line("Duplicate records removed", arm.duplicates, 1)]
    asides = [Box([*removed, *(_trashed(arm) if trashed else ())], trashed)] if trashed or arm.duplicates else []
    return Row(Box(lines, arm.reaching(Outcome.REMOVED)), asides)


def _trashed(arm: Arm) -> Iterator[Line]:
    yield Line("Records removed for other reasons", len(arm.papers(Outcome.REMOVED, Outcome.REMOVED_LATE)), 1)
    if late := arm.papers(Outcome.REMOVED_LATE):
        yield Line("After screening had begun", len(late), 2)


def _assessed(prisma: Prisma, arm: Arm) -> Row:
    """A stage that is not known to have read full texts is named, so that the diagram claims no more than that."""
    papers = arm.reaching(Outcome.REPORT_EXCLUDED)
    title = "Reports assessed for eligibility" + ("" if prisma.full_texts else f" in {quoted(prisma.stage)}")
    asides = [_excluded("Reports", arm, Outcome.REPORT_EXCLUDED), *_awaiting("Reports", arm, Outcome.REPORT_AWAITING)]
    return Row(_counting(title, papers), asides)


def _excluded(noun: str, arm: Arm, outcome: Outcome) -> Box:
    """Records need no reasons, so theirs are listed only if there are any."""
    papers, reasons = arm.papers(outcome), arm.reasons(outcome)
    is_unexplained = outcome is Outcome.RECORD_EXCLUDED and list(reasons) == [NO_REASON]
    parts = [] if is_unexplained else _parts(reasons, "Other reasons", 1)
    return Box([Line(f"{noun} excluded", len(papers)), *parts], papers)


def _awaiting(noun: str, arm: Arm, outcome: Outcome) -> list[Box]:
    papers = arm.papers(outcome)
    return [_counting(f"{noun} awaiting a decision", papers, is_open=True)] if papers else []


def _counting(title: str, papers: Sequence[int], *, is_open: bool = False) -> Box:
    return Box([Line(title, len(papers))], papers, is_open)


def _parts(numbers: Mapping[str, int], rest: str, depth: int) -> list[Line]:
    """Of too many, the last are summed up as the `rest`."""
    parts = list(numbers.items())
    if len(parts) > _MOST_LINES:
        parts[_MOST_LINES - 1 :] = [(rest, sum(number for _, number in parts[_MOST_LINES - 1 :]))]
    return [Line(text, number, depth) for text, number in parts]
