"""Times the import of 20,000 papers beside ASReview's, in turns, and compares the project's file with the CSV file.

.venv/bin/python -m tests.benchmarks.peer_import CORPUS_FOLDER PYTHON_WITH_ASREVIEW
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import corpus
from tests.benchmarks.timing import command, compare

PAPERS = 20_000
TURNS = 5
PEER_SCRIPT = Path(__file__).with_name("asreview_run.py")


def run(folder, peer, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch)
    table, ours, theirs = corpus.write_csv(folder, PAPERS, scratch / "corpus.csv"), [], []
    for turn in range(TURNS):
        ours.append(command("import", project := scratch / f"{turn}.annot", table)[0])
        theirs.append(
            float(subprocess.check_output([peer, PEER_SCRIPT, table], cwd=scratch))
        )  # it leaves a cache there
    compare("Import beside ASReview, s", statistics.median(ours), statistics.median(theirs))
    compare("The file against its CSV, MB", project.stat().st_size / 1e6, table.stat().st_size / 1e6)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as made:
        run(Path(sys.argv[1]), Path(sys.argv[2]).absolute(), Path(made))
