import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator import Project

UNKNOWN = "[[paaaaaaaaaaaa]]"


@pytest.fixture
def hoot(path):
    """The id of the first paper, whose name is Hoot."""
    with Project.open(path) as project:
        return project.papers.get(1).id


@pytest.fixture
def with_note(start, path):
    def with_note(text):
        with Project.open(path) as project:
            project.notes.set(1, text)
        return start(path)

    return with_note


def stored(user):
    return user.waits().services.project.notes.edit(1).text


def rendered(user):
    return user.control("Your note, rendered")


def tick(user, index):
    note = rendered(user)
    point = (note.checkboxes[index].box.center() - note.scrolled_by).toPoint()
    QTest.mouseClick(note.viewport(), Qt.MouseButton.LeftButton, pos=point)
    return user.waits()


def test_a_formula_in_a_note_is_typeset_and_copied_as_text(with_note, qtbot):
    note = rendered(with_note("🦉 $5 and $10 for $x^2$\n\n$$\\| \\nabla_\\theta f \\|$$\n\n- *so* $\\frac{a}{b}$."))
    qtbot.waitUntil(lambda: note.typeset_formulas == [r"\| \nabla_\theta f \|", r"\frac{a}{b}"], timeout=60_000)
    note.selectAll()
    note.copy()
    assert QApplication.clipboard().text() == "🦉 $5 and $10 for x2\n‖ ∇_θ f ‖\nso a/b."


def test_a_click_on_a_checkbox_is_stored_and_undone_and_opens_no_editor(with_note, hoot):
    text = f"- [ ] read [[{hoot}]]\n\n  ```\n  - [ ] code\n  ```\n- [x] ask"
    user = with_note(text)
    assert stored(tick(user, 0)) == text.replace("[ ] read", "[x] read")
    assert [box.is_ticked for box in rendered(tick(user, 1)).checkboxes] == [True, False]
    assert stored(user.presses("Ctrl+Z")) == text.replace("[ ] read", "[x] read")
    assert stored(user.presses("Ctrl+Z")) == text
    assert [box.is_ticked for box in rendered(user).checkboxes] == [False, True]


def test_ticking_far_down_a_note_leaves_it_scrolled_there(with_note):
    user = with_note("- [ ] owl\n" * 80)
    bar = rendered(user).verticalScrollBar()
    bar.setValue(end := bar.maximum())
    assert stored(tick(user, 79)).endswith("- [ ] owl\n- [x] owl\n")
    assert bar.value() == end > 0


def test_a_link_shows_its_name_in_the_editor_and_is_stored_as_it_was(with_note, hoot):
    text = f"🦉 [[{hoot}]] [[{hoot}|a|b]] {UNKNOWN} [[plain]]"
    user = with_note(text)
    assert rendered(user).toPlainText() == "🦉 Hoot a|b paaaaaaaaaaaa [[plain]]"
    assert user.presses("N").control("Your note").toPlainText() == f"🦉 [[Hoot]] [[a|b]] {UNKNOWN} [[plain]]"
    assert stored(user.types("!").presses("Esc")) == text + "!"


def test_a_link_can_be_renamed_cut_pasted_and_brought_back(with_note, hoot):
    user = with_note(f"[[{hoot}|Hoot]]").presses("N", "Left", "Left").types("er").waits()
    editor = user.control("Your note")
    assert QApplication.activePopupWidget() is None
    user.presses("Ctrl+A", "Ctrl+X")
    assert QApplication.clipboard().text() == f"[[{hoot}|Hooter]]"
    user.presses("Ctrl+V", "Ctrl+V", "Ctrl+A", "Delete", "Ctrl+Z")
    assert editor.toPlainText() == "[[Hooter]][[Hooter]]"
    assert stored(user.presses("Esc")) == f"[[{hoot}|Hooter]]" * 2


def test_what_is_typed_after_a_broken_link_is_no_link(with_note, hoot):
    user = with_note(f"[[{hoot}|H]]").presses("N")
    editor = user.control("Your note")
    for _ in "H]]":
        editor.textCursor().deletePreviousChar()
    assert stored(user.types("| [[|zz]]").presses("Esc")) == "[[| [[|zz]]"
