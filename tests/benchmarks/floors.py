"""The least that each measure can take here: the same work in bare SQLite or csv, with nothing else done."""

import csv
import os
import re
import sqlite3
import time
from contextlib import closing


def measured(table, scratch, queries):
    """In seconds; the searches are lists."""
    floors = {}
    with closing(sqlite3.connect(scratch / "floor.db", isolation_level=None)) as bare:

        def timed(*statements):
            began = time.perf_counter()
            for statement in statements:
                statement() if callable(statement) else bare.execute(statement).fetchall()
            return time.perf_counter() - began

        def read():
            with table.open(newline="", encoding="utf-8") as stream:
                bare.executemany("INSERT INTO paper VALUES (?, ?, ?, ?, ?, ?, ?, ?)", csv.reader(stream))

        def write():
            with (scratch / "floor.csv").open("w", newline="", encoding="utf-8") as stream:
                csv.writer(stream).writerows(bare.execute("SELECT * FROM paper"))
                os.fsync(stream.fileno())

        bare.executescript(
            """PRAGMA journal_mode = wal; PRAGMA synchronous = FULL; CREATE TABLE fact (id UNIQUE, paper, value);
            CREATE INDEX fact_paper ON fact (paper);
            CREATE TABLE paper (id, title, authors, year, venue, doi, url, abstract);
            CREATE VIRTUAL TABLE words USING fts5(title, abstract, content='', tokenize=porter, prefix='1 2 3')"""
        )
        index = "INSERT INTO words (rowid, title, abstract) SELECT rowid, title, abstract FROM paper"
        floors["import"] = timed("BEGIN", read, index, "COMMIT")
        floors["tag"] = timed("INSERT INTO fact SELECT randomblob(16), rowid, 1 FROM paper")
        floors["undo"] = timed("INSERT INTO fact SELECT randomblob(16), paper, NULL FROM fact")
        floors["export"] = timed(write)
        typed = [re.findall(r"\w+", query[:end]) for query in queries for end in range(1, len(query) + 1)]
        matches = ["'" + " ".join(f'"{word}"' for word in words) + "*'" for words in typed if words]
        for name, order in (("search", ""), ("relevance", "ORDER BY bm25(words)")):
            hits = [f"SELECT rowid AS n FROM words WHERE words MATCH {match} {order}" for match in matches]
            floors[name] = [timed(f"SELECT group_concat(n) FROM ({statement})") for statement in hits]
    for leftover in scratch.glob("floor.*"):
        leftover.unlink()
    return floors
