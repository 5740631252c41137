"""Importing this does the usual jobs once, so that a process that is forked afterwards finds everything loaded."""

import gc
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from annotator import Project
from tests.made_up import ABSTRACTS


def _rehearse(folder):
    with Project.create(folder / "rehearsal.annot", reviewer="chair") as project:
        project.sources.import_text("\n\n".join(ABSTRACTS))
        project.reviewers.add("Ann")
        project.assignments.top_up(1)
        project.exchange.send(folder / "ann.html", "Ann")
        project.exchange.send(folder / "ann.annot", "Ann")
        with Project.open(folder / "ann.annot", reviewer="Ann") as hers:
            hers.ratings.set(hers.papers.find(), 3)
        project.exchange.receive([folder / "ann.annot"])
        project.exports.save(folder / "papers.csv")


with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, ANNOTATOR_HOME=scratch):
    _rehearse(Path(scratch))
gc.freeze()
