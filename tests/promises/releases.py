"""Reads what each release recorded, and compares it with what today's code gives."""

import gzip
import json
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(folder.name for folder in FIXTURES.glob("release-*"))


def recorded(release, name):
    return json.loads((FIXTURES / release / f"{name}.json").read_bytes())


def unpack(stored, destination):
    """Copies a folder of fixtures, decompressing each file whose name ends in .gz."""
    for file in sorted(stored.rglob("*")):
        if file.is_file():
            copy = destination / file.relative_to(stored).with_name(file.name.removesuffix(".gz"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())


def differences(then, now, where=""):
    """Lists whatever a release gave that is now missing or different. Added keys are no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        found = []
        for key, value in then.items():
            found += differences(value, now[key], f"{where}/{key}") if key in now else [f"{where}/{key} is gone"]
        return found
    if isinstance(then, list) and isinstance(now, list | tuple) and len(then) == len(now):
        return [line for at, old in enumerate(then) for line in differences(old, now[at], f"{where}/{at}")]
    if then == now and isinstance(then, bool) == isinstance(now, bool):
        return []
    return [f"{where} was {then!r}, and is now {now!r}"]


def assert_nothing_broke(problems):
    """Fails with every problem on a line of its own, where pytest would show only the first."""
    __tracebackhide__ = True
    if problems:
        raise AssertionError("\n".join(["A promise to an earlier release is broken:", *problems]))
