from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.core.duplicates.clusters import Link, clusters
from annotator.core.duplicates.compare import compare
from annotator.core.duplicates.profile import Profile
from annotator.core.records import Record
from tests.made_up import ABSTRACTS, REWORDED

LICHENS = Record(abstract=ABSTRACTS[2])
TITLED = Record(title="Dating walls by their lichens", authors=("Lee, A.",), year=2020)


def verdict(a, b):
    match = compare(Profile.of(a), Profile.of(b))
    return "different" if match is None else "same" if match.same else "ask"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (LICHENS, Record(abstract=REWORDED), "same"),
        (LICHENS, Record(abstract=ABSTRACTS[2].replace("Lichens", r"\emph{Líchens}")), "same"),
        (LICHENS, replace(TITLED, abstract=ABSTRACTS[2]), "same"),
        (TITLED, replace(TITLED, title="DATING WALLS BY THEIR LICHENS.", authors=("Ann Lee",), year=2021), "same"),
        (LICHENS, Record(abstract=ABSTRACTS[2][:100]), "ask"),
        (replace(LICHENS, doi="10.1000/a"), replace(LICHENS, doi="10.1000/b"), "ask"),
        (replace(LICHENS, title="Lichens, part 1"), replace(LICHENS, title="Lichens, part 2"), "ask"),
        (LICHENS, Record(abstract=ABSTRACTS[3]), "different"),
        (TITLED, replace(TITLED, authors=("Roy, B.",)), "different"),
        (Record(title="Editorial", year=2020), Record(title="Editorial", year=2021), "different"),
        (Record("Owls", "No abstract available"), Record("Tides", "No abstract available"), "different"),
    ],
)
def test_pair_is_judged(a, b, expected):
    assert verdict(a, b) == verdict(b, a) == expected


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
