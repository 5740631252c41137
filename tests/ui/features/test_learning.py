import threading

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest

from annotator.project.learning import meaning
from annotator.project.learning.learning import Learning
from annotator.ui.features.learning import assistant
from annotator.ui.features.learning.similar import SimilarPapers
from tests.ui.user import LEFT


@pytest.fixture
def user(start, forty):
    return start(forty.path)


def subjects(user, start=0, end=None):
    return {(paper - 1) % 4 for paper in user.selection.listed[start:end]}


@pytest.mark.parametrize("apart", [False, True], ids=["on a thread", "in a process"])
def test_the_queue_learns_behind_the_paper_on_screen(start, forty, monkeypatch, apart):
    monkeypatch.setattr(assistant, "_MOST_ON_A_THREAD", 0 if apart else 100)
    user = start(forty.path).commands("most likely relevant").presses("5")
    assert user.selection.current.number == 2 and subjects(user, 2, 11) == {0}
    user.presses("1", "Shift+Y")
    assert "WHY THIS PAPER" in user.screen.reader.view.toPlainText() and user.screen.reader.view.extraSelections()
    with user.reopens() as project:
        assert project.queue.stopping().read == [True, False] and len(project.papers.find("is:rated")) == 2


def test_a_larger_library_is_learned_only_when_asked_and_that_is_remembered(start, forty, monkeypatch):
    monkeypatch.setattr(assistant, "_MOST_ON_A_THREAD", 10)
    user = start(forty.path).presses("J")
    assert user.sees(assistant.Assistant)._process is None
    assert "Find similar papers" in user.screen.reader.view.toPlainText()
    user.screen.reader.view.anchorClicked.emit(QUrl("annotator:likes"))
    assert "More like this" in user.waits().screen.reader.view.toPlainText()
    user.closes()
    user = start(forty.path)
    assert "More like this" in user.screen.reader.view.toPlainText()
    assert "Find similar papers" in user.commands("similar papers and suggested").screen.reader.view.toPlainText()
    assert user.sees(assistant.Assistant)._process is None


def test_a_large_queue_follows_its_ranking_between_keys(user, monkeypatch):
    monkeypatch.setattr("annotator.ui.features.learning.prediction._MANY_PAPERS", 10)
    user.commands("most likely relevant").presses("5")
    assert user.selection.current.number == 2 and subjects(user, 2, 11) == {0}


def test_keys_do_not_wait_for_training(user, monkeypatch):
    user.commands("most likely relevant")
    release, real = threading.Event(), Learning.ranking
    monkeypatch.setattr(Learning, "ranking", lambda self: release.wait(30) and real(self))
    for expected in (2, 3, 4):
        user.types("5")
        user.qtbot.waitUntil(lambda: not (user.services.session.writer.busy or user.services.session.searcher.busy))
        assert user.selection.current.number == expected
    release.set()
    assert user.waits().selection.current.number == 4


def test_a_sentence_starts_the_queue_and_it_says_when_to_stop(user):
    user.commands("Describe what").types("violin concerts").presses("Return")
    assert subjects(user, 0, 10) == {2}
    user.clicks_row(20).presses("1")
    assert user.selection.row == 0
    user.presses(*"5" * 10, *"1" * 28)
    assert "You can stop: with 95% confidence" in user.notice
    user.clicks("See why")
    assert user.page.figures.text().startswith("10 relevant among 38 papers read in queue order · 1 unread")
    user.commands("Flow diagram")
    assert "left unread (n = 1); Records screened (n = 39)" in user.control("Flow of records").accessibleDescription()


def test_any_list_sorts_by_prediction(user):
    user.presses("J", "5").commands("Sort: Predicted")
    assert subjects(user, 0, 10) == {1}


def test_similar_papers_are_links_and_a_list(user):
    similar = user.sees(SimilarPapers).insight.similar
    assert len(similar) == 5 and similar[0].heading in user.screen.reader.view.toPlainText()
    user.screen.reader.view.anchorClicked.emit(QUrl(f"annotator:paper/{similar[0].id}"))
    assert user.waits().selection.current.number == similar[0].paper
    assert subjects(user.presses("Shift+L"), 0, 9) == {0}


def test_a_suggested_tag_waits_for_its_key(user):
    nearest = user.sees(SimilarPapers).insight.similar[0].paper
    user.selection.go_to(nearest - 1)
    user.presses("T").types("birds").presses("Return", "Esc").clicks_row(0)
    assert user.control("Accept the tag birds") and user.sidebar["birds"] == 1
    assert user.presses("G").sidebar["birds"] == 2


def test_a_topic_is_excluded_and_a_region_is_tagged(user, start):
    user.picks("Topic map").fills("Number of topics", "4").presses("Return", "Tab")
    page = user.page
    assert user.clicks("Exclude them").sidebar["Excluded"] == 10
    assert user.presses("Ctrl+Z").sidebar["Excluded"] == 0
    places = page.map.places()[1::4]
    (left, top), (right, bottom) = (places.min(axis=0) - 3).astype(int), (places.max(axis=0) + 3).astype(int)
    QTest.mousePress(page.map, LEFT, pos=QPoint(left, top))
    for corner in ((right, top), (right, bottom), (left, bottom)):
        QTest.mouseMove(page.map, QPoint(*corner))
    QTest.mouseRelease(page.map, LEFT, pos=QPoint(left, bottom))
    assert user.fills("Tag the selection", "ice").presses("Return").sidebar["ice"] == 10
    assert subjects(user.clicks("List them")) == {1}
    name, path = page.topics.lines[2].heading, user.services.session.project.path
    user.closes()
    assert len(subjects(start(path).picks(name))) == 1


def test_search_by_meaning_is_set_up_from_a_folder(start, path, model):
    user = start(path).presses("Ctrl+Shift+F").clicks("Use a folder").names_file(model)
    assert meaning.folder() == model
    user.presses("Ctrl+Shift+F").types("ocean currents").presses("Return")
    assert user.heading.startswith("Ebb")
