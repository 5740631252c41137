"""Every abstract here is made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.core.headings import heading
from annotator.core.markup import plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Owls hunt. We propose Hoot-2, a listener for voles. It works.", "Hoot-2: a listener for voles"),
        (
            "We propose Span Acoustic Monitoring (SAM), a sensor for old bridges.",
            "SAM: Span Acoustic Monitoring, a sensor for old bridges",
        ),
        ("We introduce Pruning by Expected Gain (PEG). It is cheap.", "PEG: Pruning by Expected Gain"),
        ("We propose SAM (Span Acoustic Monitoring) for old bridges.", "SAM: Span Acoustic Monitoring for old bridges"),
        (
            "We propose a novel Span Acoustic Monitor (SpAM) to hear cracks.",
            "SpAM: a Span Acoustic Monitor to hear cracks",
        ),
        ("We introduce owlkit, a library for counting owls.", "owlkit: a library for counting owls"),
        ("This paper presents Ebb, the first model of tides.", "Ebb: the first model of tides"),
        ("We propose EM-Tide which casts tides as inference.", "EM-Tide: casting tides as inference"),
        ("We introduce a sensor named Span Ear, abbreviated as SPE, for bridges.", "SPE: a sensor for bridges"),
        ("We build a map, called OwlAtlas, of barns in Wales.", "OwlAtlas: a map of barns in Wales"),
        ("We extend this with Bonsai, a model of small trees. Bonsai grows fast.", "Bonsai: a model of small trees"),
        (
            "We propose a method for counting owls. OwlNet hears more. OwlNet runs fast.",
            "OwlNet: a method for counting owls",
        ),
    ],
)
def test_a_coined_name_comes_first_with_what_it_is(text, expected):
    assert heading(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We adapt old maps of the coast using Tide Tree Search (TTS), a procedure over charts.",
        "We propose a method for counting owls in barns. Experiments on OwlBench show gains.",
        "Hay fever (HF) is common. We studied the sleep of farmers with HF. HF shortened it. HF is tiring.",
        "Owlazine is a sedative for birds of prey. Owlazine shortens their nights.",
    ],
)
def test_what_a_paper_only_uses_is_not_its_name(text):
    assert ": " not in heading(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Walls age. We show that lichens date stone walls well.", "Lichens date stone walls well"),
        ("Walls age. We propose a new and comprehensive index of old walls.", "An index of old walls"),
        ("Walls age. We study the problem of dating old walls by lichens.", "Dating old walls by lichens"),
        ("In this paper, a method is proposed for dating old walls.", "A method for dating old walls"),
        ("We study how long kites stay up, and give a survey of shapes.", "How long kites stay up"),
        ("Background: Walls age, e.g. Roman ones. Nobody knows why.", "Walls age, e.g. Roman ones"),
        (
            "BACKGROUND: Farmers sleep badly. OBJECTIVE: To determine the effect of hay on the sleep of farmers. "
            "METHODS: We enrolled 40 farmers. RESULTS: Hay helped.",
            "The effect of hay on the sleep of farmers",
        ),
        (
            "Farmers sneeze.; The aim of this study was to compare honey with placebo in farmers.; Forty took part.",
            "Comparing honey with placebo in farmers",
        ),
    ],
)
def test_without_a_name_the_heading_is_the_claim_or_the_opening(text, expected):
    assert heading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Charts go stale. We introduce Ebb, a coastal model that addresses this by aligning buoys with charts.",
            "Ebb: a coastal model for aligning buoys with charts",
        ),
        (
            "Counting barn owls is hard. We propose a novel acoustic framework to address these challenges.",
            "An acoustic framework for counting barn owls",
        ),
        (
            "Lichen dating is slow. We introduce MOSS, a Bayesian framework with two parts. Lichen dating gets easy.",
            "MOSS: a Bayesian framework for lichen dating",
        ),
        (
            "Tidal flow models (TFMs) are common. We study the calibration of TFMs in estuaries.",
            "The calibration of tidal flow models in estuaries",
        ),
    ],
)
def test_a_heading_needs_no_earlier_sentence(text, expected):
    assert heading(text) == expected


def test_a_long_sentence_ends_on_a_whole_phrase():
    text = (
        "We propose Ebb, a model of estuaries that turns the readings of tidal buoys into charts of the currents, "
        "which lets the keepers of mills plan their work for weeks ahead."
    )
    assert (
        heading(text) == "Ebb: a model of estuaries that turns the readings of tidal buoys into charts of the currents"
    )


def test_a_heading_does_not_end_where_reading_of_a_long_sentence_stopped():
    drawn = heading("We propose Ebb, a tool that maps " + "ox " * 40 + "paths.")
    assert drawn == "Ebb: a tool"


def test_a_sentence_without_such_an_end_says_that_it_was_cut():
    assert heading("Tides of the " * 30).endswith(" Tides…")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"We propose \textbf{Hoot}, an $O(n)$ search for $\epsilon$-nets.", "Hoot: an O(n) search for ε-nets"),
        ("We show that g (x, y) lies in (0, 1) for all tides.", "g (x, y) lies in (0, 1) for all tides"),
        ("蜜蜂会跳舞。本文研究舞蹈。", "蜜蜂会跳舞"),
        ("蜜蜂会跳舞。本文提出一种识别蜜蜂舞蹈的方法，效果很好。", "一种识别蜜蜂舞蹈的方法"),
        ("Die Eule jagt z. B. Mäuse. Wir zählen sie.", "Die Eule jagt z. B. Mäuse"),
        (
            "Wir stellen ein Verfahren zur Erkennung von Eulenrufen in alten Scheunen vor, das auch bei starkem Wind "
            "und Regen zuverlässig arbeitet.",
            "Wir stellen ein Verfahren zur Erkennung von Eulenrufen in alten Scheunen vor…",
        ),
        ("Do owls dream?", "Do owls dream?"),
        ("Owls", "Owls"),
        ("...", "..."),
        ("", ""),
    ],
)
def test_mathematics_other_languages_and_scraps_stay_sensible(text, expected):
    assert heading(plain(text)) == expected


PIECES = "We we propose show that To to a the and , . ( ) EVA EVA, (EVA) called is proposed for novel this — ; “ 字 \n"


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split(" ")), min_size=1, max_size=12), st.sampled_from([1, 1, 5000]))
def test_any_text_gives_one_short_line(pieces, times):
    text = (" ".join(pieces) + " ") * times
    drawn = heading(text)
    assert len(drawn) <= 110 and "\n" not in drawn
    assert bool(drawn) == bool(text.strip())
