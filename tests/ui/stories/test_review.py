"""A chair and four reviewers, taking turns on one project."""

from collections import Counter
from xml.etree import ElementTree

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from annotator import Project
from annotator.ui.features.reviewing.panel.criteria import CriteriaSection
from annotator.ui.features.reviewing.panel.reviewers import ReviewersSection
from tests.made_up import papers, read_csv

PEOPLE = ["Ann", "Bo", "Cy", "Dee"]


def assigned(user):
    found = papers(user.services.session.project)
    return {(paper.id, a.reviewer) for paper in found for a in paper.assignments if a.current}


def becomes(user, name):
    return user.presses("Esc", "W").clicks(name)


def waiting(user):
    return user.sidebar["My queue"] or 0


def set_up_and_pilot(user, listings):
    """Returns the paper and reviewer that have a conflict of interest."""
    user.intake.take_files(listings)
    assert user.waits().presses("Return").notice == "57 read, 8 duplicates, 49 papers."

    # A reworded copy is compared, merged, and taken back.
    words = user.selection.current.text.split()
    QApplication.clipboard().setText(" ".join("thus" if at % 9 == 4 else word for at, word in enumerate(words)))
    user.presses("Ctrl+V").presses("Return").clicks("Check them").presses("Y")
    assert user.sidebar["All papers"] == 49
    assert user.presses("Ctrl+Z").sidebar["All papers"] == 50
    user.presses("Ctrl+Z", "Esc")

    user.commands("set up the round").fills("Criteria", "Is it sound?").fills("Label for 5", "Must have")
    user.fills("Reasons for exclusion", "Off topic\nUnsound").clicks("Blind")
    user.presses("Ctrl+R").types(", ".join(PEOPLE)).presses("Return")
    user.clicks("Edit Ann").fills("Capacity", "45").fills("Expertise", "video, audio").clicks("Save")
    user.presses("Esc", "Shift+A").clicks("Bo").presses("Esc")
    conflict = user.selection.current.id, "Bo"
    assert "<p>Is it sound?</p>" in user.sees(CriteriaSection).criteria.text()

    # The pilot.
    user.commands("new round").types("Pilot").sets("Papers of the new round", "A random sample, as a pilot")
    assert user.presses("Return").sidebar["This round"] == 5
    for name in PEOPLE:
        becomes(user, name).presses("Q")
        user.presses(*"12345"[: waiting(user)])
        assert waiting(user) == 0
    becomes(user, "chair").picks("Overview")
    assert [bar.share for bar in user.page.progress.bars] == [1] * 4
    assert user.page.pairs.bars == []
    user.picks("Pilot").clicks("Blind").sets("Current round", "Round 1").clicks("Blind").sets("Current round", "Pilot")
    assert "Ann and Cy" in [bar.title for bar in user.picks("Overview").page.pairs.bars]
    assert len(user.clicks("Ann and Cy").listed) == 5

    user.picks("Pilot").sets("Current round", "Round 1").clicks("Blind")
    return conflict


def test_a_chair_and_four_reviewers(start, listings, tmp_path):
    user = start(tmp_path / "workshop.annot")
    conflict = set_up_and_pilot(user, listings)
    user.presses("Ctrl+R").clicks("Plan").clicks("Apply the plan")
    first = assigned(user)
    assert (sorted(Counter(who for _, who in first).values()), conflict in first) == ([24, 24, 25, 25], False)

    # Ann skips one and declines one. Dee stops after three.
    becomes(user, "Ann").presses("S")
    declined = user.selection.current.id, "Ann"
    user.presses("Shift+X")
    user.presses(*["5"] * waiting(user))
    becomes(user, "Dee").presses("4", "4", "4")
    assert "rated (hidden)" in user.picks("All papers").sees(ReviewersSection).lines.text()

    becomes(user, "chair")
    QApplication.clipboard().setText("\n\n".join(f"Late moths of kind {kind} fly." for kind in "abcdef"))
    user.presses("Ctrl+V").presses("Return").presses("Ctrl+R").clicks("Plan").presses("Return")
    second = assigned(user)
    assert (first - {declined} <= second, len(second), declined in second) == (True, 110, False)
    user.clicks("Retire Dee").clicks("Plan").presses("Return")
    third = assigned(user)
    assert {pair for pair in second if pair[1] != "Dee"} <= third
    assert (len(third), sum(who == "Dee" for _, who in third)) == (110, 3)

    for name, key in (("Ann", "5"), ("Bo", "1")):
        becomes(user, name).presses(*[key] * waiting(user))
    behind = becomes(user, "chair").picks("Overview").page.progress.bars[0]
    assert (behind.title, behind.share, user.sidebar["Disputes"] > 0) == ("Cy", 0, True)
    becomes(user, "Cy").presses(*["4"] * waiting(user))
    becomes(user, "chair").picks("Round 1").clicks("Blind")

    disputes = user.sidebar["Disputes"]
    cards = {label.text() for label in user.picks("Disputes").control("Ratings and criteria").findChildren(QLabel)}
    assert {"Bo", "1"} <= cards
    user.presses("Alt+2", *["X"] * (disputes - 1))
    assert user.page.blank.title.text() == "No disputes"
    user.picks("Decide").sets("Rule", "Follow unanimous ratings").clicks("Apply the rule")
    assert (user.sidebar["Accepted"], user.sidebar["Rejected"]) == (55 - disputes, disputes)

    user.presses("Ctrl+E").presses("Return").names_file(tmp_path / "decisions.csv")
    user.presses("Ctrl+E").clicks("Ratings").presses("Return").names_file(tmp_path / "ratings.csv")
    assert Counter(row["reason"] for row in read_csv(tmp_path / "decisions.csv")) == {"": 54, "Unsound": 1}
    assert sum(row["round"] == "Round 1" for row in read_csv(tmp_path / "ratings.csv")) == 110
    user.commands("flow diagram").clicks("Save as SVG").names_file(tmp_path / "flow.svg")
    lines = set(map(str.strip, ElementTree.parse(tmp_path / "flow.svg").getroot().itertext()))
    assert {"Databases (n = 63)", "Duplicate records removed (n = 8)", "Records screened (n = 55)"} <= lines
    assert {f"Records excluded (n = {disputes})", f"Studies included in review (n = {55 - disputes})"} <= lines
    assert "Unsound (n = 1)" in lines and not any("Reports sought" in line for line in lines)


def test_the_diagram_saves_as_png_and_pdf_and_a_box_lists_its_papers(user, tmp_path):
    user.presses("I").commands("flow diagram")
    user.clicks("Save as PNG").names_file(tmp_path / "flow").clicks("Save as PDF").names_file(tmp_path / "flow")
    view = user.page.view
    assert QImage(tmp_path / "flow.png").width() == 3 * view.diagram.width
    assert (tmp_path / "flow.pdf").read_bytes()[:4] == b"%PDF"
    included, _ = view.diagram.boxes[-1]
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.placing().map(QPointF(*included.centre)).toPoint())
    assert len(user.waits().listed) == 1


def test_a_bid_and_a_comment_are_made_by_key_and_a_plan_changed_by_hand(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann", "Bo", "Cy")
    user = start(path, reviewer="Cy").presses("+", "K", "3", "Shift+C").types("Fine").presses("Esc", "J", "-")
    user.presses("Ctrl+R").clicks("1 reviewer for each paper").clicks("Plan")
    table = user.control("Planned reviews")
    assert (len(table.lines), {line[3] for line in table.lines}) == (
        6,
        {"has rated it already", "keeps the loads even"},
    )
    table.go_to(1)
    with user.sets("Give this review to", "Cy").clicks("Apply the plan").reopens() as project:
        first, second = papers(project)[:2]
        assert (first.ratings[0].comment, second.assignments[0].reviewer) == ("Fine", "Cy")


def test_the_keys_follow_the_scale_and_a_refused_change_is_put_back(user):
    user.commands("set up the round").sets("Scale", "1 to 7").presses("Esc", "7").commands("set up the round")
    user.sets("Scale", "1 to 3")
    assert ("cannot change" in user.notice, user.control("Scale").currentText()) == (True, "1 to 7")
