import pytest

from annotator.core.markup import plain, render
from annotator.core.markup.drawing import draw
from annotator.core.markup.formula_text import formula_text
from annotator.core.notes.markdown import defused, escaped, glimpse, to_html, to_window_html
from annotator.core.notes.tasks import toggled

STACKED = [
    r"\frac{a}{b}",
    r"\binom{n^{2}}{k}",
    r"{k \choose 2}",
    r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}",
    r"\sum_{i=1}^n \bm{x}_i",
    r"\sqrt{5%}",
    r"x_i^2",
    r"e^{x^2}",
    r"\mathbb{E}[\hat{y}]",
]


def formulas_in(source):
    return list(dict.fromkeys(span.formula for span in render(source) if span.formula))


@pytest.mark.parametrize("source", STACKED)
def test_what_text_cannot_carry_is_marked_and_can_be_drawn(source):
    assert [formula.source for formula in formulas_in(f"So ${source}$ holds.")] == [source]
    drawing = draw(source, is_displayed=False)
    assert b"<path" in drawing.svg and 0.3 < drawing.width < 6 and 0.6 < drawing.ascent + drawing.descent < 3


@pytest.mark.parametrize("source", [r"$2.5\times$", r"$x^2 + y_i$", r"$\mathbb{R}^d$", r"$\summary$", "$5 and $10"])
def test_what_text_can_carry_stays_text(source):
    assert formulas_in(source) == []


def test_formulas_are_found_without_dollar_signs_and_side_by_side():
    source = r"\frac{1}{2} and $\sqrt2$$\sqrt2$ \begin{equation}\sum x\end{equation}"
    assert [formula.is_displayed for formula in formulas_in(source)] == [False, False, False, True]
    assert plain(source) == "1/2 and √2√2 ∑ x"


@pytest.mark.parametrize(
    "source",
    [
        r"\frac{\Own}{2}",
        r"\frac{",
        r"\def\a{\a\a}\a",
        r"\frac{1}{2}\hspace{900em}x",
        "x+" * 2000,
        "{" * 900 + "}" * 900,
    ],
    ids=["unknown", "unfinished", "defining", "wide", "long", "deep"],
)
def test_a_bad_formula_is_not_drawn(source):
    assert draw(source, is_displayed=True) is None


def test_a_formula_with_letters_that_the_font_lacks_is_not_drawn():
    assert draw(r"\frac{\text{猫}}{2}", is_displayed=False) is None


@pytest.mark.parametrize("source", [r"\color{url(a.svg)}\frac12", r"\style{fill:url(a.svg)}{x}", r"\href{a.svg}{x}"])
def test_a_drawing_names_no_file(source):
    drawing = draw(source, is_displayed=False)
    assert drawing is None or b"a.svg" not in drawing.svg


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\binom{n}{k}", "C(n, k)"),
        (r"\begin{bmatrix} a & b \\ c & d \end{bmatrix}", "[a, b; c, d]"),
        ("x_i^2", "x_i²"),
    ],
)
def test_a_formula_is_written_on_one_line(source, text):
    assert formula_text(source) == text


@pytest.mark.parametrize(
    ("note", "sources"),
    [
        (r"$$\| \nabla_\theta f \|$$", [r"\| \nabla_\theta f \|"]),
        ("So\n$$\na\n- b\n$$\nholds", ["a\n- b"]),
        (r"> - $\frac{a*b}{c*d}$ and \(\sqrt2\)", [r"\frac{a*b}{c*d}", r"\sqrt2"]),
        ("`$$a$$`\n\n    $$a$$\n\n```\n$$a$$\n```", []),
        ("$$\n\nnever closed", []),
    ],
)
def test_the_formulas_of_a_note_are_kept_from_markdown(note, sources):
    assert [formula.source for formula in to_window_html(note)[1]] == sources


@pytest.mark.parametrize("text", ["$5 and $10", "$5-$10", "$5 = $10", "$HOME or $PATH"])
def test_money_in_a_note_stays_money(text):
    assert to_html(text) == f"<p>{text}</p>\n"


@pytest.mark.parametrize("text", ["see [12]", r"[a_b] $x^2$ \(\alpha\) [\beta]"])
def test_a_quotation_holds_no_formula(text):
    assert to_html(escaped(text)) == f"<p>{text}</p>\n"


def test_outside_the_window_formulas_and_checkboxes_are_text():
    note = "- [x] $a<b_1$"
    assert "<li>☑ <i>a</i>&lt;<i>b</i><sub>1</sub></li>" in to_html(note)
    assert glimpse(note) == "☑ a<b₁"
    assert defused(note) == "- [x] $a< b_1$"


def test_ticking_changes_one_box_and_nothing_else():
    assert toggled("- [ ] a\r\n> 1. [ ] b [ ]\n", 1) == "- [ ] a\r\n> 1. [x] b [ ]\n"
    assert toggled("- [X] a", 0) == "- [ ] a"
