from annotator.ui.widgets import drawing_process
from annotator.ui.widgets.drawing_process import DrawingProcess


def test_a_formula_that_outlasts_its_time_ends_the_process(monkeypatch):
    process = DrawingProcess()
    assert process.draw(r"\frac12", is_displayed=False).svg.startswith(b"<svg")
    monkeypatch.setattr(drawing_process, "_TIME_TO_DRAW", 0)
    assert process.draw(r"\frac{a}{b}+" * 100, is_displayed=False) is None
    assert not process.is_alive
