"""Files that were edited outside the program bring nothing that their reviewer could not have written."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from annotator import Project
from annotator.core.wording import local_time
from annotator.project.teamwork.syncing import join
from tests.made_up import papers

LIKE_HER_RATING = """INSERT INTO fact
    SELECT (SELECT max(n) + 1 FROM fact), randomblob(18), change, {}, subject, {}, {}, {}
    FROM fact WHERE kind = 'rating'"""


@pytest.fixture
def returned(project, tmp_path):
    """Edits the file in which Ann rated the first paper 4, and receives it."""
    project.reviewers.add("Ann")
    project.exchange.send(path := tmp_path / "ann.annot", "Ann")
    with Project.open(path) as hers:
        hers.ratings.set(1, 4)

    def returned(script, **options):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return project.exchange.receive([path], **options)

    return returned


@pytest.mark.parametrize("owner", ["owner", "''"])
@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [("decision", "key", '{"value":"include"}'), ("correction", "'title'", '"Forged"'), ("trash", "''", "true")],
)
def test_naming_an_owner_does_not_make_a_value_the_reviewers_own(project, returned, kind, key, value, owner):
    report = returned(LIKE_HER_RATING.format(f"'{kind}'", key, owner, f"'{value}'"))
    paper = project.papers.get(1)
    assert (report.held_back, paper.points) == (1, [4])
    assert (paper.decision, paper.trashed, "Forged" in paper.heading) == (None, False, False)


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize(
    "value",
    [
        '{"value":99}',
        '{"value":99,"scale":"1-5"}',
        '{"value":99,"scale":"1-100"}',
        '{"value":"high"}',
        '{"value":"high","value":4}',
        '{"value":4,"scale":"any"}',
        '{"value":NaN}',
    ],
)
def test_a_rating_that_could_not_be_given_never_counts(project, returned, value, everything):
    returned(f"UPDATE fact SET value = '{value}' WHERE kind = 'rating'", everything=everything)
    assert (project.papers.get(1).points, project.papers.find("mean:>0"), project.standings.current().papers) == (
        [],
        [],
        [],
    )
    assert not project.check().needs_rebuild


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"])
def test_a_time_at_the_edge_of_the_calendar_can_be_read(project, returned, time):
    returned(f"UPDATE change SET time = '{time}' WHERE label LIKE 'Rated%'")
    assert local_time(project.papers.get(1).ratings[0].time)
    assert [pace.done for pace in project.statistics.report().progress if pace.name == "Ann"] == [1]


@pytest.fixture
def shared(project, tmp_path):
    project.syncing.sync(tmp_path / "shared")
    return tmp_path / "shared"


def joined(shared):
    join(path := shared.with_name("joined.annot"), shared)
    with Project.open(path) as project:
        return len(papers(project))


@pytest.mark.parametrize("part", ["reviewer", "project", "round", "portions", "oldest_reader", "facts", "changes"])
def test_a_bundle_with_a_part_of_another_type_is_skipped(project, shared, part):
    (bundle,) = shared.iterdir()
    magic, _, packed = bundle.read_bytes().partition(b"\n")
    content = json.loads(gzip.decompress(packed)) | {part: [["Ann"]]}
    (shared / "edited.bundle").write_bytes(magic + b"\n" + gzip.compress(json.dumps(content).encode()))
    assert "edited.bundle" in project.syncing.sync(shared).warnings[0]
    assert joined(shared) == 6


def test_a_stray_bundle_of_another_project_blocks_nobody(project, shared, tmp_path):
    with Project.create(tmp_path / "other.annot") as other:
        other.syncing.sync(tmp_path / "elsewhere")
    next((tmp_path / "elsewhere").iterdir()).rename(shared / "stray.bundle")
    assert project.syncing.sync(shared).warnings == ["Skipped 1 file of another project, such as stray.bundle."]
    assert joined(shared) == 6
