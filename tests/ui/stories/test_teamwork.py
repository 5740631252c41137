"""A chair and four reviewers who are all offline, each with a file of their own; and keeping work safe."""

import shutil
import threading
from collections import Counter
from xml.etree import ElementTree

from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.project import settings
from annotator.store import connections, recognition
from annotator.ui.features.teamwork.backups import Backups
from annotator.ui.features.teamwork.unsaved import UnsavedBanner
from tests.made_up import papers, read_csv
from tests.ui.stories.test_review import PEOPLE, assigned, waiting


def takes(user, *files):
    user.intake.take_files(files)
    return user.waits()


def returned(user, path):
    user.returns().commands("send back").names_file(path)
    return path


def test_five_people_and_five_files(start, listings, tmp_path):
    with Project.create(path := tmp_path / "workshop.annot") as project:
        project.sources.import_files(listings)
        project.rounds.change(reasons=["Off topic"], blind=True)
        project.reviewers.add(*PEOPLE)
    chair = start(path)
    chair.presses("Ctrl+R").clicks("Plan").clicks("Apply the plan")
    first = assigned(chair)
    assert sorted(Counter(who for _, who in first).values()) == [24, 24, 25, 25]

    for folder in ("out", "later"):
        (tmp_path / folder).mkdir()
    chair.clicks("Send to reviewers").clicks("A file for Annotator").presses("Return").names_file(tmp_path / "out")
    users = {name: start(tmp_path / "out" / f"workshop for {name}.annot") for name in PEOPLE}
    assert [(len(user.listed), user.services.listing.scope.is_queue) for user in users.values()] == [
        (sum(who == name for _, who in first), True) for name in PEOPLE
    ]
    ann = users["Ann"].returns().presses("S", "Shift+X", "5", "5")
    stale = returned(ann, tmp_path / "ann-early.annot")
    rated = next(paper for paper in papers(ann.services.session.project, "is:rated") if paper.your_rating.value == 5)
    dee = returned(users["Dee"].returns().presses("4", "4", "4"), tmp_path / "dee.annot")

    # Late papers, one of which proves to be a paper that Ann has rated; and Dee drops out.
    QApplication.clipboard().setText("\n\n".join(f"Late moths of kind {kind} fly." for kind in "abcdef"))
    chair.returns().presses("Esc", "Ctrl+V").presses("Return")
    project = chair.services.session.project
    moth = papers(project, "moths")[0]
    project.duplicates.merge([rated.id, moth.id])
    takes(chair, stale, dee).clicks("Merge").presses("Ctrl+R").clicks("Retire Dee").clicks("Plan").presses("Return")
    now = assigned(chair)
    assert (len(now), len({pair for pair in first if pair[1] != "Dee"} - now)) == (108, 1)

    chair.clicks("Send to reviewers").presses("Return").names_file(tmp_path / "later")
    files = []
    for name, key in (("Ann", "5"), ("Bo", "1"), ("Cy", "4")):
        user = takes(users[name].returns(), tmp_path / "later" / f"workshop for {name}.annot").clicks("Merge")
        user.presses("Q").presses(*[key] * waiting(user))
        files.append(returned(user, tmp_path / f"{name}.annot"))
    takes(chair.returns(), files[0], shutil.copy(files[0], tmp_path / "again.annot"), stale, files[1])
    assert [line[2] == "nothing new" for line in chair.control("Files to receive").lines] == [False, True, True, False]
    bars = chair.clicks("Merge").picks("Overview").page.progress.bars
    assert [(bar.title, bar.share) for bar in bars] == [("Cy", 0), ("Ann", 1), ("Bo", 1), ("Dee", 1)]
    takes(chair, files[2]).clicks("Merge").picks("Criteria").clicks("Blind")
    assert ("Ann", 5) in [(r.reviewer, r.value) for r in project.papers.get(moth.id).ratings if r.counts]

    disputes = chair.sidebar["Disputes"]
    chair.picks("Disputes").presses(*["Alt+1"] * disputes).picks("Decide")
    chair.sets("Rule", "Follow unanimous ratings").clicks("Apply the rule")
    chair.presses("Ctrl+E").presses("Return").names_file(tmp_path / "decisions.csv")
    chair.presses("Ctrl+E").clicks("Ratings").presses("Return").names_file(tmp_path / "ratings.csv")
    decisions = Counter(row["decision"] for row in read_csv(tmp_path / "decisions.csv"))
    assert decisions == {"include": 54 - disputes, "exclude": disputes}
    assert sum(row["round"] == "Round 1" for row in read_csv(tmp_path / "ratings.csv")) == 108
    chair.commands("flow diagram").clicks("Save as SVG").names_file(tmp_path / "flow.svg")
    lines = set(map(str.strip, ElementTree.parse(tmp_path / "flow.svg").getroot().itertext()))
    assert {"Databases (n = 63)", "Duplicate records removed (n = 9)", f"Off topic (n = {disputes})"} <= lines


def test_a_newcomer_joins_a_folder_and_two_versions_of_a_note_are_settled(start, user, tmp_path):
    (shared := tmp_path / "team").mkdir()
    user.commands("shared folder").presses("Return").names_file(shared)
    assert user.control("Shared folder").text().startswith("Exchanged at")
    other = start().presses("Ctrl+W").clicks("Join a team").names_file(shared).clicks("chair")
    assert other.notice == f"You have joined. Your own copy is {other.services.project.path}."
    for window, text in ((other, "there"), (user, "here")):
        window.returns().presses("N").types(text).presses("Esc")
    for window in (other, user):
        window.returns().clicks("Shared folder").clicks("Exchange now")
    user.picks("Conflicts").clicks("Compare them")
    assert [user.control(f"Version {n}").toPlainText() for n in (1, 2)] == ["here", "there"]
    with user.clicks("Keep both").reopens() as project:
        assert ([note.text for note in papers(project)[0].notes], papers(project, "is:conflict")) == (
            ["here\n\nthere"],
            [],
        )


def test_a_reviewers_new_file_offers_her_earlier_work_and_never_the_chairs_project(start, user, tmp_path):
    project = user.services.session.project
    project.reviewers.add("Ann")
    for name in ("first.annot", "second.annot"):
        project.exchange.send(tmp_path / name, "Ann")
    project.decisions.set(1, "exclude")
    first = start(tmp_path / "first.annot").presses("4")
    assert first.notice.startswith("These papers are for Ann")
    first.closes()
    assert start(tmp_path / "second.annot").clicks("Bring it in").clicks("Merge").sidebar["Rated by me"] == 1


def test_a_private_note_is_written_by_key(user):
    with user.presses("Shift+N").types("mine").presses("Esc", "J").reopens() as project:
        assert [[(n.text, n.private) for n in paper.notes] for paper in papers(project)[:2]] == [[("mine", True)], []]


def test_edits_wait_for_a_vanished_drive_and_are_stored_in_order(user, unplug):
    plug_in = unplug()
    user.presses("3", "4", "N").types("kept").presses("Esc")
    assert (user.screen.status.saved.text(), user.sees(UnsavedBanner).text[:18]) == (
        "Not saved",
        "Not saved: 3 edits",
    )
    plug_in()
    assert user.clicks("Try now").sees(UnsavedBanner).text == ""
    with user.reopens() as project:
        assert (papers(project)[0].points, papers(project)[0].notes[0].text) == ([4], "kept")


def test_edits_that_cannot_be_stored_are_saved_elsewhere(user, unplug, tmp_path):
    user.presses("2")
    unplug()
    user.presses("J", "5").clicks("Save elsewhere").names_file(tmp_path / "safe.annot")
    with user.reopens() as project:
        assert (project.path.name, [paper.points for paper in papers(project)[:2]]) == ("safe.annot", [[2], [5]])


def test_a_backup_is_previewed_and_restored(user, tmp_path):
    user.presses("2").sees(Backups).verify_and_back_up()
    user.waits().presses("J", "3").commands("backups")
    assert [line[3] for line in user.control("List of backups").lines] == ["2", "1  (-1)"]
    user.clicks("Restore").names_file(tmp_path / "old.annot").waits()
    assert (user.window.windowTitle(), user.sidebar["Rated by me"]) == ("old – Annotator", 1)


def test_closing_does_not_wait_for_the_check_of_the_file(user, monkeypatch):
    has_begun = threading.Event()

    def check_for_ever(connection, path):
        connections.driver_of(connection).create_function("begun", 0, has_begun.set)
        endless = "WITH RECURSIVE each(n) AS (SELECT begun() UNION ALL SELECT 1 FROM each) SELECT count(*) FROM each"
        connection.exec_driver_sql(endless).scalar()

    monkeypatch.setattr(recognition, "require_sound", check_for_ever)
    user.sees(Backups).verify_and_back_up()
    assert has_begun.wait(60)
    user.closes()
    assert user.screen is None


def test_a_damaged_project_offers_its_rescue(start, path, tmp_path):
    with path.open("r+b") as stream:
        stream.truncate(path.stat().st_size - 5000)
    user = start(path).clicks("Rescue").names_file(tmp_path / "rescued.annot")
    assert (len(user.listed), "could still be read" in user.notice) == (6, True)


def test_a_project_in_a_synced_folder_is_moved_out_of_it(start, path, home, tmp_path):
    (tmp_path / "Dropbox").mkdir()
    user = start(shutil.copy(path, tmp_path / "Dropbox")).clicks("Do that").presses("4")
    assert user.services.session.project.path.parent == home
    user.closes()
    with Project.open(path) as project:
        project.syncing.sync(tmp_path / "Dropbox" / "six exchange")
        assert papers(project)[0].points == [4]
    assert settings.recent_projects() == [home / "six.annot"]
    user = start(tmp_path / "Dropbox" / "six.annot")
    assert "You have moved this project" in user.notice
    assert user.clicks("Open that one").services.project.path.parent == home
