"""Draws formulas in a child process, which cannot hold up the window's interpreter and can be stopped."""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from annotator.core.markup.drawing import Drawing, draw

_TIME_TO_START = 60  # seconds
_TIME_TO_DRAW = 3  # seconds; a formula takes some hundredths


class DrawingProcess:
    """Every call blocks, so keep it off the window's thread."""

    def __init__(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._receive(_TIME_TO_START)

    @property
    def is_alive(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def draw(self, source: str, *, is_displayed: bool) -> Drawing | None:
        """A formula that takes too long gives None, and is the end of the process."""
        with suppress(OSError):
            self._pipe.send((source, is_displayed))
        return self._receive(_TIME_TO_DRAW)

    def _receive(self, seconds: float) -> Drawing | None:
        with suppress(EOFError, OSError):
            if self._pipe.poll(seconds):
                drawing: Drawing | None = self._pipe.recv()
                return drawing
        self._process.kill()
        self._pipe.close()
        return None


def _serve(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        pipe.send(draw("x", is_displayed=False))  # this loads ziamath and its font
        while True:
            source, is_displayed = pipe.recv()
            pipe.send(draw(source, is_displayed=is_displayed))
