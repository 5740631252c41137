"""Times a conference on a PostgreSQL server on loopback: 10,000 papers, 1,000 reviewers and 300,000 facts.

    .venv/bin/python -m tests.benchmarks.server CORPUS_FOLDER [PROJECT]

It starts a server of its own, with PostgreSQL's usual settings. The project is kept at PROJECT for the next run.
Every time includes logging in, and none includes starting the program, unless it says "command".
"""

import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from annotator import Project
from annotator.core.serving import Opens
from annotator.project.teamwork.syncing import join
from tests.benchmarks import corpus
from tests.benchmarks.timing import command, milliseconds, report
from tests.postgres import Postgres, run_sql
from tests.store import asking

PAPERS, FACTS, WRITERS, WRITES = 10_000, 300_000, 50, 20
NAMES = [f"Reviewer {number}" for number in range(1000)]
QUESTIONS = ("Novelty", "Soundness", "Clarity", "Confidence", "Fit")
# People make their changes one by one, and those here were made thirty at a time.
_ONE_CHANGE_EACH = (
    """INSERT INTO change SELECT 1000000 + f.n, randomblob(16), c.reviewer, c.label, c.time
    FROM fact f JOIN change c ON c.n = f.change WHERE f.owner != ''""",
    "UPDATE fact SET change = 1000000 + n WHERE owner != ''",
    "DELETE FROM undo_step",
)


def build(folder, path):
    chance = random.Random(0)
    with Project.create(path, reviewer="chair") as project:
        project.sources.import_files([corpus.write_csv(folder, PAPERS, path.with_suffix(".csv"))])
        project.reviewers.add(*NAMES)
        project.rounds.change(blind=True, hides_authors=True)
        for question in QUESTIONS:
            project.fields.define(question, scale="1-5", form=True)
        papers = project.papers.find()
        shares = {name: [] for name in NAMES}
        for at, paper in enumerate(papers):
            for step in (0, 1 + at // 1000, 500 + at // 1000):
                shares[NAMES[(at + step) % len(NAMES)]].append(paper)
        with project.all_or_nothing():
            for name, own in shares.items():
                project.assignments.add(own, name)
            for name, own in shares.items():
                project.reviewers.act_as(name)
                project.stances.bid(chance.sample(papers, 29), 1)
                project.ratings.set(own, chance.randint(1, 5), "The baseline is weak, but the data are new. " * 10)
                project.notes.set(own, "Check the appendix.")
                project.tags.add(own, f"subject {chance.randrange(100)}")
                for question in QUESTIONS:
                    project.answers.set(own, question, str(chance.randint(1, 5)))
        with project._database.write() as connection:
            for statement in _ONE_CHANGE_EACH:
                connection.exec_driver_sql(statement)


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def idle_exchanges(project):
    for _ in range(2):
        project.syncing.sync(opens=Opens.NEVER)
    return [timed(lambda: project.syncing.sync(opens=Opens.NEVER)) for _ in range(100)]


def write_and_exchange(path, start, results):
    with Project.open(path) as project:
        papers, times = project.papers.find(), []
        start.wait()
        for number in range(WRITES):
            project.discussions.comment(papers[number], f"At once {path.stem} {number}")
            times.append(timed(project.syncing.sync))
    results.put(times)


def write_at_once(chair, copies):
    """The chair exchanges all the while, so that its cursor meets transactions that commit out of order."""
    spawning = multiprocessing.get_context("spawn")
    start, results = spawning.Barrier(len(copies) + 1), spawning.SimpleQueue()
    writers = [spawning.Process(target=write_and_exchange, args=(path, start, results)) for path in copies]
    for writer in writers:
        writer.start()
    start.wait()
    began, chairs = time.perf_counter(), 0
    while any(writer.is_alive() for writer in writers):
        chair.syncing.sync()
        chairs += 1
    took, errors = time.perf_counter() - began, sum(writer.exitcode != 0 for writer in writers)
    chair.syncing.sync()
    times = [own for _ in range(len(writers) - errors) for own in results.get()]
    arrived = asking.value(chair, "SELECT count(DISTINCT text) FROM comment WHERE text LIKE 'At once %'")
    report(f"{len(copies)} reviewers writing at once", f"{errors} errors; {arrived} of {len(copies) * WRITES} arrived")
    report("  their exchanges", f"{len(times) / took:.0f} a second beside {chairs} of the chair; {milliseconds(times)}")


def measure(chair, url, scratch):
    facts = asking.value(chair, "SELECT count(*) FROM fact")
    assert facts >= FACTS
    report("Project", f"{len(chair.papers.find()):,} papers, {len(NAMES):,} reviewers, {facts:,} facts")
    setting_up = timed(lambda: chair.syncing.sync(url))
    began = time.perf_counter()
    invitations = [own.path for own in chair.server.invite_each(scratch / "invitations", NAMES).invited]
    inviting = time.perf_counter() - began
    report("Setting up and inviting all", f"{setting_up + inviting:.1f} s, of which inviting {inviting:.1f} s")
    report("  size of the database", run_sql(url, "SELECT pg_size_pretty(pg_database_size(current_database()))")[0][0])
    copies = [scratch / f"{number}.annot" for number in range(WRITERS)]
    joins = [timed(lambda at=at: join(copies[at], invitations[at])) for at in range(WRITERS)]
    report("A reviewer joining", milliseconds(joins))
    commands = [command("sync", scratch / f"command {at}.annot", invitations[-at])[0] for at in range(1, 6)]
    report("  as a command", milliseconds(commands))
    floor = milliseconds([timed(lambda: run_sql(url, "SELECT 1")) for _ in range(100)])
    with Project.open(copies[0]) as first:
        report("Nothing new, for a reviewer", milliseconds(idle_exchanges(first)), f"log in and SELECT 1, {floor}")
        report("Nothing new, for the chair", milliseconds(idle_exchanges(chair)))
        rated = [(first.ratings.set(paper, 1, "New"), timed(first.syncing.sync))[1] for paper in first.papers.find()]
        report("A reviewer sending a rating", milliseconds(rated))
        report("The chair taking those", f"{timed(chair.syncing.sync):.1f} s")
        chair.discussions.start()
        report("The chair opening the discussion", f"{timed(chair.syncing.sync):.1f} s")
        report("A reviewer getting it", f"{timed(first.syncing.sync):.2f} s")
        report("Nothing new, in the discussion", milliseconds(idle_exchanges(first)))
    write_at_once(chair, copies)
    [co_chair] = chair.server.invite("Co-chair", scratch / "co-chair.invitation", chair=True).invited
    report("A co-chair joining", f"{timed(lambda: join(scratch / 'co-chair.annot', co_chair.path)):.1f} s")
    chair.rounds.add("Bids")
    chair.syncing.sync()
    report(
        "Joining a round that offers all papers", f"{timed(lambda: join(scratch / 'all.annot', invitations[0])):.1f} s"
    )
    with Project.open(scratch / "all.annot") as bidder:
        report("Nothing new there", milliseconds(idle_exchanges(bidder)))
        bids = [(bidder.stances.bid(paper, 2), timed(bidder.syncing.sync))[1] for paper in range(1, 21)]
        report("Sending a bid there", milliseconds(bids))


def main(folder, scratch, kept=None):
    os.environ |= {"ANNOTATOR_HOME": str(scratch / "home"), "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
    if not (kept := Path(kept or scratch / "built.annot")).exists():
        build(Path(folder), kept)
    path = shutil.copy(kept, scratch / "chair.annot")
    with Postgres(durable=True) as postgres, postgres.database() as url, Project.open(path, reviewer="chair") as chair:
        measure(chair, url, scratch)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        main(sys.argv[1], Path(name), *sys.argv[2:])
