import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.core.markup import Span, Style, plain, render


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\textbf{Fast} and \emph{small}", "Fast and small"),
        (r"{\bf Fast} {BERT} 1{,}000", "Fast BERT 1,000"),
        (r"78.27\% on C\&V, 14$\times$ faster", "78.27% on C&V, 14× faster"),
        (
            r"Na\"ive Cram\'{e}r, Erd\H{o}s, gar\c{c}on, Stra\ss e, na\"{\i}f",
            "Naïve Cramér, Erdős, garçon, Straße, naïf",
        ),
        (r"$\alpha \le \Omega$", "α ≤ Ω"),
        (r"$x^2$, CO$_2$, $10^{-3}$, $x_i$, $e^{-\lambda t}$", "x², CO₂, 10⁻³, x_i, e^(−λ t)"),
        (r"$\frac{1}{2}$, $\frac{a+b}{c}$, $\frac12$", "1/2, (a+b)/c, 1/2"),
        (r"$O(\sqrt{n})$, $\sqrt{n+1}$, $\sqrt[3]{x}$", "O(√n), √(n+1), ³√x"),
        (r"\(k\) and \[\mathbb{R}^n\] and $$\hat{y}$$", "k and ℝⁿ and ŷ"),
        (r"$3\times 2$ at $20^\circ$C, $\sim$5 times", "3×2 at 20°C, ∼5 times"),
        (r"$\underline{\text{H}}$omophilic", "Homophilic"),
        ("``quoted'' 33--50 then---so, --verbose", "“quoted” 33–50 then—so, --verbose"),
        ("**bold**, *italic*, _italic_, `code`, **E**fficient", "bold, italic, italic, code, Efficient"),
        ("[our code](https://example.org/a) &amp; <i>data</i>", "our code & data"),
        (
            r"\Engine\ wins and \datasetName, \tool{} and \mine{some words}",
            "Engine wins and datasetName, tool and mine some words",
        ),
        (r"see \cite{lee20}\footnote{A remark.} \textcolor{red}{here}", "see [lee20] (A remark.) here"),
        ("wrapped\nline\n\nnext", "wrapped line\nnext"),
    ],
)
def test_markup_is_rendered(source, text):
    assert plain(source) == text


@pytest.mark.parametrize(
    "text",
    [
        "up 5.3% on average, and the rest of the sentence",
        "between $5 and $10 a month",
        "from $5-$10, or US$20 to US$30",
        "5$ and 10$ each",
        "set $HOME and $PATH first",
        "snake_case_names and __init__ and a_b_ and x_1",
        "p<0.05 and q>0.1, a<b and c>d",
        "A* and D* search, 2*3*4, 2**8 and 2**16",
        "the set {a, b, c} and an open { brace",
        r"C:\data\train and/or",
        "about ~5 or 3~5, R&D; AT&T",
        "<script>alert(1)</script> <img src=x> <b>unclosed",
        "a lone * and _ and $ and \\",
    ],
)
def test_ordinary_writing_is_left_alone(text):
    assert plain(text) == text


def test_prices_do_not_swallow_a_later_formula():
    assert plain(r"It costs $5 a run and is $2\times$ faster") == "It costs $5 a run and is 2× faster"


def test_styles_nest():
    assert render(r"\textbf{a \emph{b}} x$^2$") == [
        Span("a ", Style.BOLD),
        Span("b", Style.BOLD | Style.ITALIC),
        Span(" x"),
        Span("2", Style.SUP),
    ]


@pytest.mark.parametrize(
    ("source", "address"),
    [
        (r"\url{https://example.org/a\_b}.", "https://example.org/a_b"),
        (r"\href{http://example.org}{here}", "http://example.org"),
        ("(at https://example.org/a_b_c).", "https://example.org/a_b_c"),
        ("https://example.org/E_(2), and", "https://example.org/E_(2)"),
    ],
)
def test_web_addresses_become_links(source, address):
    assert [span.link for span in render(source) if span.link] == [address]


@pytest.mark.parametrize(
    "source", [r"\href{file:///etc/passwd}{x}", "[x](javascript:alert(1))", r"\url{annotator:correct}"]
)
def test_other_addresses_are_shown_but_are_no_links(source):
    assert not any(span.link for span in render(source))
    assert ":" in plain(source)


@pytest.mark.parametrize(
    "unit", ["{", "\\textbf{", "$a ", "**a ", "\\bf ", "$^", "\\sqrt", "[a](", "<i>", "\\hat", "<p>"]
)
def test_deep_or_unclosed_markup_keeps_the_last_word(unit):
    assert "finally" in plain(unit * 2000 + " finally" + "}" * 2000)


SIGNS = [
    *"$%{}*_`~^&<>[]()",
    "**",
    "$$",
    r"\%",
    r"\textbf{",
    r"\unknown{",
    r"\frac{",
    r"\sqrt",
    r"\alpha",
    r"\(",
    r"\)",
    "--",
]
WORDS = ["zebra", "quokka", "walrus", "numbat"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SIGNS + [f" {word} " for word in WORDS]), max_size=25))
def test_no_word_is_ever_lost(pieces):
    source = "".join(pieces)
    shown = "".join(span.text for span in render(source))
    assert [shown.count(word) for word in WORDS] == [source.count(word) for word in WORDS]


@given(st.text(alphabet="\\${}^_*ab \n\"'[]()<>/&;#1é"))
def test_any_text_renders_to_spans_that_have_text(source):
    assert all(span.text for span in render(source))
