"""Measures how well and how fast PDFs find their papers.

.venv/bin/python -m tests.benchmarks.pdf_matching FULLTEXT_FOLDER CORPUS_FOLDER

FULLTEXT_FOLDER has `pdfs/`, `papers.csv` with ids, and `expected.json`, which gives each file's `paper` or null.
"""

import csv
import json
import random
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from annotator import Project
from annotator.core.pdfs.front_page import FrontPage, Line, squeezed
from annotator.core.progress import silent
from annotator.project.library.pdfs.examining import Examined
from annotator.project.library.pdfs.finding_papers import find_papers
from tests.benchmarks import corpus
from tests.benchmarks.timing import report

SIZE = 10_000
VARIANTS = {"titles and abstracts": (), "abstracts alone": ("title", "authors"), "titles alone": ("abstract",)}


def project_of(rows, left_out, path):
    with (table := path.with_suffix(".csv")).open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, [name for name in corpus.COLUMNS if name not in left_out], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    project = Project.create(path)
    project.sources.import_files([table])
    return project


def real_files(project, folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    began = time.perf_counter()
    attached = project.attachments.attach([folder / "pdfs"]).attached
    speed = len(expected) / (time.perf_counter() - began)
    ids = {own.file: {seen.source_id for seen in project.papers.get(own.paper).sightings} for own in attached}
    right = sum(expected[file]["paper"] in own for file, own in ids.items())
    listed = sum(bool(own["paper"]) for own in expected.values())
    return f"{right} of {listed} matched, {len(ids) - right} wrong, {speed:.0f} PDFs a second"


def as_first_page(paper):
    abstract = [Line(text, 10) for text in textwrap.wrap(paper["abstract"], 90)]
    return FrontPage([Line(paper["title"], 15), Line(paper["authors"], 10), Line("Abstract", 10), *abstract])


def strangers(project, papers):
    """The first pages of papers that are not in the project. One that is there under another id does not count."""
    files = [Examined("a.pdf", Path(), front=as_first_page(paper)) for paper in papers]
    matches = find_papers(project.papers._context, files, silent)
    taken = [(paper, project.papers.get(own.paper)) for paper, own in zip(papers, matches, strict=True) if own.paper]
    return taken, sum(bool(own.suggested) for own in matches)


def main(folder, corpus_folder):
    with (folder / "papers.csv").open(encoding="utf-8", newline="") as stream:
        listed = list(csv.DictReader(stream))
    real = list(corpus.papers(corpus_folder, 50_000))
    random.Random(0).shuffle(real)
    others, absent = real[: SIZE - len(listed)], real[SIZE : 2 * SIZE]
    titles = {paper["id"]: paper["title"] for paper in (*others, *listed)}
    for name, left_out in VARIANTS.items():
        with (
            tempfile.TemporaryDirectory() as scratch,
            project_of(others + listed, left_out, Path(scratch, "a.annot")) as project,
        ):
            report(f"Real PDFs, {name}", real_files(project, folder))
            taken, asked = strangers(project, absent)
            pairs = [(paper["title"], titles[found.sightings[0].source_id]) for paper, found in taken]
            wrong = [pair for pair in pairs if squeezed(pair[0]) != squeezed(pair[1])]
            report(
                f"{len(absent):,} absent papers", f"{len(wrong)} taken for one of another title, {asked} asked about"
            )
            for pair in wrong:
                print("    ", " / ".join(pair))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
