from concurrent.futures import Future

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.core.anchors import Anchor
from annotator.core.markup import render
from annotator.core.markup.drawing import draw
from annotator.core.notes.highlights import Highlight
from annotator.ui.widgets import drawings

SUM = r"\sum_{i=1}^n \log w_i"
OWLS = rf"Owls 🦉 pick ($\binom{{n}}{{k}}$), at a cost of ${SUM}$ in all. Voles keep $\frac{{\Own}}{{2}}$ of it."


@pytest.fixture
def read(start, path):
    """Opens the window on a paper with this abstract, and with highlights as the first release stored them."""

    def read(abstract, *quotes):
        text = "".join(span.text for span in render(abstract))
        with Project.open(path) as project:
            project.papers.correct(1, {"title": "Owls", "abstract": abstract})
            for quote in quotes:
                project.highlights.add(1, Highlight(Anchor.at(text, text.index(quote), text.index(quote) + len(quote))))
        return start(path)

    return read


@pytest.fixture
def deliver(monkeypatch, qtbot):
    """Holds drawings back until it is called."""
    orders = {}
    monkeypatch.setattr(drawings, "order", lambda formulas: [orders.setdefault(f, Future()) for f in formulas])

    def deliver(view):
        for formula, order in orders.items():
            order.set_result(draw(formula.source, is_displayed=formula.is_displayed))
        qtbot.waitUntil(lambda: not view.awaits_drawings)

    return deliver


def marked(view):
    cursors = [QTextCursor(selection.cursor) for selection in view.extraSelections()]
    return [view.text_between(*map(view.text_position, (c.selectionStart(), c.selectionEnd()))) for c in cursors]


def inks(view):
    """The lightness of the darkest and lightest points of the formula that the abstract consists of."""
    view.select_passage(0, 0)
    line, picture = view.cursorRect(), view.viewport().grab().toImage()
    points = [(line.left() + x, y) for x in range(30) for y in range(line.top(), line.bottom())]
    lightness = [picture.pixelColor(*point).lightness() for point in points]
    return min(lightness), max(lightness)


def test_a_formula_is_drawn_in_the_background_in_both_themes_and_is_there_at_once_the_next_time(read, qtbot):
    user = read(f"${SUM}$")
    view = user.screen.reader.view
    qtbot.waitUntil(lambda: view.typeset_formulas == [SUM], timeout=60_000)
    for theme in ("light", "dark"):
        user.window.theme.set_mode(theme)
        darkest, lightest = inks(view)
        assert darkest < 80 and lightest > 180
    assert user.hits("J", "K") and view.typeset_formulas == [SUM]
    assert user.presses("O") and view.typeset_formulas == []


def test_the_selection_and_highlights_stay_on_their_text_when_drawings_arrive(read, deliver):
    user = read(OWLS, "cost of ∑i=1n log wi in", "Voles")
    view = user.presses("V").screen.reader.view
    before = view.abstract, view.selected_passage(), marked(view)
    assert "log wi" in view.toPlainText() and before[2] == ["cost of ∑i=1n log wi in", "Voles"]
    deliver(view)
    assert view.typeset_formulas == [r"\binom{n}{k}", SUM]
    assert "cost of \ufffc in all. Voles keep Own/2" in view.toPlainText()
    assert (view.abstract, view.selected_passage(), marked(view)) == before
    view.copy()
    assert QApplication.clipboard().text() == "Owls 🦉 pick (C(n, k)), at a cost of ∑_(i=1)ⁿ log w_i in all."


def test_highlights_and_search_hits_work_on_the_text_of_typeset_formulas(read, deliver):
    user = read(OWLS)
    deliver(view := user.screen.reader.view)
    user.presses("/").types("log voles").waits().presses("Esc")
    assert marked(view) == ["∑i=1n log wi", "Voles"]
    user.presses("V", "H")
    assert view.toPlainText().count("of it.\nYOUR HIGHLIGHTS") == 1
    with user.reopens() as project:
        (highlight,) = project.highlights.yours(1)
    assert highlight.passage.quote == "Owls 🦉 pick (binom n k), at a cost of ∑i=1n log wi in all."


def test_the_lines_in_view_stay_where_they_are_when_drawings_arrive_above_them(read, deliver):
    user = read(r"$$\begin{matrix} a \\ b \\ c \\ d \end{matrix}$$" + " Owls hunt by ear." * 400)
    view = user.screen.reader.view
    view.select_passage(2000, 2000)
    view.verticalScrollBar().setValue(400)
    top = view.cursorRect().top()
    deliver(view)
    assert view.typeset_formulas and view.cursorRect().top() == top


def test_a_formula_is_text_while_it_is_far_too_wide_for_the_page(read, deliver):
    user = read(r"So $\sqrt{2}" + " + x" * 26 + "$, we find.")
    deliver(view := user.screen.reader.view)
    assert view.typeset_formulas
    view.setFixedWidth(300)
    assert not view.typeset_formulas and view.abstract in view.toPlainText()


def test_a_structured_abstract_is_set_in_paragraphs_and_keeps_its_earlier_highlights(read):
    view = read("BackgroundOwls hunt.MethodsWe watched.ResultsThey ate.", "hunt.MethodsWe").screen.reader.view
    assert view.abstract == "Background Owls hunt.\nMethods We watched.\nResults They ate."
    assert marked(view) == ["hunt.\nMethods We"]
