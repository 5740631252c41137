"""What a first page says, and which paper it is."""

import textwrap
from dataclasses import replace

import pytest

from annotator.core.pdfs.front_page import SOFT_HYPHEN, FrontPage, Line, joined, without_line_numbers
from annotator.core.pdfs.matching import Candidate, match
from tests.made_up_pdfs import MOTHS, MOTHS_ABSTRACT, OWLS, OWLS_ABSTRACT, TIDES, TIDES_ABSTRACT

OWL = Candidate(1, OWLS, OWLS_ABSTRACT, ["Lee, Ann", "Roy, Bo"], ["10.5555/OWLS.1"])
TIDE = Candidate(2, TIDES, TIDES_ABSTRACT, ["Cy Moreau"])
BODY = [Line("Field work began in the autumn and went on until the thaw, with a pause for storms.", 10)] * 8


def page(title=OWLS, abstract=OWLS_ABSTRACT, head="Made-up Notes", authors="Ann Lee, Bo Roy", **stated):
    lines = [Line(head, 8), Line(title, 16), Line(authors, 10), Line("Abstract", 11)]
    lines += [Line(text, 9) for text in textwrap.wrap(abstract, 60)]
    return FrontPage([*lines, Line("1 Introduction", 12), *BODY], **stated)


def test_a_first_page_gives_its_title_abstract_and_dois():
    front = page(f"{OWLS}*", head="https://doi.org/10.5555/Owls(24)1. Data (doi:10.5555/data.7)")
    assert (front.title, front.abstract, front.dois) == (OWLS, OWLS_ABSTRACT, ["10.5555/owls(24)1", "10.5555/data.7"])


@pytest.mark.parametrize("masthead", ["Journal of Night Birds", "ORIGINAL RESEARCH ARTICLE", "BIRDS2024-0017"])
def test_what_a_publisher_prints_larger_is_not_the_title(masthead):
    assert FrontPage([Line(masthead, 24), *page().lines]).title == OWLS


def test_the_metadata_gives_the_title_only_if_that_is_printed():
    assert page(OWLS.upper(), stated_title=OWLS).title == OWLS
    assert page(stated_title="Microsoft Word - final draft 3").title == OWLS


def test_a_manuscript_in_one_size_with_numbered_lines_is_read():
    texts = [OWLS, "Ann Lee", "Abstract", *textwrap.wrap(OWLS_ABSTRACT, 40), "Keywords: owls"]
    front = FrontPage(without_line_numbers([Line(f"{n} {text}", 12) for n, text in enumerate(texts, 1)]))
    assert (front.title, front.abstract) == (OWLS, OWLS_ABSTRACT)


def test_a_divided_word_keeps_its_hyphen_only_if_it_has_one():
    texts = [f"Self-care and self{SOFT_HYPHEN}", f"care of hunt{SOFT_HYPHEN}", f"ers with COVID{SOFT_HYPHEN}", "19"]
    assert joined([Line(text, 10) for text in texts]) == "Self-care and self-care of hunters with COVID-19"


@pytest.mark.parametrize(
    ("front", "paper", "reason"),
    [
        (page(), OWL, "by its title and abstract"),
        (page(head="doi: 10.5555/owls.1"), OWL, "by its DOI and title and abstract"),
        (page("Eulen", "Anders.", head="doi: 10.5555/owls.1"), OWL, "by its DOI"),
        (page(), replace(OWL, title=""), "by its abstract"),
        (page(), replace(OWL, abstract=""), "by its title"),
        (page("A better title at last"), OWL, "by its abstract"),
        (page(f"Supplementary material for {OWLS}", ""), OWL, "by its title"),
    ],
)
def test_a_pdf_finds_its_paper(front, paper, reason):
    found = match(front, [TIDE, paper])
    assert (found.paper, found.reason) == (1, reason)


@pytest.mark.parametrize(
    ("front", "paper", "reason"),
    [
        (page(f"Correction to: {OWLS}", "", head="10.5555/owls.1 10.5555/fix.2"), OWL, "a correction"),
        (page(MOTHS, MOTHS_ABSTRACT, head="See 10.5555/owls.1", authors="Di Park"), OWL, "a paper’s DOI, but not"),
        (page(abstract=MOTHS_ABSTRACT, head="10.5555/other.9"), OWL, "another DOI"),
        (page(abstract=MOTHS_ABSTRACT, authors="Di Park"), OWL, "not its authors"),
        (page(f"{OWLS}, part II", ""), replace(OWL, title=f"{OWLS}, part I", abstract=""), "only similar"),
        (page(f"{OWLS} in 2021", ""), replace(OWL, title=f"{OWLS} in 2020", abstract=""), "only similar"),
        (page("Editorial", ""), Candidate(1, "Editorial"), "too short"),
        (page(abstract=OWLS_ABSTRACT.replace("91 of 100", "64 of 80")), replace(OWL, title=""), "other numbers"),
        (page(MOTHS, authors="Di Park"), OWL, "not its title or authors"),
    ],
)
def test_a_doubtful_pdf_waits_with_its_suggestion(front, paper, reason):
    found = match(front, [TIDE, paper])
    assert (found.paper, found.suggested) == (None, (1,)) and reason in found.reason


def test_the_title_of_the_proceedings_and_a_reference_match_nothing():
    proceedings = Candidate(3, "Conference on Creatures of the Night 2024", authors=["Ann Lee"])
    front = page(MOTHS, MOTHS_ABSTRACT, head=proceedings.title)
    front = replace(front, lines=[*front.lines, Line("References", 12), Line(f"{OWLS}. 10.5555/owls.1", 9)])
    found = match(front, [OWL, proceedings])
    assert (found.paper, found.suggested) == (None, ())


def test_of_two_papers_that_fit_only_a_doi_picks_one():
    twin = replace(OWL, number=4, dois=())
    assert match(page(), [OWL, twin]).suggested == (1, 4)
    assert match(page(head="10.5555/owls.1"), [twin, OWL]).paper == 1


def test_a_files_name_suggests_a_paper_but_never_settles_it():
    found = match(FrontPage(), [OWL, TIDE], f"Lee - 2024 - {OWLS[:35]}")
    assert (found.paper, found.suggested) == (None, (1,))
