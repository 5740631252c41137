"""Records in tests/fixtures/faults-0.1.0 what that release stored when it went wrong.

    python -m tests.promises.record_faults CHECKOUT

All its papers and people are made up.
"""

import gzip
import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.made_up import on_subjects
from tests.promises.record import import_release
from tests.promises.releases import FIXTURES


def write_projects(create, open_):
    def started(name, size):
        project = create(name, reviewer="chair")
        project.sources.import_text("\n\n".join(on_subjects(size)))
        project.reviewers.add("Ann")
        return project

    with started("stage.annot", 30) as project:
        project.decisions.set(range(1, 22), "include")
        project.decisions.set(range(22, 30), "exclude")
        project.rounds.add("Full text", "three-way", project.rounds.included())
        project.decisions.set(range(1, 13), "include")
        project.decisions.set(range(13, 20), "exclude", "Wrong population")
    with started("pilot.annot", 6) as project:
        project.decisions.set([1, 2, 3], "include")
        project.rounds.add("Pilot", "1-5", [3, 4])
    with started("rescaled.annot", 3) as project:
        project.exchange.send("rescaled for Ann.annot", "Ann")
        project.rounds.change(scale="three-way")
    with open_("rescaled for Ann.annot") as hers:
        hers.ratings.set(1, 2)
        hers.ratings.set(2, 5)
    with started("misread.annot", 3) as project:
        project.exchange.send("out.annot", "Ann")
        project.rounds.change(scale="1-3")
        with open_("out.annot") as hers:
            hers.ratings.set(1, 5)
        project.exchange.receive(["out.annot"])
    with started("undone.annot", 3) as project:
        project.rounds.add("Full text", "three-way")
        project.exchange.send("undone for Ann.annot", "Ann")
        project.history.undo()
    with open_("undone for Ann.annot") as hers:
        hers.ratings.set(1, "include")
    with started("blocked.annot", 3) as project:
        project.assignments.top_up(3_000_000_000)
        project.ratings.set(1, 4)


def main(checkout):
    release, destination = import_release(checkout), FIXTURES / "faults-0.1.0"
    destination.mkdir()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["ANNOTATOR_HOME"] = str(Path(scratch, "home"))
        write_projects(release.Project.create, release.Project.open)
        Path("out.annot").unlink()
        for file in Path().glob("*.annot"):
            (destination / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
