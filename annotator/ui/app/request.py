"""What the command line asks the window to open."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Request:
    project: Path | None = None
    files: tuple[Path, ...] = ()
    reviewer: str | None = None
    round: str | None = None
