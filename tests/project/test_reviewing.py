"""Rounds, plans, deciding by rule, and the flow of records."""

import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator import Project
from annotator.core.errors import AnnotatorError
from tests.made_up import ABSTRACTS, REWORDED, papers

PEOPLE = ["Ann", "Bo", "Cy"]


def assigned(project):
    return {(p.number, a.reviewer) for p in papers(project) for a in p.assignments if a.current}


def rate(project, ratings):
    for who, values in ratings.items():
        project.reviewers.act_as(who)
        for paper, value in enumerate(values, 1):
            project.ratings.set(paper, value)
    project.reviewers.act_as("chair")


def test_a_second_round_queues_what_the_first_included(project, ids):
    project.decisions.set(ids[:2], "include")
    project.decisions.set(ids[2], "exclude")
    project.rounds.add("Full text", "three-way", project.rounds.included())
    assert (list(project.papers.queue()), project.papers.totals().waiting) == ([1, 2], 2)
    assert [len(papers(project, query)) for query in ('round:"full text"', 'round:"round 1"')] == [2, 6]
    project.ratings.set(ids[0], "maybe")
    with pytest.raises(AnnotatorError, match="scale cannot change"):
        project.rounds.change(scale="1-5")


def test_a_bid_outweighs_expertise_and_each_pair_says_why(project, write):
    lines = '{"name": "Ann", "profile": [{"title": "Owls hunt voles"}]}\n{"name": "Bo", "email": "b@example.org"}'
    project.reviewers.import_file(write("r.jsonl", lines))
    first = project.assignments.plan(1).pairings[0]
    assert (first.reviewer, first.why[:6]) == ("Ann", "knows ")
    assert sorted(first.words) == ["hunt", "owls", "voles"]
    project.stances.import_bids(write("b.csv", f"paper,email,preference\n{papers(project)[0].id},B@example.org,1X\n"))
    first = project.assignments.plan(1).pairings[0]
    assert (first.reviewer, first.why) == ("Bo", "bid +1")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("7,Ann\n7,Zed", "line 3: There is no reviewer called “Zed”"),
        ("7,Ann\n99,Ann", "line 3: No paper"),
        ("8,Ann", "fits several"),
    ],
)
def test_an_unknown_name_in_a_file_is_named_with_its_line_and_nothing_is_applied(empty, write, lines, cause):
    empty.sources.import_files([write("p.csv", "id,title\n7,Owls\n8,Tides\n8,Kites\n")])
    empty.reviewers.add("Ann")
    with pytest.raises(AnnotatorError, match=cause):
        empty.stances.import_conflicts(write("c.csv", f"paper,reviewer\n{lines}\n"))
    assert papers(empty)[0].interested == ()


def test_what_cannot_be_filled_is_named_with_cause_and_remedy(empty, write):
    empty.sources.import_files([write("p.csv", 'title,authors\nOwls,"Lee, A."\nTides,\nKites,\n')])
    empty.reviewers.import_file(write("r.csv", "Name;Capacity\nAnn Lee;1\nBo;\n"))
    report = empty.assignments.top_up(2)
    assert (report.added, report.unfilled) == (4, 2)
    assert f"({papers(empty)[0].id}) the other reviewers have a conflict of interest" in report.reason
    assert "raise a capacity" in report.reason


def test_a_plan_is_changed_by_hand_applied_as_one_step_and_refused_when_stale(project):
    project.reviewers.add(*PEOPLE)
    plan = project.assignments.plan(2)
    (other,) = plan.alternatives(plan.pairings[0])
    plan = plan.with_other(plan.pairings[0], other)
    assert project.assignments.apply(plan).added == 12 and (1, other) in assigned(project)
    project.history.undo()
    project.stances.set_conflict(1, other)
    with pytest.raises(AnnotatorError, match="plan again"):
        project.assignments.apply(plan)
    assert assigned(project) == set()


_STEPS = st.tuples(
    st.sampled_from(["bid", "conflict", "decline", "pin", "rate", "cap", "assign", "retire"]),
    st.sampled_from(PEOPLE),
    st.integers(1, 6),
)


@settings(max_examples=25)
@given(st.lists(_STEPS, max_size=12), st.integers(1, 3), st.booleans())
def test_no_plan_breaks_a_constraint(templates, tmp_path_factory, steps, per_paper, afresh):
    with Project.open(shutil.copy(templates / "six.annot", tmp_path_factory.mktemp("plan"))) as project:
        project.reviewers.add(*PEOPLE, "Dee")
        barred, pinned = set(), set()
        for step, who, n in steps:
            project.reviewers.act_as(who)
            if step in ("conflict", "decline"):
                barred.add((n, who))
                project.stances.decline(n) if step == "decline" else project.stances.set_conflict(n, who)
            elif step == "pin" and (n, who) not in barred:
                pinned.add((n, who))
                project.assignments.add(n, who)
            elif step == "retire":
                pinned = {pair for pair in pinned if pair[1] != who}
                project.reviewers.retire(who)
            elif step != "pin":
                {
                    "bid": lambda n, _: project.stances.bid(n, n - 3),
                    "rate": lambda n, _: project.ratings.set(n, 3),
                    "cap": lambda n, who: project.reviewers.describe(who, email="", capacity=n - 1, profile=[]),
                    "assign": lambda *_: project.assignments.top_up(1),
                }[step](n, who)
        before = assigned(project)
        rated = {(p.number, r.reviewer) for p in papers(project) for r in p.ratings}
        report = project.assignments.top_up(per_paper, afresh=afresh)
        after, people = assigned(project), {person.name: person for person in project.reviewers.all()}
        assert (before & (pinned | rated) if afresh else before) <= after and after.isdisjoint(barred)
        reviews = Counter(paper for paper, _ in after)
        for paper, who in after - before - rated:
            assert people[who].assignable and reviews[paper] <= per_paper
            assert people[who].capacity is None or people[who].assigned <= people[who].capacity
        assert report.unfilled == sum(max(per_paper - reviews[paper], 0) for paper in range(1, 7))
        assert project.check().ok


def test_rules_propose_decisions_and_leave_ratings_and_earlier_decisions_alone(project):
    rate(project, {"Ann": [5, 4, 1, 5, 3], "Bo": [5, 2, 2, 4]})
    project.decisions.set(4, "maybe")
    standings = project.standings.current()
    assert standings.unanimous() == {1: "include", 3: "exclude"}
    assert set(standings.above(3, calibrated=False)) == {1, 2, 5}
    assert list(standings.best(2, calibrated=False, chosen=[2])) == [1, 2]
    project.decisions.set_each(standings.excluding_the_rest(standings.best(1, calibrated=True)))
    assert [p.decision for p in papers(project)] == ["include", "exclude", "exclude", "maybe", "exclude", None]
    assert project.papers.get(2).points == [4, 2]


_CHANGES = {
    "exclude": lambda p, n: p.decisions.set(n, "exclude", ["", "Off topic"][n % 2]),
    "include": lambda p, n: p.decisions.set(n, ["include", "maybe"][n % 2]),
    "trash": lambda p, n: p.papers.trash(n),
    "merge": lambda p, n: p.duplicates.merge([n, n % 6 + 1]),
    "round": lambda p, n: p.rounds.exists(f"R{n}") or p.rounds.add(f"R{n}"),
    "import": lambda p, n: p.sources.import_text(f"{REWORDED}\n\n{ABSTRACTS[0]}\n\nMoth {n} flew."),
    "remove": lambda p, n: p.sources.trash(p.sources.all()[n % len(p.sources.all())]),
}


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(list(_CHANGES)), st.integers(1, 6)), max_size=10))
def test_the_flow_diagram_always_adds_up(templates, tmp_path_factory, changes):
    with Project.open(shutil.copy(templates / "six.annot", tmp_path_factory.mktemp("flow"))) as project:
        for change, n in changes:
            _CHANGES[change](project, n)
        flow, library, trash = project.statistics.report().flow, papers(project), papers(project, "is:trashed")
    assert (flow.duplicates, flow.removed) == (sum(len(p.sightings) - 1 for p in library + trash), len(trash))
    left = flow.identified - flow.duplicates - flow.removed
    for stage in flow.stages:
        assert stage.screened == left
        left -= stage.excluded
    decisions = Counter(paper.decision for paper in library)
    assert (flow.included, flow.maybe, flow.undecided) == (decisions["include"], decisions["maybe"], decisions[None])
    assert left == flow.included + flow.maybe + flow.undecided
