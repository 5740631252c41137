"""Records a release's files, commands and Python calls in tests/fixtures/release-VERSION.

    python -m tests.promises.record CHECKOUT

CHECKOUT is a folder that holds the release's source. Filling in the ballot needs Chromium.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tests.promises.releases import FIXTURES


def import_release(checkout):
    sys.path.insert(0, str(checkout))
    import annotator

    sys.path.remove(str(checkout))
    if Path(annotator.__file__).parents[1] != checkout:
        raise SystemExit(f"{checkout} is not a checkout of Annotator.")
    return annotator


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path, metavar="CHECKOUT")
    release = import_release(parser.parse_args().checkout.resolve())
    destination = FIXTURES / f"release-{release.__version__}"
    if destination.exists():
        raise SystemExit(f"{destination} exists already. A release is recorded once, and its fixtures never change.")
    from tests.promises.recording.fixtures import write_fixtures  # only now does it import the right annotator

    with tempfile.TemporaryDirectory() as scratch:
        write_fixtures(folder := Path(scratch, destination.name))
        shutil.copytree(folder, destination)
    print(f"Recorded {destination}.")


if __name__ == "__main__":
    main()
