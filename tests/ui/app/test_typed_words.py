"""A sentence is typed after each way of entering and confirming each field, and none of it runs as a command."""

from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from annotator import Project
from annotator.ui.services import stray_typing
from annotator.ui.services.actions import Actions
from tests.made_up import papers
from tests.ui.user import SHEETS

SENTENCE = "mix 5 Quick jars"


@pytest.fixture
def ran(monkeypatch):
    """The ids of the actions that have been run."""
    ids, run = [], Actions.run
    monkeypatch.setattr(Actions, "run", lambda self, id_: (ids.append(id_), run(self, id_)))
    monkeypatch.setattr(stray_typing, "_EXPECTED_MS", 60_000)  # so that a slow machine types as fast as a person
    monkeypatch.setattr(stray_typing, "_BETWEEN_LETTERS_MS", 2000)
    monkeypatch.setattr(stray_typing, "_STILL_TYPING", 60)
    return ids


def commands_in_a_sentence(user, ran):
    ran.clear()
    user.types(SENTENCE).qtbot.waitUntil(lambda: user.window.gate.is_open)
    user.pauses().qtbot.waitUntil(lambda: user.window.gate.is_open)
    return list(ran)


def fields(within):
    shown = (widget for widget in within.findChildren(QWidget) if widget.isVisible())
    kinds = QLineEdit | QPlainTextEdit | QAbstractSpinBox
    return [widget.accessibleName() for widget in shown if isinstance(widget, kinds) and widget.accessibleName()]


def click(field):
    """Through the window, which is how a click reaches a disabled field's parents."""
    window = field.window()
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=field.mapTo(window, field.rect().center()))


def test_no_field_of_any_screen_or_sheet_lets_a_sentence_run_after_enter_or_tab(busy, ran):
    window, navigation = busy.window, busy.services.navigation

    def open_(place):
        window.dialogs.dismiss()
        navigation.back_to_list()
        if place in navigation.screen_keys:
            navigation.show_screen(place)
        elif place != "papers":
            window.commands.run(place)
        busy.qtbot.waitUntil(lambda: window.gate.is_open)
        QApplication.processEvents()
        return window.dialogs.sheet or window.centralWidget()

    busy.presses("M")
    found, tried = {}, {"The new key"}
    for place in ["papers", "correct", "private-note", *navigation.screen_keys, *SHEETS.split()]:
        names = [name for name in fields(open_(place)) if name not in tried]
        tried.update(names)
        for name, key in product(names, ("Return", "Tab")):
            busy.services.listing.show(busy.services.listing.scope, paper=1)
            field = next(w for w in open_(place).findChildren(QWidget) if w.accessibleName() == name and w.isVisible())
            field.setFocus()
            busy.types("7" if isinstance(field, QAbstractSpinBox) else "owls").hits(key)
            if commands := commands_in_a_sentence(busy, ran):
                found[place, name, key] = commands
    assert len(tried) > 25 and found == {}


@pytest.mark.parametrize("where", [("L",), ("Ctrl+A",), ("Q", "3"), ("Shift+B",), ("Ctrl+3",)], ids=str)
def test_a_key_that_opens_a_field_never_lets_a_sentence_run(user, ran, where):
    found = {}
    for key in ("T", "N", "Shift+N", "Shift+C", "R", "E", "/"):
        user.window.dialogs.dismiss()
        user.presses("Esc", "L", *where).hits(key)
        user.qtbot.waitUntil(lambda: user.window.gate.is_open)
        if commands := commands_in_a_sentence(user, ran):
            found[key] = commands
    assert found == {}


def test_a_click_on_a_field_that_cannot_be_written_in_lets_no_sentence_run(user, ran):
    click(user.presses("Ctrl+A").control("Your note"))
    assert commands_in_a_sentence(user, ran) == []
    assert user.screen.status.message.text().startswith("Those words were ignored")


def test_no_button_beside_the_paper_lets_a_sentence_run_that_was_meant_for_it(user, ran):
    found = {}
    for name in ("Rate 4", "Include", "More or less room for the note"):
        if commands := commands_in_a_sentence(user.presses("Esc").clicks(name), ran):
            found[name] = commands
    assert found == {}


def test_a_tag_that_was_typed_without_enter_goes_to_the_paper_that_is_left(user):
    user.presses("T").types("owls").clicks_row(2)
    assert [paper.tags for paper in papers(user.services.project)[:3]] == [("owls",), (), ()]


def test_one_key_after_a_sheet_still_does_its_work(user):
    user.presses("Ctrl+K").types("all papers").hits("Return").waits().types("4")
    assert user.waits().selection.current.points == [4]


def test_enter_adds_a_tag_and_stays_for_the_next(user):
    click(user.control("Add a tag"))
    user.types("bandits").presses("Return").types("mix").presses("Return", "Return", "J")
    assert user.selection.row == 1
    with user.reopens() as project:
        assert (papers(project)[0].tags, project.papers.find("-is:undecided")) == (("bandits", "mix"), [])


def test_a_refused_input_keeps_its_sheet_open_with_the_text_in_it(start, path):
    with Project.open(path) as project:
        project.tags.add(1, "owls")
    user = start(path).picks("owls").commands("edit this tag").chooses("Rename…").types("x" * 101).presses("Return")
    assert ("1 to 100" in user.refusal, user.window.focusWidget().text(), user.notice) == (True, "x" * 101, "")
    assert user.presses("Backspace", "Return").sidebar["x" * 100] == 1 and user.window.dialogs.sheet is None
