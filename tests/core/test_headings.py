import pytest

from annotator.core.headings import heading


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Owls hunt. We propose Hoot-2, a listener for voles. It works.", "Hoot-2: a listener for voles"),
        ("We propose Span Acoustic Monitoring (SAM), a cheap sensor.", "SAM: a cheap sensor"),
        ("We introduce Pruning by Expected Gain (PEG), a cheap rule.", "PEG: a cheap rule"),
        ("We propose SAM (Span Acoustic Monitoring), a cheap sensor.", "SAM: a cheap sensor"),
        ("We propose Span Acoustic Monitoring (SAM). It listens.", "SAM: Span Acoustic Monitoring"),
        (
            "We propose a novel Span Acoustic Monitor (SAM) to hear cracks.",
            "SAM: a novel Span Acoustic Monitor to hear cracks",
        ),
        ("This paper presents Ebb, the first model of tides.", "Ebb: the first model of tides"),
        ("We propose EM-Tide which casts tides as inference.", "EM-Tide: casts tides as inference"),
        ("We introduce a sensor named Span Ear, abbreviated as SE, for bridges.", "SE: a sensor for bridges"),
        ("We extend this with Bonsai, a model of small trees.", "Bonsai: a model of small trees"),
        ("Walls age. We show that lichens date stone walls well.", "Lichens date stone walls well"),
        ("Walls age. We propose a method for dating old walls.", "A method for dating old walls"),
        ("Background: Walls age, e.g. Roman ones. Nobody knows why.", "Walls age, e.g. Roman ones"),
        ("蜜蜂会跳舞。本文研究舞蹈。", "蜜蜂会跳舞"),
        ("", ""),
    ],
)
def test_heading_is_the_coined_name_else_the_claim_else_the_first_sentence(text, expected):
    assert heading(text) == expected


def test_long_heading_is_cut_after_a_whole_word_that_carries_meaning():
    cut = heading("We propose Ebb, a model of " + "tides and of the " * 20)
    assert cut.endswith(" tides…")
    assert len(cut) <= 120
