"""What must hold of a project's PRISMA figures and of the diagram that shows them, whatever its history."""

from itertools import combinations

from annotator.core.report import boxes
from annotator.core.report.diagram import Diagram
from annotator.core.report.prisma import Outcome
from annotator.core.report.shapes import width_of
from tests.made_up import papers


def assert_boxes_add_up(project):
    prisma = project.reports.prisma()
    figures = prisma.figures()
    _assert_figures_add_up(figures)
    _assert_figures_match_a_recount(project, prisma, figures)
    _assert_drawn_numbers_add_up(prisma)
    assert_nothing_overlaps(Diagram(prisma))


def assert_nothing_overlaps(diagram):
    for a, b in combinations(diagram.rectangles, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top, (a, b)
    assert all(own.right <= diagram.width and own.bottom <= diagram.height for own in diagram.rectangles)
    for text in (text for text in diagram.texts if not text.is_centred):
        x, y = text.at
        ends = [own.right for own in diagram.rectangles if own.left <= x <= own.right and own.top <= y <= own.bottom]
        assert x + width_of(text.text, bold=text.is_bold) <= min(ends, default=diagram.width), text


def _assert_figures_add_up(n):
    included = 0
    for records, reports, identified, removed in (
        ("", "dbr_", n["database_results"] + n["register_results"], n["excluded_automatic"] + n["excluded_other"]),
        ("other_", "other_", n["other_results"], n["other_removed"]),
    ):
        screened, sought, assessed = (
            n[f"{records}records_screened"],
            n[f"{reports}sought_reports"],
            n[f"{reports}assessed"],
        )
        assert n[f"{records}duplicates"] >= 0 and identified - n[f"{records}duplicates"] - removed == screened
        assert screened - sum(n[f"{records}records_{end}"] for end in ("unread", "excluded", "awaiting")) == sought
        assert sought - n[f"{reports}notretrieved_reports"] == assessed
        included += assessed - sum(n[f"{reports}excluded"].values()) - n[f"{reports}awaiting"]
    assert included == n["new_reports"] >= n["new_studies"] >= 0
    dropped, added = n["previous_dropped"], n["previous_added"]
    assert n["previous_reports"] - dropped + added + n["new_reports"] == n["total_reports"]
    assert -dropped <= n["total_studies"] - n["new_studies"] - n["previous_studies"] <= added


def _assert_figures_match_a_recount(project, prisma, figures):
    """From the papers as the list shows them."""
    library, trash = papers(project), papers(project, "is:trashed")
    assert sorted(prisma.papers(*Outcome)) == sorted(paper.number for paper in library + trash)
    assert sum(arm.identified for arm in prisma.arms) == sum(len(paper.sightings) for paper in library + trash)
    for outcomes, query in (
        ([Outcome.INCLUDED], "decision:include"),
        ([Outcome.NOT_RETRIEVED], "is:unavailable"),
        ([Outcome.RECORD_EXCLUDED, Outcome.REPORT_EXCLUDED], "decision:exclude"),
        ([Outcome.UNREAD, Outcome.RECORD_AWAITING, Outcome.REPORT_AWAITING], "is:undecided OR decision:maybe"),
    ):
        assert sorted(prisma.papers(*outcomes)) == sorted(project.papers.find(query)), query
    included = (paper for paper in library if paper.decision == "include")
    studies = {frozenset([paper.id, *(report.id for report in paper.other_reports)]) for paper in included}
    assert figures["total_studies"] == len(studies)


def _assert_drawn_numbers_add_up(prisma):
    """What enters a row, less what leaves it to the side, enters the next."""

    def number(box):
        title, *parts = box.lines
        total = sum(line.number for line in parts if line.depth == 1)
        assert title.number is None or not parts or total == title.number
        return total if title.number is None else title.number

    included = 0
    for arm in (prisma.main, prisma.other):
        left = arm.identified
        for row in boxes.rows_of(prisma, arm).values():
            assert number(row.box) == left
            left -= sum(map(number, row.asides))
        included += left
    assert included == boxes.newly_included(prisma).lines[1].number
