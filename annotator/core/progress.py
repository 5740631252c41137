"""How a long job reports on itself."""

from collections.abc import Callable

# Called with the stage and the share of the job that is done. It may raise CancelledError.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of a job that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes this part of the whole, and counts its own work from 0 to 1."""
    return lambda stage, done: progress(stage, start + done * (end - start))
