"""Each person sees their own job."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel

from annotator import Project
from annotator.core.purposes import Purpose
from annotator.ui.widgets.chips import Look
from tests.made_up import papers


def menus(user):
    return [menu.text().replace("&", "") for menu in user.window.menuBar().actions()]


def words(user):
    """All that is written on the window's labels, buttons and sidebar."""
    shown = (w for kind in (QLabel, QAbstractButton) for w in user.window.findChildren(kind) if w.isVisible())
    return " ".join([*(widget.text() for widget in shown), *user.sidebar, *menus(user)])


def buttons(user):
    return {button.accessibleName() for button in user.screen.panel.findChildren(QAbstractButton) if button.isVisible()}


def chips(user, row):
    paper = user.selection.model.paper(row)
    return [(chip.text, chip.icon, chip.look) for feature in user.screen.features for chip in feature.chips(paper)]


def file_for_ann(path, purpose, *, assigned):
    with Project.open(path) as project:
        project.purposes.start(purpose)
        project.reviewers.add("Ann")
        project.assignments.add([1, 2, 3] if assigned else [], "Ann")
        project.exchange.send(sent := path.with_name("Ann.annot"), "Ann")
    return sent


def test_reading_and_notes_is_the_default_and_says_nothing_of_reviewing(user):
    assert menus(user) == ["File", "Edit", "View", "Go", "Paper", "Help"]
    assert not re.search("Round|Assign|Reviewer|Included", words(user))


@pytest.mark.parametrize(
    ("title", "menu"), [("Reading group", "Group"), ("Literature review", "Review"), ("Committee", "Committee")]
)
def test_each_purpose_starts_from_the_sidebar_with_its_steps_and_can_be_undone(user, title, menu):
    before = menus(user), user.sidebar
    steps = user.picks(title).page.steps
    assert (menus(user)[5:], [step.is_done for step in steps[:2]]) == ([menu, "Help"], [True, False])
    assert {action for step in steps for _, action in step.ways} <= {action.id for action in user.window.commands}
    assert (menus(user.presses("Ctrl+Z")), user.sidebar, user.page) == (*before, None)


def test_a_reading_group_never_meets_rounds_or_assignments(user):
    user.picks("Reading group").clicks("Name the term").types("Spring").presses("Return")
    user.clicks("Add members").types("Ann, Bo").presses("Return")
    seen = words(user) + words(user.picks("All papers").clicks("Nominate").clicks("Rate 4"))
    assert not re.search("(?i)round|assign|reviewer|exclude", seen + words(user.picks("Votes")))


def test_someone_who_screens_alone_gets_from_votes_to_decisions(user):
    user.picks("Literature review").clicks("My queue").presses("I", "X").clicks("Exclude: Off topic").presses(
        "I", "I", "I"
    )
    user.clicks("Go on to decide").clicks("Follow the votes")
    assert (user.sidebar["Included"], user.sidebar["Excluded"], user.services.project.papers.get(3).reason) == (
        4,
        2,
        "Off topic",
    )
    user.picks("All papers")
    assert chips(user, 0) == [("Included", "check-circle", Look.SOLID), ("include", "thumbs-up", Look.OUTLINED)]
    assert chips(user, 1) == [("Excluded", "x-circle", Look.SOLID), ("exclude", "thumbs-down", Look.OUTLINED)]


def test_a_lead_settles_a_blind_dispute_with_the_criteria_beside_it(start, path):
    with Project.open(path) as project:
        project.purposes.start(Purpose.REVIEW)
        project.rounds.change(criteria="**Owls** only <img src=x>")
        project.reviewers.add("Ann", "Bo")
        for name, vote in (("Ann", "include"), ("Bo", "exclude")):
            project.reviewers.act_as(name)
            project.ratings.set([1, 2] if name == "Ann" else [1], vote)
    user = start(path)
    assert (user.sidebar["Disputes"], chips(user, 0)) == (1, [])
    assert "<strong>Owls</strong> only &lt;img" in user.picks("Disputes").page.criteria.text()
    with user.clicks("Exclude: Wrong population").reopens() as project:
        assert (project.papers.get(1).reason, project.rounds.current().blind) == ("Wrong population", True)


def test_a_screeners_copy_shows_only_screening_and_ends_with_send_back(start, path):
    user = start(file_for_ann(path, Purpose.REVIEW, assigned=True))
    assert {"Rate include", "Exclude: Off topic"} <= buttons(user)
    assert not {"Include", "Decide for the team", "Assign by hand"} & buttons(user)
    user.presses("I", "I", "X")
    assert (user.sidebar["Voted include"], "Included" in user.sidebar, "Steps" in user.sidebar) == (2, False, False)
    assert not {"team", "new-round", "go-ranking", "trash", "nominate"} & {action.id for action in user.window.commands}
    assert [button.text() for button in user.screen.list.blank.findChildren(QAbstractButton) if button.isVisible()] == [
        "Send back…"
    ]


def test_a_file_that_is_sent_before_assigning_is_for_bidding(start, path):
    user = start(sent := file_for_ann(path, Purpose.COMMITTEE, assigned=False))
    assert "You are bidding" in user.notice and "Rate 3" not in buttons(user)
    user.clicks("Bid: want").clicks("Bid: rather not").clicks("Conflict of interest")
    assert [chips(user, row)[0][0] for row in range(3)] == ["Want", "Rather not", "Conflict of interest"]
    assert "Rate 3" in buttons(user.clicks("Rate instead"))
    user.closes()
    with Project.open(path) as project:
        project.exchange.receive([sent])
        assert project.papers.get(3).conflicts_of_interest == ("Ann",)


def test_a_near_miss_of_a_name_asks_who_is_meant(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann Lee")
    user = start(path).presses("Ctrl+R").types("Ann <ann@example.org>, A. Lee").presses("Return")
    user.clicks("It is Ann Lee").clicks("No, somebody new").presses("Esc", "W").types("ann lea").presses("Return")
    people = user.clicks("It is Ann Lee").services.session.overview.reviewers
    assert [(p.name, p.email, p.is_you) for p in people[:2]] == [
        ("A. Lee", "", False),
        ("Ann Lee", "ann@example.org", True),
    ]


def test_a_ballot_under_a_first_name_asks_who_is_meant_and_a_refused_one_keeps_its_text(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann Lee")
        project.shortlists.nominate(1)
        ballot = f"id,reviewer,rating\n{project.papers.get(1).id},Ann,9"
    user = start(path).commands("count returned").fills("Pasted votes", ballot).clicks("Count")
    user.clicks("It is Ann Lee")
    assert ("line 2" in user.refusal, user.control("Pasted votes").text()) == (True, ballot)
    user.fills("Pasted votes", ballot.replace(",9", ",4")).clicks("Count").clicks("It is Ann Lee")
    assert user.services.project.voting.tally().cast == {"Ann Lee": 1}


def test_a_click_on_exclude_waits_for_its_reason(user):
    user.picks("Literature review").clicks("My queue").clicks("Rate exclude").clicks("Exclude: Off topic")
    user.clicks("Rate exclude").clicks("Go on in the queue").clicks("Rate include")
    given = [
        (paper.your_rating.value, paper.your_rating.comment) for paper in papers(user.services.project, "is:rated")
    ]
    assert (given, user.selection.row) == ([("exclude", "Off topic"), ("exclude", ""), ("include", "")], 3)


def test_a_screen_that_was_opened_from_the_steps_closes_to_them(user):
    assert user.picks("Committee").clicks("Criteria").clicks("Close this screen").page.steps
    assert user.clicks("Close this screen").page is None


def test_blinding_is_not_got_round_or_exported_by_accident(start, path):
    file_for_ann(path, Purpose.COMMITTEE, assigned=True)
    user = start(path).presses("Ctrl+R").clicks("Work as Ann")
    assert user.services.session.overview.you.name == "chair"
    assert "You are working as Ann" in user.clicks("I am Ann").notice
    user.clicks("Back to chair").presses("Ctrl+E")
    assert "left out, because the round is blind" in words(user)
    assert "left out" not in words(user.clicks("Open the round"))


def test_a_group_corrects_a_members_name_and_undoes_an_addition_from_the_field(user):
    user.picks("Reading group").picks("Members").types("Dana Smtih").presses("Return").types("Bo").presses(
        "Return", "Ctrl+Z"
    )
    assert not re.search("(?i)round|assign|reviewer", words(user))
    user.clicks("Edit Dana Smtih").fills("Name", "Dana Smith").clicks("Save")
    assert user.services.session.overview.names == ["chair", "Dana Smith"]
