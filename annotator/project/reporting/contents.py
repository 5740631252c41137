"""Puts a review's report together: its methods, results, diagram and tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count as numbers
from textwrap import shorten

from annotator.core import paper_values
from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.names import surname
from annotator.core.papers import Paper
from annotator.core.reasons import NO_REASON
from annotator.core.report import methods, results
from annotator.core.report.boxes import unfinished
from annotator.core.report.diagram import Diagram
from annotator.core.report.document import Block, Figure, Heading, Paragraph, Table, Verbatim
from annotator.core.report.methods import Pass, day
from annotator.core.report.prisma import Outcome, Prisma
from annotator.core.searches import SourceKind
from annotator.core.wording import count, in_a_row, quoted
from annotator.formats.writers.citations import citation
from annotator.project.library.sources import Source
from annotator.version import VERSION

# The papers that a report lists one by one.
LISTED = (Outcome.INCLUDED, Outcome.REPORT_EXCLUDED, Outcome.NOT_RETRIEVED, Outcome.REPORT_AWAITING)
_CAPTION = "PRISMA 2020 flow diagram, after Page et al., BMJ 2021;372:n71."
_KINDS = {SourceKind.DATABASE: "Database", SourceKind.REGISTER: "Register", SourceKind.OTHER: "Other method"}
_UNRECORDED = "Not recorded"
# More fields than this leave no room for the references, and each study gets a table of its own.
_MOST_FIELDS_SIDE_BY_SIDE = 3
_LONGEST_STRATEGY_IN_A_CELL = 160


@dataclass(frozen=True)
class Contents:
    """`papers` has those that are `LISTED` and that the reader may see, by number."""

    title: str
    prisma: Prisma
    sources: Sequence[Source]
    passes: Sequence[Pass]
    papers: Mapping[int, Paper]
    fields: Sequence[FieldDefinition]

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.title, 0)
        if remark := unfinished(self.prisma):
            yield Paragraph(remark, is_bold=True)
        yield from (Heading("Methods"), Paragraph(self._methods()))
        yield from self._criteria()
        yield from (Heading("Results of the search"), Paragraph(results.describe(self.prisma)))
        yield from self._searches()
        yield Figure("Flow diagram", Diagram(self.prisma), _CAPTION)
        yield from self._included()
        yield from self._excluded()
        yield from self._references("Reports not retrieved", Outcome.NOT_RETRIEVED)
        yield from self._references("Reports awaiting a decision", Outcome.REPORT_AWAITING)
        if hidden := self.prisma.hidden.intersection(self.prisma.papers(*LISTED)):
            yield Paragraph(f"These lists leave out {count(len(hidden), 'report')}, for a conflict of interest.")

    def _methods(self) -> str:
        sentences = []
        for update in sorted({source.description.update for source in self.sources}):
            searches = (source for source in self.sources if source.description.update == update)
            start = f"For update {update}, records" if update else "Records"
            sentences.append(f"{start} were identified from {_with_dates(searches)}.")
        sentences.append(f"Duplicates were removed and records were screened in Annotator {VERSION}.")
        if self.prisma.update:
            sentences.append("What follows, and the lists of reports, cover the original review and its updates.")
        return " ".join([*sentences, *map(methods.describe, self.passes)])

    def _criteria(self) -> Iterator[Block]:
        """A stage that took over the criteria of an earlier round does not repeat them."""
        told = {""}
        for round_ in (own.round for own in self.passes):
            if round_.criteria not in told:
                told.add(round_.criteria)
                yield Heading(f"Criteria for {quoted(round_.name)}", 2)
                yield from map(Paragraph, filter(str.strip, round_.criteria.splitlines()))

    def _searches(self) -> Iterator[Block]:
        """A strategy that is too long for its cell follows the table."""
        yield Heading("Searches")
        rows, below = [], list[Block]()
        for source in self.sources:
            own, strategy = source.description, source.description.strategy
            title = source.title + (f" (update {own.update})" if own.update else "")
            if len(strategy) > _LONGEST_STRATEGY_IN_A_CELL:
                below += [Heading(f"Strategy for {title}", 2), Verbatim(strategy)]
                strategy = "See below"
            searched = own.searched.isoformat() if own.searched else _UNRECORDED
            rows.append([title, _KINDS[own.kind], searched, f"{source.records:,}", strategy or _UNRECORDED])
        yield Table(["Source", "Kind", "Searched", "Records", "Strategy"], [23, 14, 14, 12, 37], rows)
        yield from below

    def _included(self) -> Iterator[Block]:
        yield Heading("Included studies")
        studies = self._studies()
        if not studies:
            yield Paragraph("No study is included.")
            return
        papers = [paper for reports in studies.values() for paper in reports]
        fields = [field for field in self.fields if any(_value(paper, field) for paper in papers)]
        rows = [
            [name, "\n\n".join(map(self._reference, reports)), *(_of_study(reports, field) for field in fields)]
            for name, reports in studies.items()
        ]
        header = ["Study", "Reports", *(field.title for field in fields)]
        if len(fields) <= _MOST_FIELDS_SIDE_BY_SIDE:
            yield Table(header, [16, 84 - 16 * len(fields), *[16] * len(fields)], rows)
            return
        for name, *cells in rows:
            yield Heading(name, 2)
            yield Table(["Item", "Value"], [26, 74], list(zip(header[1:], cells, strict=True)))

    def _excluded(self) -> Iterator[Block]:
        """By reason, the commonest first."""
        if not self.prisma.stage:
            return
        yield Heading("Excluded reports")
        courses = self.prisma.excluded_reports
        times = Counter(own.reason for own in courses)
        courses = [own for own in courses if own.paper in self.papers]
        courses.sort(key=lambda own: (-times[own.reason], own.reason, _study_name(self.papers[own.paper]).casefold()))
        papers = (self.papers[own.paper] for own in courses)
        rows = [[self._reference(paper), paper.reason or NO_REASON] for paper in papers]
        yield Table(["Report", "Reason"], [72, 28], rows) if rows else Paragraph("No report was excluded.")

    def _references(self, title: str, outcome: Outcome) -> Iterator[Block]:
        if papers := self._having(outcome):
            yield Heading(title)
            for paper in sorted(papers, key=lambda paper: _study_name(paper).casefold()):
                yield Paragraph(self._reference(paper))

    def _studies(self) -> dict[str, list[Paper]]:
        """Each is named after its earliest report. Namesakes are numbered."""
        grouped = self.prisma.grouping.studies(paper.number for paper in self._having(Outcome.INCLUDED))
        by_year = [
            sorted((self.papers[n] for n in own), key=lambda paper: paper.fields.year or 9999) for own in grouped
        ]
        studies: dict[str, list[Paper]] = {}
        for reports in sorted(by_year, key=lambda reports: _study_name(reports[0]).casefold()):
            name = _study_name(reports[0])
            candidates = (name if n == 1 else f"{name} ({n})" for n in numbers(1))
            studies[next(free for free in candidates if free not in studies)] = reports
        return studies

    def _having(self, outcome: Outcome) -> list[Paper]:
        return [self.papers[number] for number in self.prisma.papers(outcome) if number in self.papers]

    def _reference(self, paper: Paper) -> str:
        return citation(paper) + (" [New in this update]" if paper.number in self._new else "")

    @cached_property
    def _new(self) -> frozenset[int]:
        arms = (self.prisma.main, self.prisma.other) if self.prisma.update else ()
        return frozenset(paper for arm in arms for paper in arm.papers(*LISTED))


def _with_dates(sources: Iterable[Source]) -> str:
    """As in "MEDLINE and Embase (searched on 14 March 2026) and from Scopus"."""
    by_date: dict[date | None, dict[str, None]] = {}
    for source in sources:
        by_date.setdefault(source.description.searched, {})[source.title] = None
    groups = [in_a_row(list(own)) + (f" (searched on {day(when)})" if when else "") for when, own in by_date.items()]
    return in_a_row([*groups[:1], *(f"from {group}" for group in groups[1:])])


def _study_name(paper: Paper) -> str:
    """As in "Lee 2024". Without an author, it is the start of the heading."""
    authors = paper.fields.authors
    who = surname(authors[0]) if authors else shorten(paper.heading, 40, placeholder="…")
    return f"{who} {paper.fields.year or ''}".strip()


def _of_study(reports: Sequence[Paper], field: FieldDefinition) -> str:
    return "; ".join(dict.fromkeys(filter(None, (_value(paper, field) for paper in reports))))


def _value(paper: Paper, field: FieldDefinition) -> str:
    """Answers that differ, or that blinding may be hiding another of, are not the review's finding yet."""
    if (value := paper_values.value_of(paper, field)) is not None:
        return values.spell(value)
    if not (answers := paper_values.answers_to(paper, field)):
        return ""
    return "Not settled" if answers[0].is_open else "Hidden by blinding"
