"""Times importing, filtering and scrolling the table, with 30 columns. Needs a display.

.venv/bin/python -m tests.benchmarks.fields CORPUS_FOLDER [SIZE]
"""

import csv
import os
import random
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import count, takewhile
from pathlib import Path
from unittest import mock

from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.core.fields.definitions import FieldOrder
from annotator.core.query import parse
from annotator.store.derived import columns
from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
from tests.benchmarks import corpus
from tests.benchmarks.timing import milliseconds, report
from tests.benchmarks.window_probe import pause, settle

WORDS = "translation parsing speech dialogue summarization sentiment entity retrieval attention corpus grammar bias"
FILTERS = [f"choice_{n}:value_{n}" for n in range(1, 7)] + [f"count_{n}:>={n * 20}" for n in range(1, 4)]
FILTERS += ["keywords_1:translation", "keywords_2:speech", "date_1:2020"]
IMPORTS = 3


def cells(paper, chance):
    """Ten choices, six numbers, three dates, three lists, two links, and six texts that are nearly all different."""
    words = paper["title"].split()
    return {
        **{f"Choice {n}": f"value {int(chance.expovariate(1 / n)) % (3 * n)}" for n in range(1, 11)},
        **{f"Count {n}": int(chance.expovariate(0.02)) for n in range(1, 7)},
        **{f"Date {n}": date(2015, 1, 1) + timedelta(chance.randrange(4000)) for n in range(1, 4)},
        **{f"Keywords {n}": "; ".join(chance.sample(words, min(5, len(words)))) for n in range(1, 4)},
        **{f"Slides {n}": f"https://example.org/{n}/{paper['id']}" for n in range(1, 3)},
        **{f"Remark {n}": paper["abstract"][n * 20 : n * 20 + 60] for n in range(1, 7)},
    }


def write_csv(folder, size, path):
    chance = random.Random(0)
    rows = (paper | cells(paper, chance) for paper in corpus.papers(folder, size))
    first = next(rows)
    with path.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, [*corpus.COLUMNS, *cells(first, chance)], extrasaction="ignore")
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def time_imports(file, path):
    """Both parts are timed in one run, since two runs differ by more than the part that is asked about."""
    shares, refresh = [], columns.refresh
    for _ in range(IMPORTS):
        path.unlink(missing_ok=True)
        spent = []
        with Project.create(path) as project, mock.patch.object(columns, "refresh") as watched:
            watched.side_effect = lambda connection, spent=spent: spent.append(seconds(refresh, connection)) or set()
            whole = seconds(project.sources.import_files, [file])
        shares.append((sum(spent) / (whole - sum(spent)), whole, sum(spent)))
    share, whole, deriving = statistics.median_low(shares)
    report("Import", f"{whole:.1f} s, of which {deriving:.1f} s make the columns fields: {share:.1%} more")


def time_filters(project):
    def filter_and_count(query, shown):
        """As the window does: the list, one field without the filter, and the others with it."""
        project.papers.find(tree := parse(query, fields=project.fields.all()))
        project.filters.facet(shown[0].id, most=5)
        project.filters.facets([(own.id, ()) for own in shown[1:]], tree, most=5)

    list(takewhile(project.papers.warm_up, count()))
    report("Finding the fields for the sidebar, once", f"{seconds(project.filters.likeliest):.2f} s")
    likeliest = project.filters.likeliest()
    report("A word search", milliseconds([seconds(project.papers.find, word) for word in WORDS.split()]))
    report("A filter, at its field's first use", milliseconds([seconds(project.papers.find, own) for own in FILTERS]))
    report("A filter alone", milliseconds([seconds(project.papers.find, query) for query in FILTERS]))
    for title, shown in (("the usual four", likeliest[:1] + likeliest[4:]), ("all seven", likeliest)):
        filter_and_count("", shown)
        report(
            f"A filter and the counts of {title}",
            milliseconds([seconds(filter_and_count, own, shown) for own in FILTERS]),
        )
    for name in ("Count 1", "Remark 1"):
        times = [seconds(project.papers.find, "", FieldOrder(name, reverse)) for reverse in (False, True)]
        report(f"Sorting by {name}", f"{times[0] * 1000:.0f} ms at first, then {times[1] * 1000:.0f} ms")


def time_table(path):
    application, window = QApplication([]), open_window(Request(path))
    window.resize(1366, 768)
    services = window.workspace.services
    services.listing.choose_columns([field.id for field in services.session.overview.fields])
    services.panes.show_table(True)
    settle(window.workspace)
    bar, chance = window.workspace.list.cells.verticalScrollBar(), random.Random(0)

    def frame(row):
        bar.setValue(row)
        application.processEvents()

    def time_frames(title, rows):
        report(title, milliseconds([pause(5) or seconds(frame, row) for row in rows]))

    time_frames("Scrolling the table by the wheel", range(3, 900, 3))
    time_frames("Scrolling the table to any place", chance.sample(range(bar.maximum()), 200))
    window.workspace.list.cells.horizontalScrollBar().setValue(1000)
    time_frames("By the wheel, with the titles pinned", range(903, 1800, 3))
    window.close()
    while window.isVisible():
        pause(10)
    application.shutdown()


def main(folder, size="100000"):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ANNOTATOR_HOME"] = scratch
        file, path = Path(scratch, "papers.csv"), Path(scratch, "papers.annot")
        write_csv(Path(folder), int(size), file)
        time_imports(file, path)
        with Project.open(path) as project:
            report("Papers and fields", f"{project.papers.count():,} and {len(project.fields.all().all)}")
            time_filters(project)
        time_table(path)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
