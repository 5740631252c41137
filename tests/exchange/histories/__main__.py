"""Plays many histories, and prints how often each step changed something.

.venv/bin/python -m tests.exchange.histories NUMBER [FIRST_SEED] [--server]
"""

import os
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from tests.exchange.histories.served import served_team
from tests.exchange.histories.team import make_template, play
from tests.postgres import Postgres


def main(scratch, number, first_seed=0, *, postgres=None):
    os.environ |= {"ANNOTATOR_HOME": str(scratch / "home"), "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
    template, done, failed = make_template(scratch / "template.annot"), Counter(), []
    for seed in range(first_seed, first_seed + number):
        with (
            tempfile.TemporaryDirectory(dir=scratch) as folder,
            served_team(postgres) if postgres else nullcontext() as team,
        ):
            try:
                done += play(seed, template, Path(folder), team)
            except Exception:
                traceback.print_exc()
                failed.append(seed)
    print(f"{number} histories, of which {len(failed)} failed {failed}. Steps: {dict(done.most_common())}")
    return bool(failed)


if __name__ == "__main__":
    numbers = [int(argument) for argument in sys.argv[1:] if argument != "--server"]
    with tempfile.TemporaryDirectory() as name, Postgres() if "--server" in sys.argv else nullcontext() as server:
        sys.exit(main(Path(name), *numbers, postgres=server))
