"""Waits for a server in a way that can be given up, which a connection that is being made cannot."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from annotator.core.progress import Progress

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.05


def wait_for(ask: Callable[[], T], progress: Progress) -> T:
    """`ask` must not use a project, since it is left to run out on a thread of its own if `progress` cancels."""
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(ask())
        except Exception as error:
            answer.set_exception(error)

    Thread(target=run, name="reaching a server", daemon=True).start()
    while not wait([answer], _SECONDS_BETWEEN_REPORTS).done:
        progress("Connecting", 0)
    return answer.result()
