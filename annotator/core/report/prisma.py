"""The numbers of a PRISMA 2020 flow diagram. Each paper has one arm and one outcome, so the boxes add up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from annotator.core.ids import fold_name
from annotator.core.reasons import NO_REASON
from annotator.core.searches import SourceKind
from annotator.core.studies import Grouping


class Outcome(Enum):
    """Where a paper has got to, in the order of the diagram. It is a record until its full text is sought."""

    REMOVED = auto()
    REMOVED_LATE = auto()  # after somebody had rated or decided it
    UNREAD = auto()
    RECORD_EXCLUDED = auto()
    RECORD_AWAITING = auto()
    NOT_RETRIEVED = auto()
    REPORT_EXCLUDED = auto()
    REPORT_AWAITING = auto()
    INCLUDED = auto()


@dataclass(frozen=True, slots=True)
class Search:
    """A source, as the diagram names it. One that `is_previous` belongs to the review's previous version."""

    label: str
    kind: SourceKind
    is_previous: bool = False


@dataclass(frozen=True, slots=True)
class Course:
    """What became of a paper. `found_by` has a search for each time that it was seen."""

    paper: int
    found_by: Sequence[Search]
    outcome: Outcome
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Arm:
    """Some papers, and how many entries the searches of this arm had. A paper of another arm is a duplicate here."""

    entries: Mapping[Search, int] = field(default_factory=dict)
    courses: Sequence[Course] = ()

    @property
    def identified(self) -> int:
        return sum(self.entries.values())

    @property
    def duplicates(self) -> int:
        return self.identified - len(self.courses)

    def results(self, kind: SourceKind) -> dict[str, int]:
        """The entries of one kind of source, by label."""
        return {search.label: number for search, number in self.entries.items() if search.kind is kind}

    def papers(self, *outcomes: Outcome) -> list[int]:
        return [course.paper for course in self.courses if course.outcome in outcomes]

    def reaching(self, outcome: Outcome) -> list[int]:
        """The papers that have this outcome or got further."""
        return self.papers(*(own for own in Outcome if own.value >= outcome.value))

    def reasons(self, outcome: Outcome) -> dict[str, int]:
        """The commonest comes first, and having none last."""
        given = Counter(course.reason or NO_REASON for course in self.courses if course.outcome is outcome)
        return dict(sorted(given.items(), key=lambda item: (item[0] == NO_REASON, -item[1], item[0])))


@dataclass(frozen=True, slots=True)
class Prisma:
    """`main` is the arm of databases and registers. In an `update`, `previous` has what earlier searches found.

    The previous version is the papers that were `included_before` the update began. Where that is not known, it is
    those of the earlier searches that are included now.

    `stage` names the round that assesses reports, if there is one, which may be marked as reading `full_texts`. The
    reader has a conflict of interest with the `hidden` papers, which are counted and must not be listed.
    """

    main: Arm
    other: Arm
    previous: Arm
    grouping: Grouping
    update: int = 0
    stage: str = ""
    full_texts: bool = False
    hidden: frozenset[int] = frozenset()
    included_before: frozenset[int] | None = None

    @property
    def arms(self) -> tuple[Arm, Arm, Arm]:
        return self.previous, self.main, self.other

    def papers(self, *outcomes: Outcome) -> list[int]:
        return [paper for arm in self.arms for paper in arm.papers(*outcomes)]

    @property
    def excluded_reports(self) -> list[Course]:
        return [own for arm in self.arms for own in arm.courses if own.outcome is Outcome.REPORT_EXCLUDED]

    @property
    def new_reports(self) -> list[int]:
        return self.main.papers(Outcome.INCLUDED) + self.other.papers(Outcome.INCLUDED)

    @property
    def previous_reports(self) -> list[int]:
        if self.included_before is None:
            return self.previous.papers(Outcome.INCLUDED)
        return [paper for paper in self.previous.papers(*Outcome) if paper in self.included_before]

    @property
    def dropped_reports(self) -> set[int]:
        """Those of the previous version that are no longer included."""
        return set(self.previous_reports).difference(self.previous.papers(Outcome.INCLUDED))

    @property
    def added_reports(self) -> set[int]:
        """Those that the earlier searches found, and that have been included since the update began."""
        return set(self.previous.papers(Outcome.INCLUDED)).difference(self.previous_reports)

    @property
    def previous_studies(self) -> int:
        return len(self.grouping.studies(self.previous_reports))

    @property
    def total_studies(self) -> int:
        return len(self.grouping.studies(self.papers(Outcome.INCLUDED)))

    @property
    def new_studies(self) -> int:
        """A new report of a study that the earlier searches have brought in is no new study."""
        return self.total_studies - len(self.grouping.studies(self.previous.papers(Outcome.INCLUDED)))

    def figures(self) -> dict[str, object]:
        """By the names of the PRISMA2020 R package, and more in its manner for what that has no box for."""
        main, other, previous = self.main, self.other, self.previous
        results: dict[str, object] = {}
        for kind in SourceKind:
            by_label = (other if kind is SourceKind.OTHER else main).results(kind)
            results |= {f"{kind}_results": sum(by_label.values()), f"{kind}_specific_results": by_label}
        return {
            **results,
            **_of_records(main, ""),
            "excluded_automatic": 0,  # the learning queue only orders records, and people exclude them
            "excluded_other": len(main.papers(Outcome.REMOVED, Outcome.REMOVED_LATE)),
            **_of_reports(main, "dbr_"),
            **_of_records(other, "other_"),
            "other_removed": len(other.papers(Outcome.REMOVED, Outcome.REMOVED_LATE)),
            **_of_reports(other, "other_"),
            "new_studies": self.new_studies,
            "new_reports": len(self.new_reports),
            "previous_studies": self.previous_studies,
            "previous_reports": len(self.previous_reports),
            "previous_dropped": len(self.dropped_reports),
            "previous_added": len(self.added_reports),
            "previous_awaiting": len(previous.papers(Outcome.RECORD_AWAITING, Outcome.REPORT_AWAITING)),
            "total_studies": self.total_studies,
            "total_reports": len(self.papers(Outcome.INCLUDED)),
            "update": self.update,
            "stage": self.stage or None,
        }


def sorted_into_arms(courses: Iterable[Course], searches: Sequence[Search]) -> tuple[Arm, Arm, Arm]:
    """The main arm, that of other methods, and the previous version's. `searches` gives the order of their entries.

    A paper belongs to the previous version if that found it, or else to the main arm if any of its searches did.
    """
    entries: Counter[Search] = Counter()
    by_arm: dict[int, list[Course]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for course in courses:
        entries.update(course.found_by)
        reason = course.reason and spellings.setdefault(fold_name(course.reason), course.reason)
        alike = course if reason == course.reason else Course(course.paper, course.found_by, course.outcome, reason)
        by_arm[min(map(_arm_of, course.found_by), default=_MAIN)].append(alike)
    main, other, previous = (
        Arm({search: entries[search] for search in searches if _arm_of(search) == arm and entries[search]}, by_arm[arm])
        for arm in (_MAIN, _OTHER, _PREVIOUS)
    )
    return main, other, previous


_PREVIOUS, _MAIN, _OTHER = range(3)


def _arm_of(search: Search) -> int:
    if search.is_previous:
        return _PREVIOUS
    return _OTHER if search.kind is SourceKind.OTHER else _MAIN


def _of_records(arm: Arm, prefix: str) -> dict[str, object]:
    figures = {
        "duplicates": arm.duplicates,
        "records_screened": len(arm.reaching(Outcome.UNREAD)),
        "records_unread": len(arm.papers(Outcome.UNREAD)),
        "records_excluded": len(arm.papers(Outcome.RECORD_EXCLUDED)),
        "records_awaiting": len(arm.papers(Outcome.RECORD_AWAITING)),
    }
    return {prefix + name: figure for name, figure in figures.items()}


def _of_reports(arm: Arm, prefix: str) -> dict[str, object]:
    figures = {
        "sought_reports": len(arm.reaching(Outcome.NOT_RETRIEVED)),
        "notretrieved_reports": len(arm.papers(Outcome.NOT_RETRIEVED)),
        "assessed": len(arm.reaching(Outcome.REPORT_EXCLUDED)),
        "excluded": arm.reasons(Outcome.REPORT_EXCLUDED),
        "awaiting": len(arm.papers(Outcome.REPORT_AWAITING)),
    }
    return {prefix + name: figure for name, figure in figures.items()}
