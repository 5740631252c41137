"""Runs pdfium in a child process, so that a file which crashes or hangs it costs that process alone."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from annotator.core.pdfs.troubles import PdfError, Trouble

# The standalone application is started again with this argument, since it has no interpreter beside it.
SERVING_ARGUMENT = "--serve-pdfs"
# In seconds. A page takes some hundredths, and a poster of a million shapes several.
PATIENCE = 20.0
_TIME_TO_START = 60.0


class PdfProcess:
    """Starts on first use, and again after a crash. Every call blocks, so keep it off the window's thread.

    It is no process of `multiprocessing`, because a job may have none, and a user's script would be run twice.
    """

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            self._started()

    def ask(self, path: Path, password: str, question: str, *arguments: object, patience: float | None = None) -> Any:
        """Calls the method of `document.Document` that has this name, on a file."""
        with self._lock:
            answer = self._exchange(self._started(), (path, password, question, arguments), patience or PATIENCE)
        if isinstance(answer, Trouble):
            raise PdfError(answer)
        return answer

    def stop(self) -> None:
        """Any thread may call this. A call that is waiting fails at once."""
        child, self._child = self._child, None
        if child is not None:
            child.kill()
            with suppress(OSError, ValueError), child:  # this closes its pipes, and waits for its end
                pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _started(self) -> "subprocess.Popen[bytes]":
        child = self._child
        if child is None or child.poll() is not None:
            self.stop()
            self._child = child = _launch()
            if self._exchange(child, None, _TIME_TO_START) is not None:
                raise PdfError(Trouble.NO_LIBRARY)
        return child

    def _exchange(self, child: "subprocess.Popen[bytes]", request: object, seconds: float) -> Any:
        assert child.stdin is not None and child.stdout is not None
        watchdog = threading.Timer(seconds, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            watchdog.join(0.05)
            return Trouble.CRASHED if watchdog.is_alive() else Trouble.HUNG
        finally:
            watchdog.cancel()


def _launch() -> "subprocess.Popen[bytes]":
    """-P keeps the working folder out of the child's path, which is ours instead."""
    is_standalone = getattr(sys, "frozen", False)
    arguments = [SERVING_ARGUMENT] if is_standalone else ["-P", "-m", f"{__package__}.serving"]
    try:
        child = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise PdfError(Trouble.NO_LIBRARY) from error
    if sys.platform == "linux" and child.stdout is not None:
        import fcntl

        # A picture then comes in a few reads, each of which has to wait for the GIL.
        with suppress(OSError):
            fcntl.fcntl(child.stdout, fcntl.F_SETPIPE_SZ, 2**20)
    return child
