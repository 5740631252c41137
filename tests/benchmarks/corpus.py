"""A corpus of any size for the benchmarks: real abstracts, and beyond those, new ones made of their sentences."""

import csv
import json
import lzma
import random
import re

COLUMNS = ("id", "title", "authors", "year", "venue", "doi", "url", "abstract")


def papers(folder, size):
    """The folder holds `*.jsonl.xz` files of papers with those columns."""
    real = []
    for part in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(part) as lines:
            real += [{**row, "authors": "; ".join(row["authors"])} for row in map(json.loads, lines)]
    yield from real[:size]
    sentences = [re.split(r"(?<=\.) ", row["abstract"]) for row in real]
    titles, chance = [row["title"].split() for row in real], random.Random(0)
    for number in range(len(real), size):
        like = chance.randrange(len(real))
        yield {
            **real[like],
            "id": f"made-{number}",
            "doi": "",
            "url": "",
            "authors": "; ".join(chance.choice(row["authors"].split("; ")) for row in chance.sample(real, 3)),
            "title": " ".join(chance.choice(title) for title in chance.sample(titles, len(titles[like]) + 1)),
            "abstract": " ".join(chance.choice(own) for own in chance.sample(sentences, len(sentences[like]))),
        }


def write_csv(folder, size, path):
    with path.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, COLUMNS, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(papers(folder, size))
    return path
