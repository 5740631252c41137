"""With a reviewer's own login, a server gives what their file would hold, and takes what a chair would from it."""

import shutil
from contextlib import ExitStack

import pytest

from annotator import Project
from annotator.store import lent
from annotator.store.declaring.sharing import Audience
from annotator.store.exchange import foreign
from annotator.store.kinds import KINDS
from tests.exchange.server import direct
from tests.exchange.server.serving import Served
from tests.store.test_kinds import template, write  # noqa: F401 - a fixture

every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)
PEOPLE = ("Ann", "Bo", "Cy", "Di")


def each_state(chair, samples):
    """Cy reviews Ann's first paper too, and so would Di, but for a conflict of interest. Bo has another one."""
    chair.reviewers.add("Cy", "Di")
    for name in ("Cy", "Di"):
        chair.assignments.add(1, name)
    chair.stances.set_conflict(1, "Di")
    for kind in KINDS:
        if kind.name != "interest":  # a conflict with a paper that one has worked on is tested by itself
            write(chair, kind, samples[kind.name])
    chair.papers.correct(1, {"authors": "Eve Ash"})
    chair.rounds.change(blind=True, hides_authors=True)
    yield "blind"
    chair.rounds.change(blind=False, hides_authors=False)
    yield "open"
    chair.discussions.start()
    yield "in discussion"
    chair.rounds.add("Everything")
    yield "without assignments"


@pytest.fixture(scope="module")
def served(template, postgres, tmp_path_factory):  # noqa: F811
    with ExitStack() as closing:
        path = shutil.copy(template[0], tmp_path_factory.mktemp("served"))
        chair = closing.enter_context(Project.open(path, reviewer="chair"))
        yield closing.enter_context(Served(chair, closing.enter_context(postgres.database())))


@pytest.fixture(scope="module")
def readings(served, template):  # noqa: F811
    """For each state and person, the facts that their login reads and those that their file has."""
    found = {}
    for state in each_state(served.chair, template[1]):
        served.chair.syncing.sync(served.url)
        for name in PEOPLE:
            bundle = foreign.read(served.file_for(name))
            named = {own.id for own in bundle.facts if own.kind == "reviewer" and lent.is_lent_id(own.id)}
            sent = {(own.id, *own.slot, own.value) for own in bundle.facts if own.id not in named}
            found[state, name] = direct.readable_facts(served.login(name)), sent
        if state in ("blind", "in discussion"):
            served.assert_joining_gives_their_file("Cy")
    return found


@every_kind
def test_a_login_reads_exactly_what_the_file_holds(readings, kind):
    def of_kind(facts):
        return {own for own in facts if own[1] == kind.name}

    assert {key: of_kind(read) for key, (read, _) in readings.items()} == {
        key: of_kind(sent) for key, (_, sent) in readings.items()
    }
    reaches_anybody = any(of_kind(read) for read, _ in readings.values())
    assert reaches_anybody == (kind.sharing.audience not in (Audience.NOBODY, Audience.TEAM))


@pytest.fixture(scope="module")
def verdicts(served, readings, template, tmp_path_factory):  # noqa: F811
    """The slots that Ann has written in a file, and whether `receive` takes each. She also writes in Bo's name."""
    folder = tmp_path_factory.mktemp("returned")
    with Project.open(shutil.copy(template[0], folder), reviewer="chair") as chair:
        chair.exchange.send(path := folder / "ann.annot", "Ann")
        sent = {own.id for own in foreign.read(path).facts}
        with Project.open(path) as anns:
            for kind in KINDS:
                for name in ("Ann", "Bo")[: 1 + kind.owned]:
                    write(anns, kind, template[1][kind.name], name)
        chair.exchange.receive([path])
    taken = {own.id for own in foreign.read(chair.path).facts}
    return [(own, own.id in taken) for own in foreign.read(path, private=True).facts if own.id not in sent]


@every_kind
def test_a_login_writes_exactly_what_receive_takes(served, verdicts, kind):
    url = served.login("Ann")
    written = [(own, is_taken) for own, is_taken in verdicts if own.kind == kind.name]
    ann = direct.own_id(url)
    assert len(written) >= 1 + kind.owned
    assert [(own, direct.is_taken(url, ann, *own.slot, None, stored=own.value)) for own, _ in written] == written
