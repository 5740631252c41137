"""Every kind of fact is held to what it declares. A new kind needs one entry in `samples`, and is tested by it."""

import json
import pkgutil
import shutil
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

import pytest

from annotator import AnnotatorError, Project
from annotator.core.query import fields as query_language
from annotator.store import kinds
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation, Feeds
from annotator.store.declaring.kind import About
from annotator.store.declaring.sharing import Audience, Writer
from annotator.store.declaring.values import encode
from annotator.store.exchange import validating
from annotator.store.exchange.bundle import Fact
from annotator.store.kinds import KINDS
from annotator.store.reads import field_search, names, slots
from tests.made_up import ABSTRACTS
from tests.store import asking

every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)

SERIES = {"start": "2027-03-04T16:00:00", "zone": "UTC", "weeks": 1, "skip": "", "length": 60, "place": ""}
NOON = "2027-03-04T12:00:00Z"
NUMBER_FIELDS = ("year", "rating", "rated", "mean", "bid")
QUERIES = [
    *(f"is:{state}" for state in query_language.STATES),
    *(f"{field}:>0" for field in NUMBER_FIELDS),
    *("secret", "tag:secret", "note:secret", "by:Ann", "decision:include"),
    *("verdict:secret", "method:secret", "has:verdict", "has:method", "has:pdf"),
]


class Sample(NamedTuple):
    subject: str
    key: str
    value: object
    unfit_value: object


class Ids(NamedTuple):
    """Ann has the first two papers, and Bo the third. `kept` is a tag that Ann has used."""

    papers: list[str]
    round: str
    ann: str
    kept: str
    source: str
    question: str
    own_field: str


def samples(ids):
    """For each kind, a fact that concerns Ann or her first paper."""
    first, second, *_ = ids.papers
    return {
        "answer": Sample(first, f"{ids.round} {ids.question}", {"value": "A secret"}, {"value": {}}),
        "assignment": Sample(first, f"{ids.round} {ids.ann}", True, []),
        "attachment": Sample(first, "a" * 64, {"size": 900, "pages": 2}, {"size": 900}),
        "bid": Sample(first, "", 1.5, float("nan")),
        "column": Sample("ncolumn", "name", "Status", 7),
        "comment": Sample(first, f"{ids.round} c1", {"text": "A secret", "time": NOON}, {"text": "", "time": "noon"}),
        "correction": Sample(first, "year", 1999, "soon"),
        "decision": Sample(first, ids.round, {"value": "include"}, {"value": "accept"}),
        "decline": Sample(second, "an earlier round", True, "yes"),
        "description": Sample(ids.source, "searched", "2026-03-04", "last spring"),
        "early_comment": Sample(first, ids.round, "A secret", 7),
        "field": Sample(ids.question, "scale", "1-7", "high"),
        "file_name": Sample(first, "a" * 64, {"name": "owls.pdf"}, {"name": 7}),
        "final_value": Sample(first, f"{ids.round} {ids.question}", {"value": "A secret"}, "A secret"),
        "highlight": Sample(first, "h1", {"quote": "Owls", "before": "", "after": " hunt"}, {"quote": "Owls"}),
        "interest": Sample(second, ids.ann, True, "yes"),
        "lead": Sample(first, ids.round, ids.ann, 7),
        "link": Sample(first, second, "different", True),
        "match": Sample(first, second, {"verdict": "ask", "score": 0.5, "reason": "alike"}, {"verdict": "ask"}),
        "meeting": Sample(first, "minutes", "We met.", 7),
        "membership": Sample(first, "an earlier round", True, "yes"),
        "note": Sample(first, "", "A secret", "\ud800"),
        "option": Sample(ids.question, "noption", {"label": "Owls", "place": 0}, {"label": "Owls"}),
        "own_value": Sample(first, ids.own_field, {"value": "A secret"}, {"options": []}),
        "pdf": Sample(first, "", "owls.pdf", 7),
        "pick": Sample(first, ids.round, "reserve", 7),
        "preference": Sample(first, "title", True, "yes"),
        "project": Sample("", "series", SERIES, SERIES | {"zone": "Nowhere"}),
        "queue": Sample(ids.round, "interest", "owls", 7),
        "rating": Sample(first, ids.round, {"value": 4, "comment": "secret"}, {"value": 2**31}),
        "reviewer": Sample(ids.ann, "capacity", 3, "many"),
        "round": Sample(ids.round, "labels", {"1": "Poor"}, {"one": "Poor"}),
        "search": Sample("nsearch", "name", "Owls", 7),
        "skip": Sample(first, ids.round, 1, 0.5),
        "source": Sample(ids.source, "import", {"name": "Renamed", "rank": 1}, {"name": "Renamed"}),
        "study": Sample(first, "nstudy", True, "yes"),
        "summary": Sample(first, ids.round, "A secret", 7),
        "tag": Sample(ids.kept, "colour", "red", 7),
        "tagging": Sample(first, ids.kept, True, "yes"),
        "trash": Sample(second, "", True, "yes"),
        "turn": Sample(first, ids.round, True, "yes"),
        "unavailable": Sample(first, ids.round, True, "yes"),
    }


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    path = tmp_path_factory.mktemp("kinds") / "chair.annot"
    with Project.create(path, reviewer="chair") as project:
        project.sources.import_text("\n\n".join(ABSTRACTS))
        project.reviewers.add("Ann", "Bo")
        project.assignments.add([1, 2], "Ann")
        project.assignments.add(3, "Bo")
        project.fields.define("Verdict", form=True)
        project.fields.define("Method")
        fields = [project.fields.all().existing(name).id for name in ("Verdict", "Method")]
        project.reviewers.act_as("Ann")
        project.tags.add(2, "secret")
        with project.papers._context.reading() as (connection, view):
            tag = names.by_name(connection, kinds.BY_NAME["tag"], "secret")
        papers = [paper.id for paper in project.papers.each(project.papers.find())]
        return path, samples(Ids(papers, view.round.id, view.you.id, tag.id, project.sources.all()[0].id, *fields))


@pytest.fixture
def sample(template, kind):
    return template[1][kind.name]


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda path, **options: stack.enter_context(Project.open(path, **options))


@pytest.fixture
def chair(template, tmp_path, opened):
    return opened(shutil.copy(template[0], tmp_path), reviewer="chair")


@pytest.fixture(scope="module")
def sent_once(template, tmp_path_factory):
    """A folder with the chair's file, and the two that were sent from it: Ann's, and a whole copy."""
    folder = tmp_path_factory.mktemp("sent")
    with Project.open(shutil.copy(template[0], folder), reviewer="chair") as project:
        project.exchange.send(folder / "ann.annot", "Ann")
        project.exchange.send(folder / "whole.annot")
    return folder


@pytest.fixture
def with_sent(sent_once, tmp_path, opened):
    """Opens copies of the chair's file and of one that was sent from it."""
    return lambda name: (
        opened(shutil.copy(sent_once / "chair.annot", tmp_path), reviewer="chair"),
        opened(shutil.copy(sent_once / name, tmp_path)),
    )


def write(project, kind, sample, reviewer="Ann"):
    acting = project.reviewers.you()
    project.reviewers.act_as(reviewer)
    try:
        with project.papers._context.gesture() as gesture:
            gesture.view = replace(gesture.view, chairs=frozenset())  # what only a chair may do is tested elsewhere
            gesture.set(kind, sample.subject, sample.key, sample.value)
            return gesture.commit("Wrote a sample")
    finally:
        project.reviewers.act_as(acting)


def owners(project, kind, sample):
    """Whose slots hold the sample's value in this file."""
    statement = "SELECT owner FROM head WHERE (kind, subject, key, value) = (:kind, :subject, :key, :value)"
    slot = {"kind": kind.name, "subject": sample.subject, "key": sample.key}
    return asking.column(project, statement, **slot, value=encode(sample.value))


def sent(chair, opened, reviewer=None):
    path = chair.path.with_name(f"for {reviewer}.annot")
    chair.exchange.send(path, reviewer)
    return opened(path)


def all_that_shows(project, kind):
    """Everything that can be read, but for progress."""
    papers = project.papers.each(project.papers.find("* OR is:trashed"))
    shown = [(replace(paper, assignments=()), project.papers.history(paper.id)) for paper in papers]
    with project.papers._context.reading() as (connection, view):
        facts = slots.on_all_papers(connection, view, kind)
    return (
        shown,
        facts,
        [project.papers.find(query) for query in QUERIES],
        project.notebook.find(),
        project.queue.choice(),
    )


def test_every_file_declares_one_kind_that_is_in_the_list(template):
    declared = [getattr(getattr(kinds, file.name), file.name.upper()) for file in pkgutil.iter_modules(kinds.__path__)]
    assert sorted(map(str, declared)) == sorted(map(str, KINDS)) == sorted(template[1])


def test_the_query_language_has_exactly_the_fields_and_states_that_can_be_searched():
    assert set(field_search.FIELDS) == set(query_language.FIELD_TYPES)
    assert set(field_search.STATES) == set(query_language.STATES)


@every_kind
def test_a_declaration_agrees_with_itself(kind):
    if not kind.owned:
        assert kind.visibility not in (Visibility.UNLESS_BLIND, Visibility.OWNER)
        assert kind.writer is not Writer.OWNER and kind.sharing.audience is not Audience.OWNER
    if kind.visibility in (Visibility.UNLESS_CONFLICTED, Visibility.CHAIR_OR_OPEN):
        assert kind.sharing.audience is Audience.TEAM
    elif kind.visibility is not Visibility.EVERYONE:
        # It could be hidden in the window and still be read in another reviewer's file.
        assert kind.sharing.audience in (Audience.NOBODY, Audience.OWNER, Audience.DISCUSSION)
    if kind.is_work or kind.paper_part or isinstance(kind.derived, Derivation):
        assert kind.about is About.RECORD
    assert (kind.derived in (Feeds.NAMES, Feeds.DEFINITIONS, Feeds.COLUMNS)) == (kind.about is About.NAME)


@every_kind
def test_two_people_have_a_slot_each_only_if_the_kind_is_owned(chair, kind, sample):
    assert write(chair, kind, sample, "Ann")
    assert bool(write(chair, kind, sample, "Bo")) == kind.owned
    found = owners(chair, kind, sample)
    assert len(set(found) - {""}) == 2 if kind.owned else found == [""]


@every_kind
def test_a_value_of_the_wrong_shape_is_neither_written_nor_received(chair, kind, sample):
    def arriving(value):
        return Fact(
            "00", "00", kind.name, sample.subject, sample.key, "nann" if kind.owned else "", json.dumps(value), []
        )

    assert (validating.is_fact(arriving(sample.value)), validating.is_fact(arriving(sample.unfit_value))) == (
        True,
        False,
    )
    with pytest.raises(AnnotatorError, match=f"cannot be stored as the {kind.name}"):
        write(chair, kind, sample._replace(value=sample.unfit_value))


@every_kind
def test_a_fact_reaches_its_audience_and_nobody_else(chair, opened, kind, sample):
    chair.reviewers.act_as("Ann")
    chair.notes.set([1, 2], "Her work keeps these papers hers.")
    write(chair, kind, sample)
    got = {who: bool(owners(sent(chair, opened, who), kind, sample)) for who in (None, "Ann", "Bo")}
    audience = kind.sharing.audience
    # Bo has the same source, round and form. The other samples with a condition concern Ann alone.
    concerns_bo = kind.sharing.only_if is None or kind.about is About.SOURCE or kind.derived is Feeds.DEFINITIONS
    concerns_bo |= kind.name == "round"
    assert got == {
        None: audience is not Audience.NOBODY,
        "Ann": audience not in (Audience.NOBODY, Audience.TEAM) and (kind.owned or audience is not Audience.DISCUSSION),
        "Bo": audience is Audience.EVERYONE and concerns_bo,
    }


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.sharing.private_key], ids=str)
def test_a_private_slot_reaches_nobody_and_shows_to_its_owner_alone(chair, opened, kind, sample):
    before, private = all_that_shows(chair, kind), sample._replace(key=kind.sharing.private_key)
    write(chair, kind, private)
    assert all_that_shows(chair, kind) == before
    assert [owners(sent(chair, opened, who), kind, private) for who in (None, "Ann")] == [[], []]


@every_kind
def test_a_returned_file_brings_only_what_a_reviewer_may_write(with_sent, kind, sample):
    chair, anns = with_sent("ann.annot")
    write(anns, kind, sample)
    anns.close()
    report = chair.exchange.receive([anns.path])
    travels = kind.sharing.audience is not Audience.NOBODY
    is_taken = travels and kind.writer in (Writer.OWNER, Writer.NAMED_REVIEWER)
    assert (bool(owners(chair, kind, sample)), report.held_back) == (is_taken, int(travels and not is_taken))


@every_kind
@pytest.mark.parametrize("blind", [False, True], ids=["open", "blind"])
def test_others_are_shown_a_fact_as_far_as_its_visibility_says(chair, kind, sample, blind):
    chair.rounds.change(blind=blind)
    before = all_that_shows(chair, kind)
    write(chair, kind, sample)
    is_hidden = kind.visibility is Visibility.OWNER or (kind.visibility is Visibility.UNLESS_BLIND and blind)
    if is_hidden or kind.about in (About.RECORD, About.PAIR):
        assert (all_that_shows(chair, kind) == before) == is_hidden
    chair.reviewers.act_as("chair" if kind.visibility is Visibility.CHAIR_OR_OPEN else "Ann")
    with chair.papers._context.reading() as (connection, view):
        if kind.about in (About.RECORD, About.PAIR):
            values = [fact.value for fact in slots.on_all_papers(connection, view, kind, sample.key)]
        else:
            values = slots.values(connection, view, kind, sample.key, sample.subject)
    assert sample.value in values


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.about is About.RECORD], ids=str)
def test_a_conflict_of_interest_hides_every_fact_that_is_not_for_everyone(chair, kind, sample):
    chair.stances.set_conflict(sample.subject, "Bo")
    chair.reviewers.act_as("Bo")
    before = all_that_shows(chair, kind)
    write(chair, kind, sample)
    assert (all_that_shows(chair, kind) == before) == (kind.visibility is not Visibility.EVERYONE)


@every_kind
def test_a_fact_makes_the_round_trip_and_can_be_undone_in_both_copies(with_sent, kind, sample, tmp_path):
    chair, other = with_sent("whole.annot")
    chair.syncing.sync(tmp_path / "shared")
    author = "Ann" if kind.owned else "chair"
    other.reviewers.act_as(author)
    chair.reviewers.act_as(author)
    changed = write(chair, kind, sample, author)
    assert changed.effects & kind.effects == kind.effects
    for project in (chair, other):
        project.syncing.sync(tmp_path / "shared")
    if kind.sharing.audience is not Audience.NOBODY:
        assert owners(other, kind, sample) == owners(chair, kind, sample) != []
        assert list(other.papers.each(range(1, 7))) == list(chair.papers.each(range(1, 7)))
    assert chair.check().ok
    chair.history.undo()
    for project in (chair, other):
        project.syncing.sync(tmp_path / "shared")
    assert (owners(chair, kind, sample), owners(other, kind, sample), other.check().ok) == ([], [], True)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.about is About.RECORD], ids=str)
def test_only_work_keeps_a_paper_whose_source_is_in_the_trash(chair, kind, sample, template):
    unworked = template[1]["note"].subject
    write(chair, kind, sample._replace(subject=unworked))
    chair.sources.trash(chair.sources.all()[0])
    kept = [paper.id for paper in chair.papers.each(chair.papers.find("* OR is:trashed"))]
    assert (unworked in kept) == kind.is_work


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.about in (About.RECORD, About.PAIR)], ids=str)
def test_the_history_tells_of_a_fact_and_its_undoing_if_its_kind_has_words(chair, kind, sample):
    chair.reviewers.act_as("Ann")
    before = len(chair.papers.history(sample.subject))
    write(chair, kind, sample)
    chair.history.undo()
    told = [event.text.endswith(" (undo)") for event in chair.papers.history(sample.subject)[before:]]
    assert told == ([False, True] if kind.history else [])
