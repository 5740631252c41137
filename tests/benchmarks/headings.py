"""Hides the titles of real papers, and compares them with the headings that are drawn from their abstracts.

    .venv/bin/python -m tests.benchmarks.headings CORPUS_FOLDER [SAMPLES]

Rules and word lists are developed on four fifths of the corpus. The last fifth is held out, and is only for reporting.
With SAMPLES, that many headings of the first part are printed beside their titles.
"""

import random
import re
import statistics
import sys
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from annotator.core.headings import heading
from annotator.core.markup import plain
from tests.benchmarks import corpus

CORPUS_SIZE = 50_892
STOP_WORDS = frozenset(
    """a an and are as at be by can do does for from how in into is it its not of on or our that the their this through
    to towards using via we what when which with""".split()  # noqa: SIM905
)
TITLE_NAME = re.compile(r"(\S+): ")
MACHINE_LEARNING = re.compile(
    r"\bLLMs?\b|large language model|reinforcement learning|fine-tun|pre-?train|diffusion|gradient|neural network", re.I
)


class Paper(NamedTuple):
    title: str
    text: str
    is_held_out: bool


def read(folder):
    return [
        Paper(plain(row["title"]), plain(row["abstract"]), zlib.crc32(row["id"].encode()) % 5 == 0)
        for row in corpus.papers(folder, CORPUS_SIZE)
    ]


def stems(text):
    return {word[:6] for word in re.findall(r"[^\W_]+", text.lower()) if word not in STOP_WORDS}


def overlap(drawn, title):
    """F1 between their words, which are cut to six letters."""
    ours, theirs = stems(drawn), stems(title)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def coined_name(paper):
    """The NAME of a paper that is titled "NAME: ...", if its abstract has it."""
    found = TITLE_NAME.match(paper.title)
    return found[1] if found and found[1] in paper.text else None


def measure(label, papers, draw=heading):
    began = time.process_time()
    headings = [draw(paper.text) for paper in papers]
    seconds = time.process_time() - began
    pairs = list(zip(headings, papers, strict=True))
    names = statistics.mean(name in drawn[:60] for drawn, paper in pairs if (name := coined_name(paper)))
    overlaps = statistics.mean(overlap(drawn, paper.title) for drawn, paper in pairs)
    cut_off = statistics.mean(drawn.endswith("…") for drawn in headings)
    print(
        f"{label:<28}{len(papers):>7,} papers: names found {names:.3f}, overlap {overlaps:.3f}, "
        f"ending in … {cut_off:.1%}, median length {statistics.median(map(len, headings)):.0f}, "
        f"{seconds / len(papers) * 1000:.2f} ms each"
    )


def main(folder, samples=0):
    papers = read(Path(folder))
    development = [paper for paper in papers if not paper.is_held_out]
    held_out = [paper for paper in papers if paper.is_held_out]
    for paper in random.Random(0).sample(development, int(samples)):
        print(f"{paper.title}\n    {heading(paper.text)}")
    measure("Development", development)
    measure("Held out", held_out)
    measure("Held out, machine learning", [paper for paper in held_out if MACHINE_LEARNING.search(paper.text)])


if __name__ == "__main__":
    main(*sys.argv[1:])
