import csv
import gzip

import pytest

from annotator.core.anchors import Anchor
from annotator.core.markup import render
from annotator.core.markup.paragraphs import paragraphs


def divided(source):
    return [(part.label, "".join(span.text for span in part.spans)) for part in paragraphs(render(source))]


@pytest.mark.parametrize(
    ("source", "labels"),
    [
        ("BACKGROUND: Owls hunt. METHODS: We watched. RESULTS: They ate.", "BACKGROUND:|METHODS:|RESULTS:"),
        ("Aim: Owls hunt. Materials and methods: We watched.Results:They ate.", "Aim:|Materials and methods:|Results:"),
        ("BackgroundOwls hunt.MethodsWe watched.ResultsThey ate.", "Background|Methods|Results"),
        ("BACKGROUNDOwls hunt.METHODSWe watched.RESULTSThey ate.", "BACKGROUND|METHODS|RESULTS"),
        ("OBJECTIVE Owls hunt. STUDY DESIGN We watched. RESULTS They ate.", "OBJECTIVE|STUDY DESIGN|RESULTS"),
        ("Purpose. Owls hunt. Design. We watched. Findings. They ate.", "Purpose.|Design.|Findings."),
        ("AIMS - Owls hunt. METHODS—We watched. RESULT(S): They ate.", "AIMS -|METHODS—|RESULT(S):"),
        ("AIM: Owls hunt. FIELD WORK: We watched. AUTHORS' RESULTS: They ate.", "AIM:|FIELD WORK:|AUTHORS' RESULTS:"),
        ("**Aim:** Owls hunt.\n\n<b>Methods</b>: We watched. <h4>Results</h4>They ate.", "Aim:|Methods:|Results"),
        (
            "<jats:sec><jats:title>Why</jats:title><jats:p>Owls hunt.</jats:p></jats:sec><jats:sec>"
            "<jats:title>How</jats:title><jats:p>We watched.</jats:p></jats:sec><jats:sec>"
            "<jats:title>Results</jats:title><jats:p>They ate.</jats:p></jats:sec>",
            "Why|How|Results",
        ),
    ],
)  # fmt: skip
def test_each_label_starts_a_paragraph(source, labels):
    assert divided(source) == list(zip(labels.split("|"), ["Owls hunt.", "We watched.", "They ate."], strict=True))


@pytest.mark.parametrize(
    "source",
    [
        "Background noise hides voles. Methods for hearing them differ. Results show that owls do.",
        "HOOTER: a listener for owls. Results on OWLSET: good. Code: https://example.org",
        "We count owls. Results 1 and 2 agree. Design Patterns help.",
        "Methods Of hearing differ among owls.",
    ],
)
def test_ordinary_prose_has_no_labels(source):
    assert divided(source) == [("", source)]


def test_a_word_that_could_be_a_label_is_none_if_the_others_are_spelled_differently():
    parts = divided("AIMS: To count. RESULTS: Patients With owls slept. Data: few. Review Boards agreed.")
    assert [label for label, _ in parts] == ["AIMS:", "RESULTS:"]


def test_a_displayed_formula_has_a_line_of_its_own_with_its_full_stop():
    parts = paragraphs(render(r"We show $$\frac{a}{b}$$. Then $\frac{c}{d}$ and $$x$$ follow."))
    assert [("".join(span.text for span in part.spans), part.is_displayed) for part in parts] == [
        ("We show", False),
        ("a/b.", True),
        ("Then c/d and x follow.", False),
    ]


def test_a_passage_that_was_quoted_before_the_text_was_divided_is_found():
    before, after = "AimWe saw it.ResultsWe saw it.", "Aim We saw it.\nResults We saw it."
    assert after[slice(*Anchor.at(before, 10, 22).locate(after))] == "it.\nResults We"
    assert Anchor.at(before, 20, 26).locate(after) == (23, 29)


def test_real_structured_abstracts_are_divided_and_lose_nothing(real_data):
    with gzip.open(real_data / "screening" / "nagtegaal_2019.csv.gz", "rt", encoding="utf-8") as stream:
        sources = [row["abstract"] for row in csv.DictReader(stream) if "RESULTS:" in row["abstract"]][:200]
    assert len(sources) == 200
    for source in sources:
        parts = divided(source)
        assert any("RESULTS" in label for label, _ in parts)
        shown, rendered = "".join(label + text for label, text in parts), "".join(s.text for s in render(source))
        assert "".join(shown.split()) == "".join(rendered.split())
