"""Runs BibDedupe on the rows given as JSON on standard input, and prints its groups and CPU time.

It runs in an environment of its own, made with `pip install bib-dedupe`.
"""

import contextlib
import json
import os
import sys

import pandas
from bib_dedupe.bib_dedupe import block, cluster, match, prep

NAMES = {"id": "ID", "authors": "author", "venue": "journal", "issue": "number"}

if __name__ == "__main__":
    table = pandas.DataFrame(json.load(sys.stdin)).rename(columns=NAMES).assign(ENTRYTYPE="article")
    began = sum(os.times()[:4])
    with contextlib.redirect_stdout(sys.stderr):
        groups = cluster(match(block(prep(table))))
    print(json.dumps({"groups": [list(group) for group in groups], "cpu": sum(os.times()[:4]) - began}))
