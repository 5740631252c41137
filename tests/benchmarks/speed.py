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


def command(*arguments):
    """Returns the seconds taken, the peak memory in MB, and what was printed."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "annotator", *map(str, arguments)], stdout=subprocess.PIPE)
    printed = process.stdout.read().decode().strip()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - began, usage.ru_maxrss / 1024, printed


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


def milliseconds(times):
    ordered = sorted(times)
    p95 = ordered[round(0.95 * (len(ordered) - 1))]
    return f"p95 {p95 * 1000:.1f} ms (median {statistics.median(ordered) * 1000:.1f}, max {ordered[-1] * 1000:.1f})"


def report(name, figure, floor=""):
    print(f"{name:<46}{figure}" + (f"; floor: {floor}" if floor else ""), flush=True)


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
