"""Finding addresses in cells, and names in reviews."""

import pytest

from annotator.core.letters.addresses import addresses_in
from annotator.core.letters.anonymity import Anonymiser


@pytest.mark.parametrize(
    ("cell", "addresses"),
    [
        ('"Lee, Ann" <ann@x.org>, Bo (bo.roy+c@y.ac.uk)', ["ann@x.org", "bo.roy+c@y.ac.uk"]),
        ("['a@x.org', 'A@X.org', '~Bo_Roy1']", ["a@x.org"]),
        ("mailto:o'neil@x.org.", ["o'neil@x.org"]),
        ("a@x.org|b@x.org/c@x.org\nCc: d@x.org", ["a@x.org", "b@x.org", "c@x.org"]),
        ("****@x.org; n/a; a@b; a..b@x.org; pass@1", []),
    ],
)
def test_addresses_are_found_in_any_list(cell, addresses):
    assert addresses_in(cell) == addresses


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Good.\n\nBest regards,\nAnn Lee\nUniversity of Oxford", "Good."),
        ("Good. -- Ann", "Good."),
        ("Good.\nA.L.", "Good."),
        ("Good.\n\nProf. A. Lee", "Good."),
        ("Good.\nann lee <ann@x.org>", "Good."),
        ("Ask LEE, ANN or Dee Kay.", "Ask [name removed] or [name removed]."),
        ("I share Will’s doubt, and so does Bo.", "I share [name removed]’s doubt, and so does [name removed]."),
        ("请联系王小明。", "请联系[name removed]。"),
        ("Compare with Lee et al. (2020).", "Compare with Lee et al. (2020)."),
        ("Will this scale?", "Will this scale?"),
    ],
)
def test_names_are_removed_or_pointed_out(written, told):
    involved = ["Ann Lee", "Will Long", "Bo", "王小明"]
    anonymiser = Anonymiser([*involved, "Dee Kay", "ann@x.org"], involved)
    assert (anonymiser.clean(written), anonymiser.is_doubtful) == (told, True)


def test_a_review_that_names_nobody_is_left_as_it_is():
    text = "Annual data from Leeds will take long. The chair and Reviewer 2 know that, as do Smith et al."
    anonymiser = Anonymiser(
        ["Ann Lee", "Will Long", "chair", "Reviewer A"], ["Ann Lee", "Will Long", "chair", "Reviewer A"]
    )
    assert (anonymiser.clean(text), anonymiser.is_doubtful) == (text, False)
