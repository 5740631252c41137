"""Times the search after each key, without a window. It counts the processor's time, so other programs disturb it less.

.venv/bin/python -m tests.benchmarks.searching PROJECT
"""

import sys
import time
from itertools import count, takewhile

from annotator import Project
from annotator.core.order import Order
from annotator.core.query import Mode, parse, wanted_texts
from tests.benchmarks.timing import QUERIES, milliseconds, report

COMPOUNDS = ("finetuning", "fine-tuning", "pretrained models", "data set", "multimodal", '"pretrained language model"')
SCREENFUL = 12


def after_each_key(project, queries, order):
    """Gives the seconds that each search took, and those for marking its hits in a screenful of abstracts."""
    searches, marks = [], []
    for typed in (query[:end] for query in queries for end in range(1, len(query) + 1)):
        began = time.thread_time()
        found = project.papers.find(tree := parse(typed, Mode.TYPING), order)
        searches.append(time.thread_time() - began)
        shown = list(project.papers.each(found[:SCREENFUL]))
        began = time.thread_time()
        for paper in shown:
            project.papers.hits(paper.text, wanted_texts(tree))
        marks.append(time.thread_time() - began)
    return searches, marks


def main(path):
    with Project.open(path) as project:
        list(takewhile(project.papers.warm_up, count()))
        searches, marks = after_each_key(project, QUERIES, Order.ADDED)
        report("Usual queries", milliseconds(searches))
        report("Marking their hits", milliseconds(marks))
        report("The same, by relevance", milliseconds(after_each_key(project, QUERIES, Order.RELEVANCE)[0]))
        report("Words with several spellings", milliseconds(after_each_key(project, COMPOUNDS, Order.ADDED)[0]))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
