"""The floors of the window: a bare Qt window's start, and a commit with a bare repaint of the next abstract.

Arguments: the time of launch, and for the second floor a CSV file of abstracts.
"""

import sys
import time

from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser

from tests.benchmarks.stopwatch import PAUSE_MS, RATINGS, Paints, finish, memory, pause


def start():
    label = QLabel("Bare")
    Paints(label, lambda: finish(start=time.time() - float(sys.argv[1]), idle=memory()))
    return label


def ratings(view, table):
    import csv
    import sqlite3
    from itertools import islice
    from pathlib import Path

    with Path(table).open(newline="", encoding="utf-8") as stream:
        abstracts = [row["abstract"] for row in islice(csv.DictReader(stream), RATINGS)]
    bare = sqlite3.connect(Path(table).with_name("floor.db"), isolation_level=None)
    bare.executescript("PRAGMA journal_mode = wal; PRAGMA synchronous = FULL; CREATE TABLE fact (id UNIQUE)")
    for abstract in abstracts:
        pause(PAUSE_MS)
        began = time.perf_counter()
        bare.execute("INSERT INTO fact VALUES (randomblob(16))")
        view.setPlainText(abstract)
        for _ in range(3):
            QApplication.processEvents()
        yield time.perf_counter() - began


def rating():
    view = QTextBrowser()
    Paints(view.viewport(), lambda: finish(rating=list(ratings(view, sys.argv[2]))))
    return view


if __name__ == "__main__":
    application = QApplication([])
    window = rating() if sys.argv[2:] else start()
    window.resize(1366, 768)
    window.show()
    application.exec()
