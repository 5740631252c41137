"""The sizes beyond which a file or a record is refused."""

import csv
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

LARGEST_FILE = 2 * 2**30
LARGEST_FIELD = 2**20
DEEPEST = 100
MOST_FILES = 10_000
# A cell of a sheet takes 32 bytes, also if it is empty.
MOST_CELLS = LARGEST_FILE // 32

FILE_TOO_LARGE = "is larger than the limit of 2 GB{}; split it into smaller files"
TOO_DEEP = f"nested deeper than the limit of {DEEPEST} levels"

# The csv module has a smaller limit of its own, and would stop a whole file at a long cell or an open quote.
csv.field_size_limit(2**31 - 1)


def is_too_long(text: str) -> bool:
    return len(text) > LARGEST_FIELD // 4 and len(text.encode(errors="replace")) > LARGEST_FIELD


def is_too_deep(root: T, children: Callable[[list[T]], Iterable[T]]) -> bool:
    """`children` gives all that is directly inside a level. There is no recursion, so any depth is safe."""
    level = [root]
    for _ in range(DEEPEST):
        level = level and list(children(level))
    return bool(level)
