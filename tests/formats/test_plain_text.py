from textwrap import fill

import pytest

from annotator.formats.reading import UnreadableError
from tests.formats.samples import reading, records
from tests.made_up import ABSTRACTS

TEXTS = [text for text in ABSTRACTS if " " in text]
TITLES = ["Hearing Voles", "Bridges that hum", "Dating Walls by Lichen", "Where do tides go?", "Kites"]


def lay_out(pattern, between="\n\n", width=10_000):
    parts = zip(range(1, 6), TITLES, TEXTS, strict=True)
    return between.join(
        pattern.format(n=n, title=title, text=fill(text, width, break_on_hyphens=False)) for n, title, text in parts
    )


@pytest.mark.parametrize("width", [72, 10_000])
@pytest.mark.parametrize(
    ("pattern", "between"),
    [
        ("{text}", "\n\n"),
        ("{n}. {text}", "\n\n"),
        ("[{n}] {text}", "\n"),
        ("{title}\n{text}", "\n\n"),
        ("{title}\n\n{text}", "\n\n\n"),
        ("{n}. {title}\n{text}", "\n\n"),
        ("Title: {title}\nAbstract: {text}", "\n"),
        ("TITLE: {title}\n\nABSTRACT:\n{text}", "\n\n-----\n\n"),
        ("## {title}\n\n{text}", "\n\n"),
        ("# {n}. {title}\n### Abstract\n{text}", "\n\n"),
    ],
)
def test_each_layout_gives_the_same_papers(pattern, between, width):
    titles = TITLES if "{title}" in pattern else [""] * 5
    assert [(r.title, r.abstract) for r in records(lay_out(pattern, between, width))] == list(
        zip(titles, TEXTS, strict=True)
    )


@pytest.mark.parametrize(
    "pattern", ["{title}\n\n%s\n\n{text}", "{n}. {title}\n%s\n{text}", "P-0{n} {title}\n%s\n\n{text}"]
)
def test_authors_under_a_title(pattern):
    found = [(r.title, r.authors, r.abstract) for r in records(lay_out(pattern % "Ann Lee, Bo van Roy"))]
    assert found == [(title, ("Ann Lee", "Bo van Roy"), text) for title, text in zip(TITLES, TEXTS, strict=True)]


def test_the_first_of_a_list_of_titles_is_no_heading():
    assert len(records(lay_out("{title}", "\n"))) == 5
    assert len(records("Birds\n\n" + lay_out("{text}"), format="text", header=0)) == 6


def test_one_abstract_to_a_line_under_a_heading():
    text = "Bird Papers 2026\n" + lay_out("{text}", "\n")
    assert (reading(text).heading, [r.abstract for r in records(text)]) == ("Bird Papers 2026", TEXTS)


def test_a_booklet_with_poster_numbers_and_structured_abstracts():
    found = records(
        lay_out(
            "P-0{n} {title}\nAnn Lee, Bo Roy\nA made-up place\n\n"
            "Aim: {text}\n\nMethods: Few.\n\nResults: Some.\n\nConclusions: None."
        )
    )
    assert [(r.title, r.authors, r.abstract[-5:]) for r in found] == [
        (t, ("Ann Lee", "Bo Roy"), "None.") for t in TITLES
    ]


def test_arxivs_mail():
    entry = (
        "-----\n\\\\\narXiv:2401.0000{n}\nDate: Mon, 1 Jan 2024\n\nTitle: {title}\nAuthors: Ann Lee,\n  Bo Roy\n"
        "Comments: 9 pages,\n  2 figures\n\\\\\n  {text}\n\\\\ ( https://example.org/abs/{n} ,  9kb)"
    )
    found = records("Send complaints to nobody.\nThis is made up.\n" + lay_out(entry, "\n", 72))
    assert [(r.title, r.abstract) for r in found] == list(zip(TITLES, TEXTS, strict=True))
    assert (found[1].authors, found[1].url) == (("Ann Lee", "Bo Roy"), "https://example.org/abs/2")


def test_ovids_printout_is_refused_with_the_remedy():
    with pytest.raises(UnreadableError, match="as RIS"):
        records(lay_out("<{n}>\nUnique Identifier\n  {n}\nTitle\n  {title}\nAbstract\n  {text}"))


def test_paragraphs_can_be_joined_and_dropped():
    found = records(lay_out("{text}"), join=frozenset({2}), drop=frozenset({3, 5}))
    assert [record.abstract for record in found] == [f"{TEXTS[0]}\n\n{TEXTS[1]}", TEXTS[3]]


def test_a_stray_paragraph_is_pointed_out():
    assert "line 3 " in reading(f"{TEXTS[0]}\n\nand so on.\n\n{TEXTS[1]}").doubts[0]
