"""Rules, ties and the queue, as they are used in the window."""

from PySide6.QtWidgets import QCheckBox

from annotator import Project
from tests.made_up import on_subjects, papers


def screened_by_two(path, verdicts):
    with Project.open(path) as project:
        project.rounds.change(scale="three-way", reasons=["Wrong population", "Wrong design"])
        for at, name in enumerate(["Ann", "Bo"]):
            project.reviewers.act_as(name)
            for paper, given in verdicts.items():
                project.ratings.set(paper, *given[at])
    return path


def test_following_unanimous_ratings_records_their_reason(start, path):
    verdicts = {1: [("exclude", "Wrong design")] * 2, 2: [("exclude",)] * 2, 3: [("include",)] * 2}
    user = start(screened_by_two(path, verdicts)).commands("decide by rank")
    assert [line[2:5] for line in user.page.table.lines] == [["2", "", ""], ["", "", "2"], ["", "", "2"]]
    with user.clicks("Apply the rule").reopens() as project:
        assert [paper.reason for paper in papers(project)[:3]] == ["Wrong design", "Rated low by all", ""]


def test_settling_a_dispute_takes_the_reason_of_whoever_excluded(start, path):
    verdicts = {1: [("exclude", "Wrong design"), ("include",)]}
    with start(screened_by_two(path, verdicts)).picks("Disputes").presses("X").reopens() as project:
        assert (project.papers.get(1).decision, project.papers.get(1).reason) == ("exclude", "Wrong design")


def test_the_chair_chooses_among_all_the_tied_papers(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann")
        for numbers, point in (([1], 5), ([2, 3, 4, 5], 4), ([6], 1)):
            project.ratings.set(numbers, point)
        last_of_the_tie = project.papers.get(5).heading
    user = start(path).picks("Decide").sets("Rule", "Accept the best")
    user.control("How many").setValue(2)
    user.clicks("Exclude the rest")
    assert "4 papers are tied at 4.00 for the last place" in user.page.warning.text()
    assert [line[5] for line in user.page.table.lines] == ["1", "=2", "=2", "=2", "=2", "6"]
    user.clicks("Choose among the tied papers")
    assert sum(box.isVisible() and "·" in box.text() for box in user.window.findChildren(QCheckBox)) == 4
    with user.clicks(last_of_the_tie).clicks("Done").clicks("Apply the rule").reopens() as project:
        assert (project.papers.find("decision:include"), project.papers.find("is:undecided")) == ([1, 5], [])


def test_a_rule_says_how_many_of_the_rest_it_leaves_until_their_reviews_are_in(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann")
        project.assignments.add([3], "Ann")
        for paper, point in ((1, 5), (2, 3), (3, 1)):
            project.ratings.set(paper, point)
    user = start(path).picks("Decide").sets("Rule", "Accept the best")
    user.control("How many").setValue(1)
    assert "Left undecided" not in user.page.warning.text()
    warning = user.clicks("Exclude the rest").page.warning.text()
    assert "Left undecided until all reviews are in: 1 paper of the rest." in warning


def test_a_mistyped_name_is_removed_from_every_list_and_one_with_work_stays(start, path):
    with Project.open(path) as project:
        project.reviewers.switch_to("Anm")
        project.reviewers.switch_to("Bo")
        project.notes.set(1, "Mine")
        project.reviewers.switch_to("chair")
    user = start(path).presses("Ctrl+R").clicks("Retire Anm").clicks("Retire Bo")
    assert user.services.session.overview.names == ["Bo", "chair"] and "Their work stays" in user.notice
    assert user.presses("Ctrl+Z", "Ctrl+Z").services.session.overview.names == ["Anm", "Bo", "chair"]


def test_a_reader_who_removes_a_mistyped_name_is_alone_again(start, path):
    with Project.open(path) as project:
        project.reviewers.switch_to("Anm")
        project.reviewers.switch_to("chair")
    user = start(path)
    assert user.services.session.overview.is_team
    assert not user.presses("Ctrl+R").clicks("Retire Anm").services.session.overview.is_team


def test_trashing_a_paper_in_the_queue_goes_on_to_the_next(start, path):
    with Project.open(path) as project:
        project.sources.import_text("\n\n".join(on_subjects(6)))
    with start(path).presses("Q", "3", "3", "3", "Del", "5").reopens() as project:
        assert (project.papers.find("is:trashed"), project.papers.find("rating:5")) == ([4], [5])


def test_whoever_is_not_the_chair_can_read_the_round_and_is_told_who_changes_it(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann")
        project.rounds.change(criteria="Sound?")
        project.reviewers.switch_to("Ann")
    user = start(path).picks("Criteria")
    criteria = user.page.criteria
    assert (criteria.text(), criteria.isReadOnly(), user.control("Blind").isEnabled()) == ("Sound?", True, False)
    assert user.page.why_fixed.text() == "Only the chair, chair, can change this round; ask them."
