import pytest

from annotator.core.agreement import agreement
from annotator.core.calibration import calibrated

# Krippendorff's own example.
RATERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [{str(who): int(v) for who, v in enumerate(values) if v != "."} for values in zip(*RATERS, strict=True)]


def test_krippendorffs_example():
    assert [round(agreement(UNITS, ordinal=ordinal).alpha, 3) for ordinal in (False, True)] == [0.743, 0.815]


def test_kappas_of_a_two_by_two_table():
    cells = {(0, 0): 20, (0, 1): 20, (1, 0): 10, (1, 1): 50}
    found = agreement([{"a": a, "b": b} for (a, b), n in cells.items() for _ in range(n)], ordinal=False)
    assert (round(found.cohen, 3), found.percent, found.pairs[0].papers) == (0.348, 70, 100)
    assert found.fleiss == pytest.approx((0.7 - 0.545) / (1 - 0.545))


@pytest.mark.parametrize("units", [[], [{"a": 1}, {"b": 2}], [{"a": 3, "b": 3}] * 2])
def test_undefined_figures_are_none(units):
    found = agreement(units, ordinal=True)
    assert (found.alpha, found.fleiss, found.cohen) == (None, None, None)


def test_a_harsh_reviewers_papers_are_raised():
    fit = calibrated({**{n: {"harsh": 2, "kind": 4} for n in range(30)}, 30: {"harsh": 3}, 31: {"kind": 3}})
    assert fit.means[30] > 3.7 and fit.means[31] < 2.3 and fit.means[0] == pytest.approx(3)


def test_groups_that_share_no_reviewer_keep_their_own_means():
    fit = calibrated({1: {"a": 5, "b": 4}, 2: {"a": 4, "b": 3}, 3: {"c": 1}, 4: {"c": 2}})
    assert (fit.groups, list(fit.means.values())) == ([["a", "b"], ["c"]], pytest.approx([4.5, 3.5, 1, 2]))
