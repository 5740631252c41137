"""Plain words are also looked for in the comments on highlights and in the minutes of meetings."""

from datetime import datetime

import pytest

from annotator.core.anchors import Anchor
from annotator.core.group.schedule import Series
from annotator.core.notes.highlights import Highlight
from annotator.core.query import Mode, parse

PASSAGE = Anchor("the")


@pytest.fixture
def minuted(project):
    project.shortlists.start()
    project.shortlists.nominate(2)
    project.programmes.pick(1)
    project.meetings.schedule(Series(datetime(2027, 3, 18, 16), "UTC"))
    project.meetings.change(2, minutes="We doubted the baselines in C#.")
    return project


def test_a_comment_on_a_highlight_is_found_for_as_long_as_it_stands(project):
    project.highlights.add(3, Highlight(PASSAGE, comment="Suspicious baselines"))
    assert [project.papers.find(query) for query in ("baseline", parse("suspici", Mode.TYPING))] == [[3], [3]]
    project.highlights.add(3, Highlight(PASSAGE, comment="Convincing"))
    assert [project.papers.find(query) for query in ("baseline", "convincing", "note:convincing")] == [[], [3], []]
    project.highlights.remove(3, [PASSAGE])
    assert project.papers.find("convincing") == []
    project.history.undo()
    assert project.papers.find("convincing") == [3]
    assert project.check().ok


@pytest.mark.parametrize("query", ["suspicious", "susp*", '"suspicious base"*', "§"])
def test_blinding_hides_the_comments_of_others_from_search(project, query):
    project.reviewers.add("Ann", "Bo")
    project.rounds.add("Blind", papers=[1], blind=True)
    project.reviewers.act_as("Bo")
    for paper in (1, 2):
        project.highlights.add(paper, Highlight(PASSAGE, comment="Suspicious baselines in § 3"))
    assert project.papers.find(query) == [1, 2]
    project.reviewers.act_as("Ann")
    assert project.papers.find(query) == [2]


@pytest.mark.parametrize("query", ["doubt", '"the baseline"', "C#", "doub*"])
def test_minutes_are_found(minuted, query):
    assert minuted.papers.find(query) == [2]


def test_the_minutes_of_a_cancelled_meeting_are_not_found(minuted):
    minuted.meetings.cancel(2)
    assert minuted.papers.find("doubted") == []
    minuted.history.undo()
    assert minuted.papers.find("doubted") == [2]
    assert minuted.check().ok
