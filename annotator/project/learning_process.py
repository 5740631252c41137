"""Keeps a project's learning in a child process, where training cannot hold up the window's interpreter."""

import ctypes
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.progress import Progress
from annotator.project.jobs import Outcome
from annotator.project.project import Project
from annotator.store.database import Database

T = TypeVar("T")


class LearningProcess:
    """Unlike a job, it lives on, and so keeps the library's features in memory."""

    def __init__(self, project: Project) -> None:
        self._project, self.path = project, project.path
        spawning = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(target=_serve, args=(theirs, project.path), daemon=True)
        self._process.start()
        self._stopped = False
        theirs.close()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, question: Callable[..., T], progress: Progress) -> T:
        """Waits for the answer. `question` is a method of Learning, with all but `progress` bound by keyword."""
        try:
            self._pipe.send((question, self._project.reviewers.you(), self._project.rounds.current().name))
            while not isinstance(message := self._pipe.recv(), Outcome):
                progress(*message)
        except (EOFError, OSError) as error:
            if self._stopped:
                raise CancelledError from error
            raise AnnotatorError("Learning was stopped, perhaps for lack of memory. Your work is safe.") from error
        if message.error is not None:
            raise message.error
        answer: T = message.result
        return answer

    def stop(self) -> None:
        """It writes nothing to the project, so it can be killed at any moment."""
        self._stopped = True
        self._process.kill()
        self._process.join()


def _serve(pipe: "Connection[Any, Any]", path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # read when NumPy loads; the other cores are the window's
    if hasattr(os, "nice"):
        os.nice(10)
    # Not `Project.open`, which would take the note that is being typed for one that a crash left.
    with suppress(EOFError, OSError, AnnotatorError), Project(Database(path)) as project:
        while True:
            question, reviewer, round_ = pipe.recv()
            pipe.send(_answer(project, question, reviewer, round_, lambda *message: pipe.send(message)))
            _give_back_memory()


def _give_back_memory() -> None:
    """Building features needs several times the memory that they take, and glibc would keep all of it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _answer(
    project: Project, question: Callable[..., object], reviewer: str, round_: str, progress: Progress
) -> Outcome:
    try:
        project.reviewers.act_as(reviewer)
        project.rounds.use(round_)
        return Outcome(question(project.learning, progress=progress))
    except AnnotatorError as error:
        return Outcome(error=error)
    except Exception:
        return Outcome(error=RuntimeError(f"Learning failed:\n{traceback.format_exc()}"))
