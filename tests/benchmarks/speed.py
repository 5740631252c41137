"""Times the real commands and the real window, each beside its floor from the same run.

    .venv/bin/python -m tests.benchmarks.speed CORPUS_FOLDER [SIZE...]

A size is a number of papers, or `lived-in`: 100,000 papers, 20 reviewers and 1,000,000 facts. All four are run by
default. It needs a display (`xvfb-run -s "-screen 0 1366x768x24"` will do), Linux's /proc, and 20 GB of disk.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import corpus, floors, projects
from tests.benchmarks.timing import QUERIES, command, compare, milliseconds, p95, report

SIZES = ("10000", "100000", "lived-in", "1000000")
STARTS = 7
SMALL_PROJECT = 10_000


def figures_of(module, *arguments):
    return json.loads(subprocess.check_output([sys.executable, "-m", f"tests.benchmarks.{module}", *arguments]))


def probe(mode, project, *more):
    return figures_of("window_probe", mode, project, repr(time.time()), *more)


def bare(*more):
    return figures_of("bare_window", repr(time.time()), *more)


def window(project, table, floor, who):
    probe("start", project)  # the first start has no picture
    runs = [probe("start", project) | bare() for _ in range(STARTS)]
    painted, ready, least = (statistics.median(run[key] for run in runs) for key in ("painted", "ready", "start"))
    compare("Command to first painted list, s", painted, least)
    compare("Command to a list that answers keys, s", ready, least)
    floor, used = floor | bare(table), probe("use", project, who)
    compare("Memory when idle, MB", used["idle"], runs[0]["idle"])
    for name, key, least in (
        ("Rating key to next paper, ms", "rating", floor["rating"]),
        ("The same, while the queue learns, ms", "learning", used["rating"]),
        ("Search key to rows and count, ms", "search", floor["search"]),
        ("The same, by relevance, ms", "relevance", floor["relevance"]),
    ):
        if key in used:
            compare(name, 1000 * p95(used[key]), 1000 * p95(least), milliseconds(used[key]))
    report("A key in a note of 10,000 words", milliseconds(used["typing"]))


def receiving_into_a_small_project(folder, scratch):
    project = scratch / "small.annot"
    command("import", project, corpus.write_csv(folder, SMALL_PROJECT, scratch / "small.csv"))
    return command("receive", project, projects.returned_copy(project, scratch / "small returned.annot", 50_000))[0]


def commands(project, floor, scratch, size):
    returned = projects.returned_copy(project, scratch / "returned.annot", min(50_000, 10 * size))
    for name, arguments, least in (
        ("Tag every paper, s", ("tag", project, "*", "everything"), "tag"),
        ("Undo that, s", ("undo", project), "undo"),
        ("Export decisions, s", ("export", project, scratch / "decisions.csv"), "export"),
        ("Receive 50,000 facts, s", ("receive", project, returned), "receive"),
    ):
        compare(name, command(*arguments)[0], floor[least])
    command("undo", project)
    pages = command("export", project, scratch / "pages", "--what", "pages", "--query", "round:Returned")
    report("Export 5,000 pages", f"{pages[0]:.1f} s")
    more = scratch / "more.txt"
    more.write_text(
        "\n\n".join(f"Late abstract {n} has words {n} and {n * n} to read." for n in range(2000)), encoding="utf-8"
    )
    freezes = probe("freeze", project, returned, more)
    report("Longest freeze", ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in freezes.items()))


def run(folder, size, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch)
    papers, project = 100_000 if size == "lived-in" else int(size), scratch / "corpus.annot"
    table = corpus.write_csv(folder, papers, scratch / "corpus.csv")
    floor = floors.measured(table, scratch, QUERIES)
    seconds, memory, printed = command("import", project, table)
    print(f"\n{size}: {printed}")
    compare("Import, s", seconds, floor["import"])
    report("Memory of the import", f"{memory:.0f} MB")
    compare("The file against its CSV, MB", project.stat().st_size / 1e6, table.stat().st_size / 1e6)
    if size == "lived-in":
        report("Facts", f"{projects.live_in(project):,}")
    window(project, table, floor, projects.REVIEWERS[0] if size == "lived-in" else "")
    commands(project, floor | {"receive": receiving_into_a_small_project(folder, scratch)}, scratch, papers)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    compileall.compile_dir(Path(__file__).parents[2] / "annotator", quiet=1)  # as the launcher and pip do
    if len(sys.argv) == 3:
        with tempfile.TemporaryDirectory() as made:
            run(Path(sys.argv[1]), sys.argv[2], Path(made))
    else:
        for wanted in sys.argv[2:] or SIZES:  # each alone, since a command's peak memory starts at its parent's
            subprocess.run([sys.executable, "-m", "tests.benchmarks.speed", sys.argv[1], wanted], check=True)
