"""Gives a CSV file to a new ASReview project, and prints the seconds that `add_dataset` took.

It runs in an environment of its own, made with `pip install asreview==3.0.8`.
"""

import sys
import tempfile
import time
from pathlib import Path

from asreview import Project

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(Path(folder, "peer"))
        began = time.perf_counter()
        project.add_dataset(sys.argv[1])
        print(time.perf_counter() - began)
