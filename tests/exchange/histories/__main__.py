"""Plays many histories, and prints how often each step changed something.

.venv/bin/python -m tests.exchange.histories NUMBER [FIRST_SEED]
"""

import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.exchange.histories.team import make_template, play


def main(scratch, number, first_seed=0):
    os.environ["ANNOTATOR_HOME"] = str(scratch / "home")
    template, done, failed = make_template(scratch / "template.annot"), Counter(), []
    for seed in range(first_seed, first_seed + number):
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            try:
                done += play(seed, template, Path(folder))
            except Exception:
                traceback.print_exc()
                failed.append(seed)
    print(f"{number} histories, of which {len(failed)} failed {failed}. Steps: {dict(done.most_common())}")
    return bool(failed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(Path(name), *map(int, sys.argv[1:])))
