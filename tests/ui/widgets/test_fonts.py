import pytest
from PySide6.QtGui import QFont, QTextLayout

from annotator.bundled import bundled
from annotator.ui.widgets import fonts


def runs(text, font):
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout.glyphRuns()


@pytest.mark.parametrize(
    ("family", "text", "drawn_in"),
    [
        (fonts.INTERFACE, "Naïve α Ж", "Inter"),
        (fonts.READING, "Naïve α Ж", "Source Serif 4"),
        (fonts.FIXED, "x_1", "Source Code Pro"),
        (fonts.READING, "∇ℝ∈𝒪", "STIX Two Math"),
        (fonts.INTERFACE, "∇ℝ∈", "DejaVu Sans"),
    ],
)
def test_text_is_drawn_in_the_fonts_that_come_with_the_program(qapp, family, text, drawn_in):
    fonts.load()
    assert {run.rawFont().familyName() for run in runs(text, QFont(family))} == {drawn_in}


def test_the_interface_shows_the_characters_that_were_typed(qapp):
    font = fonts.interface_font()
    (run,) = runs("3x4->5", font)
    assert run.glyphIndexes() == run.rawFont().glyphIndexesForString("3x4->5")


def test_a_mathematical_symbol_leaves_its_line_as_tall_as_it_was(qapp):
    def height(text):
        layout = QTextLayout(text, fonts.interface_font())
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        return line.height()

    assert height("a 𝒪 ∇") <= height("a") + 2


def test_every_font_file_has_its_licence():
    licences = bundled("resources", "fonts", "LICENSES.txt").read_text(encoding="utf-8")
    names = {path.name.partition("-")[0] for path in bundled("resources", "fonts").glob("*.[ot]tf")}
    assert len(names) == 3
    assert all(f" {name}-" in licences for name in names)
