"""Times the real commands and the real window on a corpus, each beside its floor from the same run.

    .venv/bin/python tests/benchmarks/speed.py CORPUS_FOLDER

The folder holds `*.jsonl.xz` files of papers with id, title, authors, year, venue, doi, url and abstract.
It needs a display (`xvfb-run -s "-screen 0 1366x768x24"` will do), and reads memory from Linux's /proc.
"""

import compileall
import csv
import json
import lzma
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.timing import command, milliseconds, report

COLUMNS = ("id", "title", "authors", "year", "venue", "doi", "url", "abstract")
PROBE = Path(__file__).with_name("window_probe.py")
STARTS = 7


def write_csv(folder, path):
    with path.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, COLUMNS, extrasaction="ignore")
        writer.writeheader()
        for part in sorted(folder.glob("*.jsonl.xz")):
            with lzma.open(part) as lines:
                writer.writerows({**row, "authors": "; ".join(row["authors"])} for row in map(json.loads, lines))


def probe(mode, project):
    arguments = [sys.executable, PROBE, mode, project, repr(time.time())]
    return json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout)


def durable_commits(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as bare:
        bare.executescript("PRAGMA journal_mode = wal; PRAGMA synchronous = FULL; CREATE TABLE t (n)")
        for _ in range(200):
            began = time.perf_counter()
            bare.execute("INSERT INTO t VALUES (1)")
            yield time.perf_counter() - began


def main(corpus, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch)
    table, project = scratch / "corpus.csv", scratch / "corpus.annot"
    write_csv(corpus, table)
    compileall.compile_dir(Path(__file__).parents[2] / "annotator", quiet=1)  # as the launcher and pip do
    seconds, memory, printed = command("import", project, table)
    report("Import", f"{seconds:.1f} s, {memory:.0f} MB: {printed}")

    runs = [(probe("start", project), probe("bare", project)) for _ in range(STARTS)]
    starts, bare = (sorted(run[side]["start"] for run in runs) for side in (0, 1))
    figure = f"median {statistics.median(starts):.2f} s (max {starts[-1]:.2f})"
    report("Command to first painted list", figure, f"a bare Qt window, {statistics.median(bare):.2f} s")

    used = probe("use", project)
    commit = milliseconds(durable_commits(scratch / "floor.db"))
    report("Rating key to next paper painted and stored", milliseconds(used["rating"]), f"one commit, {commit}")
    report("Search key to rows and count painted", milliseconds(used["search"]))
    report("The same, by relevance", milliseconds(used["relevance"]))
    figure = f"{used['idle']:.0f} MB after starting, {used['after']:.0f} MB after all of the above"
    report("Memory, idle", figure, f"a bare Qt window, {runs[0][1]['idle']:.0f} MB")

    for name, arguments in {
        "Command: list one paper": ("list", project, "--limit", "1"),
        "Command: tag every paper": ("tag", project, "*", "everything"),
        "Command: undo that": ("undo", project),
        "Command: export decisions": ("export", project, scratch / "decisions.csv"),
    }.items():
        report(name, f"{command(*arguments)[0]:.1f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
