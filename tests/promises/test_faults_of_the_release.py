"""Projects that version 0.1.0 stored while it went wrong give the right results now."""

from contextlib import ExitStack

import pytest

from annotator import Project
from annotator.core.papers import Absence
from annotator.project.teamwork.syncing import join
from tests.made_up import papers
from tests.promises.releases import FIXTURES, unpack


@pytest.fixture
def stored(tmp_path):
    unpack(FIXTURES / "faults-0.1.0", tmp_path)
    with ExitStack() as closing:
        yield lambda name: closing.enter_context(Project.open(tmp_path / f"{name}.annot", reviewer="chair"))


def ratings(project):
    return [(rating.round, rating.value, rating.absence) for paper in papers(project) for rating in paper.ratings]


def test_its_second_round_becomes_a_stage_and_takes_later_inclusions(stored):
    project = stored("stage")
    flow = project.statistics.report().flow
    assert (flow.included, flow.awaiting, flow.undecided) == (12, 2, 1)
    project.rounds.use("Round 1")
    project.decisions.set(30, "include")
    assert (project.papers.find("is:awaiting"), project.check().ok) == ([20, 21, 30], True)


def test_its_pilot_is_no_stage(stored):
    flow = stored("pilot").statistics.report().flow
    assert (flow.included, flow.awaiting) == (3, 0)


def test_its_ratings_keep_their_scale_although_they_do_not_name_it(stored, tmp_path):
    project = stored("rescaled")
    project.exchange.receive([tmp_path / "rescaled for Ann.annot"])
    assert ratings(project) == [("Round 1", 2, Absence.OFF_SCALE), ("Round 1", 5, Absence.OFF_SCALE)]


def test_a_rating_that_it_took_off_the_scale_does_not_count_and_is_reported(stored):
    project = stored("misread")
    assert project.papers.get(1).points == []
    assert project.check().problems == ("“Round 1” has 1 rating off its scale of 1-3.",)


def test_a_round_that_it_undid_comes_back_with_its_scale(stored, tmp_path):
    project = stored("undone")
    project.exchange.receive([tmp_path / "undone for Ann.annot"])
    assert ratings(project) == [("Full text", "include", None)]
    assert str(project.rounds.all()[-1].scale) == "three-way"


def test_a_value_that_it_could_not_send_blocks_nothing(stored, tmp_path):
    project = stored("blocked")
    project.exchange.send(tmp_path / "sent.annot")
    project.syncing.sync(tmp_path / "shared")
    join(tmp_path / "joined.annot", tmp_path / "shared")
    assert ratings(stored("sent")) == ratings(stored("joined")) == [("Round 1", 4, None)]
    assert project.check().remarks == ("Ignored 1 value that cannot be read as “round”.",)
