"""Keeps the drawings of formulas, and has the missing ones made in the background."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache, lru_cache
from queue import LifoQueue

from annotator.core.markup import Formula
from annotator.core.markup.drawing import Drawing
from annotator.ui.widgets.drawing_process import DrawingProcess

# It ends in None if the formula cannot be drawn.
Order = Future[Drawing | None]
_Queue = LifoQueue[tuple[str, bool, Order]]


def order(formulas: Sequence[Formula]) -> list[Order]:
    """Never waits. These are drawn before any that were ordered earlier, whose page the reader may have left."""
    return [_order(formula.source, formula.is_displayed) for formula in reversed(formulas)][::-1]


@lru_cache(maxsize=1000)
def _order(source: str, is_displayed: bool) -> Order:
    future: Order = Future()
    _start_thread().put((source, is_displayed, future))
    return future


@cache
def _start_thread() -> _Queue:
    queue: _Queue = LifoQueue()
    threading.Thread(target=_work, args=(queue,), name="formulas", daemon=True).start()
    return queue


def _work(queue: _Queue) -> None:
    process: DrawingProcess | None = None
    while threading.main_thread().is_alive():  # no process may be started once the program is ending
        source, is_displayed, future = queue.get()
        try:
            if process is None or not process.is_alive:
                process = DrawingProcess()
            future.set_result(process.draw(source, is_displayed=is_displayed))
        except OSError:  # the system would start no process
            future.set_result(None)
