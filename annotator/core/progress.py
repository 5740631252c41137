"""How a long job reports on itself."""

from collections.abc import Callable

# Called with the stage and the share of the job that is done. It may raise CancelledError.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of a job that nobody watches."""
