"""What rules propose: their reasons, and what they do with a tie."""

import pytest

from annotator.core.reasons import shared_reason

LISTED = ["Wrong population", "Wrong design"]


@pytest.mark.parametrize(
    ("comments", "reason"),
    [
        (["Wrong population", "wrong population: mice"], "Wrong population"),
        (["Wrong design", "Wrong population", "Wrong design"], "Wrong design"),
        (["Wrong design", ""], "Wrong design"),
        (["Too old", "too old"], "Too old"),
        (["Too old", "I did not like it"], ""),
        (["I did not like it"], ""),
        (["Too old.\n\nAsk Bo.", "Too old.\n\nAsk Bo."], ""),
        (["", ""], ""),
    ],
)
def test_the_reason_is_the_one_that_the_ratings_share(comments, reason):
    assert shared_reason(comments, LISTED) == reason


def test_a_reason_goes_when_its_author_no_longer_excludes(project):
    project.rounds.change(scale="three-way", reasons=LISTED)
    project.ratings.set(1, "exclude", "Wrong design")
    project.ratings.set(1, "include")
    assert project.papers.get(1).your_rating.comment == ""


def test_a_tie_for_the_last_places_is_shown_whole_and_left_to_the_chair(forty):
    for numbers, point in ((range(1, 7), 5), (range(7, 14), 4), (range(14, 16), 2)):
        forty.ratings.set(numbers, point)
    standings = forty.standings.current()
    tie = standings.tie(10, calibrated=False)
    assert ({own.paper for own in tie.papers}, tie.places) == (set(range(7, 14)), 4)
    assert set(standings.best(10, calibrated=False)) == set(range(1, 7))
    assert set(standings.best(10, calibrated=False, chosen=[9, 13, 15])) == {*range(1, 7), 9, 13}
    assert not standings.tie(13, calibrated=False).papers
