"""Moves the write-ahead log into the project file soon after each write: people email the open file.

Before SQLite 3.51.3, a checkpoint that overlaps another connection's write can damage the file (sqlite.org/wal.html,
"The WAL-Reset Bug"). Even the modes that ask for the write lock go on without it when it is taken, so one connection
holds that lock while another moves the log.
"""

import threading
from collections.abc import Callable

from annotator.core.errors import AnnotatorError

# A checkpoint makes writers wait, so it looks for a pause of this many seconds, but only so many times.
_PAUSE = 0.3
_MOST_PAUSES = 3


class Checkpoints:
    """A thread that starts with the first write."""

    def __init__(self, move_log: Callable[[], bool]) -> None:
        """`move_log` runs one checkpoint, and returns whether all of the log is in the file."""
        self._move_log = move_log
        self._requests = 0
        self._due = threading.Event()
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._running = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)

    def request(self) -> None:
        self._requests += 1
        self._due.set()
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()

    def run_now(self) -> None:
        """Runs a checkpoint on the caller's thread, and leaves it to the other if that is not enough."""
        if not self._checkpoint():
            self.request()

    def stop(self) -> None:
        """Ends the thread, after a last checkpoint if one is due."""
        pending = self._due.is_set()
        self._stopping.set()
        self._due.set()
        if self._thread.is_alive():
            self._thread.join()
        if pending:
            self._checkpoint()

    def _run(self) -> None:
        # The first test is for a `stop` whose wake-up call the `clear` below has just erased.
        while not self._stopping.is_set() and self._due.wait() and self._wait_for_pause():
            self._due.clear()
            if not self._checkpoint():
                self._due.set()

    def _wait_for_pause(self) -> bool:
        """Returns false if the thread is to end, which leaves the checkpoint to `stop`."""
        for _ in range(_MOST_PAUSES):
            requests = self._requests
            if self._stopping.wait(_PAUSE):
                return False
            if self._requests == requests:
                break
        return True

    def _checkpoint(self) -> bool:
        try:
            with self._running:
                return self._move_log()
        except AnnotatorError:
            return False  # the log still has the work; somebody is writing, or the next edit reports the trouble
