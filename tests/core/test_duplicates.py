from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.core.differences import differences
from annotator.core.duplicates.candidates import candidates
from annotator.core.duplicates.clusters import Link, clusters
from annotator.core.duplicates.detection import detect
from annotator.core.duplicates.sketch import sketches
from annotator.core.records import Record
from tests.made_up import ABSTRACTS, REWORDED

TEXT = ABSTRACTS[2] + " " + ABSTRACTS[5]
LICHENS = Record(abstract=TEXT)
TITLE = "Behaviour of hypertension in adults after a 5-year stay in Málaga"
PAPER = Record(TITLE, "", ("Lee, Ann", "Müller, Bo", "Roy, Cy"), 2020, "Journal of Bird Medicine", "12", "3", "101-109")
BARE = replace(PAPER, venue="", volume="", issue="", pages="")
WITH_DOI = replace(BARE, doi="10.1000/a")


def verdict(a, b):
    """Through the sketches, so that a pair which is never compared counts as different."""
    match = detect(sketches([a, b]), np.ones(2, bool), lambda _: {0: a, 1: b}).get((0, 1))
    return {"same": "same", "ask": "ask", "doubt": "ask"}[match.verdict] if match and match.reason else "different"


def retitled(record, old, new):
    return replace(record, title=record.title.replace(old, new))


@pytest.mark.parametrize(
    "change",
    [
        {"title": "<i>BEHAVIOR</i> OF HYPERTENSION IN ADULTS AFTER A FIVE YEAR STAY IN MALAGA."},
        {"title": TITLE.replace("hypertension", "hypertenison")},
        {"title": f"[{TITLE}]. [Spanish]"},
        {"title": f"{TITLE}.[Erratum appears in J Bird Med. 2021]"},
        {"title": f"{TITLE}: a cohort study"},
        {"title": "[The course of high blood pressure in grown-ups]"},
        {"title": "Течение гипертонии у взрослых"},
        {"authors": ("Roy C", "Muller B.", "Ann Lee")},
        {"authors": ("Lee, A.", "et al.")},
        {"authors": ("A. Lee et al.",), "pages": ""},
        {"authors": ("Mueller B",), "pages": ""},
        {"authors": ("The Bird Study Group",), "pages": ""},
        {"title": "Течение гипертонии у взрослых", "authors": ("Ли А.",), "venue": "Птицы"},
        {"venue": "J Bird Med"},
        {"venue": "JBM", "pages": ""},
        {"pages": "101-9"},
        {"pages": "01-Sep"},
        {"pages": "Suppl-89"},
        {"pages": "211-219"},
        {"year": 2021},
        {"year": 2019, "volume": "", "issue": "", "pages": ""},
        {"authors": (), "year": None, "venue": "", "volume": "", "issue": "", "pages": ""},
    ],
    ids=str,
)
def test_a_copy_of_a_citation_is_merged(change):
    assert verdict(PAPER, replace(PAPER, **change)) == verdict(replace(PAPER, **change), PAPER) == "same"


@pytest.mark.parametrize("paper", [PAPER, BARE, WITH_DOI, replace(WITH_DOI, abstract=TEXT)], ids=range(4))
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("adults", "children"),
        ("5-year", "10-year"),
        ("hypertension", "hypotension"),
        ("hypertension", "non-hypertension"),
        ("Behaviour", "Erratum: Behaviour"),
        ("Behaviour", "Correction to: Behaviour"),
        ("Behaviour", "Comment on “Behaviour"),
        ("Behaviour", "Re: Behaviour"),
        ("Behaviour", "Reply to Roy: Behaviour"),
        ("Málaga", "Málaga - Authors' reply"),
        ("Málaga", "Málaga (vol 12, pg 101, 2020)"),
        ("Málaga", "Málaga. Part II"),
        ("Málaga", "Málaga II"),
        ("Málaga", "Málaga: long-term follow-up"),
        ("Behaviour", "Erratum zu: Behaviour"),
    ],
)
def test_a_telling_difference_in_the_title_never_merges(paper, old, new):
    assert "same" not in (verdict(paper, retitled(paper, old, new)), verdict(retitled(paper, old, new), paper))


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Record(abstract=ABSTRACTS[2]), Record(abstract=REWORDED), "same"),
        (LICHENS, Record(abstract=TEXT.replace("Lichens", r"\emph{Líchens}")), "same"),
        (LICHENS, Record(abstract=f"{TEXT} © 2020 Made-up Press. All rights reserved."), "same"),
        (LICHENS, Record(abstract=TEXT[:200]), "same"),
        (LICHENS, replace(PAPER, abstract=TEXT), "same"),
        (Record(abstract=ABSTRACTS[4]), Record(abstract=ABSTRACTS[4].replace("三个", "三只")), "same"),
        (Record("Owls"), Record("OWLS."), "same"),
        (WITH_DOI, Record(TITLE, doi="https://doi.org/10.1000/A"), "same"),
        (Record("Owls", url="https://pubmed.ncbi.nlm.nih.gov/12/"), Record("Owls", year=2020, url="pmid:12"), "same"),
        (Record("Owls", url="arxiv.org/abs/2101.00001v2"), Record("Owls", venue="arXiv:2101.00001"), "same"),
        (LICHENS, Record(abstract=TEXT[:100]), "ask"),
        (replace(LICHENS, doi="10.1000/a"), replace(LICHENS, doi="10.1000/b"), "ask"),
        (PAPER, replace(BARE, venue="arXiv preprint"), "ask"),
        (PAPER, replace(BARE, url="https://arxiv.org/abs/2101.00001"), "ask"),
        (PAPER, replace(BARE, venue="Congress of Bird Medicine", year=2019), "ask"),
        (PAPER, replace(PAPER, issue="Suppl 1", pages="S12"), "ask"),
        (retitled(PAPER, "Málaga", "Málaga, part I: men"), retitled(PAPER, "Málaga", "Málaga, part II: birds"), "ask"),
        (LICHENS, Record(abstract=ABSTRACTS[3]), "different"),
        (BARE, replace(BARE, authors=("Fox, Di",)), "different"),
        (WITH_DOI, replace(WITH_DOI, title="Tides and the mills of the coast", authors=("Fox, Di",)), "different"),
        (Record("Editorial", year=2020), Record("Editorial", year=2020, venue="Bird Notes"), "different"),
        (replace(PAPER, title="Editorial"), replace(PAPER, title="Editorial", issue="4", pages="201"), "different"),
        (Record("Owls", "No abstract available"), Record("Tides", "No abstract available"), "different"),
        (
            Record("", "No abstract is available for this item, sorry.", year=2020),
            Record("Tides", "No abstract is available for this item, sorry."),
            "different",
        ),
    ],
    ids=range(24),
)
def test_pair_is_judged(a, b, expected):
    assert verdict(a, b) == verdict(b, a) == expected


@pytest.mark.parametrize(("one", "other"), [("HER2+", "HER2-"), ("<65", ">65"), ("C", "C++"), ("C#", "C++")])
def test_a_sign_tells_titles_apart(one, other):
    assert verdict(retitled(BARE, "adults", f"{one} adults"), retitled(BARE, "adults", f"{other} adults")) == "ask"


def test_a_crowd_with_one_title_makes_few_pairs_and_still_finds_its_copy():
    crowd = [Record(TITLE, authors=(f"{n:b}".replace("0", "a").replace("1", "b") + "x, Ann",)) for n in range(1000)]
    pairs = candidates(sketches([*crowd, replace(crowd[500], year=2020)]), np.ones(1001, bool))
    assert (500, 1000) in pairs and len(pairs) < 5000


@pytest.mark.parametrize("keys_at_once", [50, 10**6])
def test_a_shared_opening_is_compared_only_with_a_like_title_or_like_authors(keys_at_once, monkeypatch):
    monkeypatch.setattr("annotator.core.duplicates.candidates._KEYS_AT_ONCE", keys_at_once)
    first = replace(BARE, abstract=f"{TEXT} {ABSTRACTS[0]}")
    other = Record("Tides and lamps mislead moths", f"{TEXT} {ABSTRACTS[1]}", ("Okafor, Ngozi", "Svensson, Lars"))
    for second, is_compared in (
        (other, False),
        (replace(other, authors=first.authors), True),
        (replace(other, authors=()), True),
        (replace(other, title=TITLE + " again"), True),
        (replace(other, title=""), True),
        (replace(other, abstract=first.abstract), True),
    ):
        assert candidates(sketches([first, second]), np.ones(2, bool)) == [(0, 1)] * is_compared


def test_differing_words_are_found_whatever_their_case():
    text = "OWLS hunt by ear, 蜜蜂跳舞"
    assert [text[a:b] for a, b in differences(text, "Owls fish by éar; 蜜蜂跳高")] == ["hunt", "舞"]


def test_a_veto_stops_automatic_links_and_not_a_persons():
    links = [Link("a", "b", True, False, 0.91), Link("b", "c", True, False, 0.99), Link("a", "c", False, False)]
    assert sorted(map(sorted, clusters("abc", links))) == [["a"], ["b", "c"]]
    assert len(clusters("abc", [*links, Link("a", "c", True, True)])) == 1


def test_taking_the_middle_out_of_a_chain_never_joins_across_a_different():
    links = [Link("a", "b", True, False), Link("b", "c", True, False), Link("a", "c", False, True)]
    assert sorted(map(sorted, clusters("abc", links))) == [["a", "b"], ["c"]]


def test_a_persons_link_is_applied_before_an_automatic_one():
    links = [Link("a", "b", True, False), Link("b", "c", True, True), Link("a", "c", False, True)]
    assert sorted(map(sorted, clusters("abc", links))) == [["a"], ["b", "c"]]


RECORDS = st.sampled_from("abcdef")


@given(st.lists(st.builds(Link, RECORDS, RECORDS, st.booleans(), st.booleans())), st.randoms())
def test_clusters_do_not_depend_on_the_order_of_links(links, random):
    shuffled = random.sample(links, len(links))
    assert sorted(map(sorted, clusters("abcdef", links))) == sorted(map(sorted, clusters("fedcba", shuffled)))


MEETING = "Journal of Bird Medicine. Conference: 12th Bird Congress. Oslo Norway"
POSTER = replace(PAPER, issue="Suppl 1", pages="S12")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (POSTER, replace(POSTER, volume="", issue="", pages=""), "same"),
        (POSTER, replace(POSTER, venue=MEETING, volume="", issue="", pages=""), "same"),
        (replace(PAPER, pages="72"), replace(BARE, venue=MEETING), "same"),
        (replace(BARE, venue=PAPER.venue), replace(BARE, venue=MEETING), "same"),
        (PAPER, replace(PAPER, venue=MEETING, volume=""), "same"),
        (PAPER, replace(BARE, venue=MEETING), "ask"),
        (replace(WITH_DOI, venue=PAPER.venue), replace(BARE, venue=MEETING), "ask"),
        (replace(BARE, venue=PAPER.venue, year=2021), replace(BARE, venue=MEETING), "ask"),
    ],
    ids=range(8),
)
def test_a_meetings_abstract_is_told_from_an_article_only_where_that_shows_itself_to_be_one(a, b, expected):
    assert verdict(a, b) == verdict(b, a) == expected
