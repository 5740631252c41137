import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLabel, QTextBrowser

from annotator import Project
from tests.made_up import ABSTRACTS, REWORDED, papers


@pytest.fixture
def user(start, path):
    """With one merge, and three questions."""
    with Project.open(path) as project:
        project.sources.import_text("\n\n".join([REWORDED, *(ABSTRACTS[n][:140] for n in (1, 3, 5))]))
    return start(path)


def test_one_key_answers_a_pair_and_undo_brings_it_back(user):
    screen = user.picks("Duplicates").page
    first, second, third = screen.list.lines
    assert (user.sidebar["Duplicates"], first.score >= second.score >= third.score) == (3, True)
    user.presses("S", "Y", "N")
    assert (list(screen.list.lines), user.sidebar["Duplicates"], user.sidebar["All papers"]) == ([first], 1, 8)
    assert user.presses("Ctrl+Z") and screen.list.current == third
    assert user.presses("Y", "Y") and screen.blank.title.text() == "Nothing to check"
    assert len(user.presses("Esc").listed) == 6


def test_automatic_merges_are_audited_with_the_differing_words_marked(user):
    screen = user.presses("D").clicks("Merged automatically").page
    assert screen.reason.text() == "Abstracts 93% alike."
    marks = [screen.comparison.document().find(word).charFormat().background().color() for word in ("steadily", "grow")]
    assert [mark == user.window.theme["hit"] for mark in marks] == [True, False]
    assert user.presses("N").sidebar["All papers"] == 10


def test_the_reader_leads_to_its_papers_question(user):
    heading = user.presses("J").heading
    assert user.clicks("Compare").page.list.current.heading == heading


def test_a_papers_copies_are_compared_chosen_from_and_separated(user):
    second = user.presses("J", "J", "C").selection.current.sightings[1].record
    view = user.window.dialogs.sheet.findChild(QTextBrowser)
    assert "Show this" in view.toPlainText()
    view.anchorClicked.emit(QUrl(f"annotator:{user.selection.current.id}/abstract"))
    assert user.waits().screen.reader.view.abstract == ABSTRACTS[2]
    view.anchorClicked.emit(QUrl(f"annotator:{second}"))
    assert any(own.text().startswith("Separated") for own in user.waits().window.dialogs.sheet.findChildren(QLabel))
    with user.presses("Esc").reopens() as project:
        assert len(papers(project)) == 10
