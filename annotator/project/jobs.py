"""Runs CPU-heavy work on a project in a child process, where it cannot hold up the window's interpreter."""

import gc
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.pdfs.attachments import Attachment, folder_of
from annotator.core.progress import Progress, part_of
from annotator.core.serving import InvitationReport, Opens
from annotator.project.learning import meaning
from annotator.project.library.export_tables import ExportKind
from annotator.project.library.inputs import Input
from annotator.project.project import CheckReport, Project
from annotator.project.reviewing.plans import Plan
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.project.teamwork.exchange import Sent

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport
    from annotator.project.library.pdfs.attaching import AttachReport
    from annotator.project.library.vault import VaultReport

# A function of this module with its first arguments bound by `functools.partial`, so that it can be pickled.
Task = Callable[[Project, Progress], Any]


def import_inputs(inputs: Sequence[Input], project: Project, progress: Progress) -> "ImportReport":
    return project.sources.import_inputs(inputs, progress)


def import_sample(project: Project, progress: Progress) -> "ImportReport":
    return project.sources.import_sample(progress)


def attach(inputs: Sequence[Input], paper: int | None, project: Project, progress: Progress) -> "AttachReport":
    return project.attachments.attach_inputs(inputs, paper, progress)


def read_pdf_texts(project: Project, progress: Progress) -> int:
    return project.attachments.texts.catch_up(progress)


def find_pdfs(place: Path, project: Project, progress: Progress) -> int:
    return project.attachments.files.find_again(place, progress)


def save_highlighted(
    paper: int, pdf: Attachment, path: Path, password: str, project: Project, progress: Progress
) -> int:
    return project.attachments.save_highlighted(paper, pdf, path, password)


def export(
    path: Path,
    kind: ExportKind,
    papers: Sequence[int] | None,
    semicolons: bool,
    private: bool,
    reviewer: str | None,
    project: Project,
    progress: Progress,
) -> int:
    return project.exports.save(path, kind, papers, progress, semicolons=semicolons, private=private, reviewer=reviewer)


def export_table(
    path: Path, papers: Sequence[int], fields: Sequence[FieldDefinition], project: Project, progress: Progress
) -> int:
    return project.tables.save(path, papers, fields)


def export_pages(
    folder: Path, papers: Sequence[int] | None, private: bool, project: Project, progress: Progress
) -> "VaultReport":
    return project.exports.save_pages(folder, papers, progress, private=private)


def plan(per_paper: int, papers: Sequence[int] | None, afresh: bool, project: Project, progress: Progress) -> Plan:
    return project.assignments.plan(per_paper, papers, progress, afresh=afresh)


def send(path: Path, pdfs: bool, project: Project, progress: Progress) -> Sent:
    return project.exchange.write(path, None, pdfs=pdfs)


def send_each(
    folder: Path, reviewers: Sequence[str], ending: str, pdfs: bool, project: Project, progress: Progress
) -> list[Sent]:
    return project.exchange.write_each(folder, reviewers, progress, pdfs=pdfs, ending=ending)


def receive(
    paths: Sequence[Path | Input], everything: bool, trial: bool, project: Project, progress: Progress
) -> ExchangeReport:
    return project.exchange.receive(paths, progress, everything=everything, trial=trial)


def exchange(address: str | None, opens: Opens, project: Project, progress: Progress) -> ExchangeReport:
    """With a server: the one at this address, or else the remembered one."""
    project.server.reach(progress, address)
    with _if_cancelled("Stopped. Nothing is lost, and the next exchange does the rest."):
        return project.syncing.sync(address, progress, opens=opens)


def invite_the_rest(folder: Path, project: Project, progress: Progress) -> InvitationReport:
    """It exchanges before it looks who they are, or it would replace invitations that this copy has not heard of."""
    exchanged = exchange(None, Opens.NEVER, project, part_of(progress, 0, 0.05))
    with _if_cancelled("Stopped. The invitations that were written so far work."):
        people = project.server.uninvited()
        report = project.server.invite_each(folder, people, part_of(progress, 0.05, 1), opens=Opens.NEVER)
    return InvitationReport(report.invited, [*exchanged.warnings, *exchanged.advice, *report.warnings])


def fetch_pdfs(project: Project, progress: Progress) -> tuple[int, int]:
    """Returns how many were fetched, and how many are still missing."""
    files = project.attachments.files
    if not (missing := files.fetch_missing()):
        return 0, 0
    project.server.reach(progress)
    with _if_cancelled("Stopped. The PDFs that were fetched so far stay."):
        left = files.fetch_missing(progress, from_server=True)
    return missing - left, left


@contextmanager
def _if_cancelled(message: str) -> Iterator[None]:
    """For work that keeps what it has done by then."""
    try:
        yield
    except CancelledError:
        raise CancelledError(message) from None


def save_copy(path: Path, clean: bool, project: Project, progress: Progress) -> None:
    if clean:
        project.exchange.save_clean_copy(path)
    else:
        project.backups.save_copy(path)
        project.attachments.files.copy_to(folder_of(path))


def download_model(project: Project, progress: Progress) -> None:
    meaning.download(progress)


def use_model(folder: Path, project: Project, progress: Progress) -> None:
    meaning.use_folder(folder)


def check(rebuild: bool, project: Project, progress: Progress) -> CheckReport:
    return project.check(rebuild=rebuild, progress=progress)


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Any = None
    error: Exception | None = None


class Job:
    """Starts at once, as the project's present reviewer and in its round. Call `poll` until it has an outcome."""

    def __init__(self, project: Project, task: Task) -> None:
        self.stage, self.done = "Starting", 0.0
        spawning = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawning.Pipe()
        who = project.reviewers.you(), project.rounds.current().name
        self._process = spawning.Process(target=_work, args=(theirs, project.path, *who), daemon=True)
        self._process.start()
        theirs.close()
        self._task: Task | None = task

    def poll(self, wait: float = 0) -> Outcome | None:
        try:
            while self._pipe.poll(wait):
                message = self._pipe.recv()
                if isinstance(message, Outcome):
                    return self._end(message)
                self.stage, self.done = message
                if self._task is not None:
                    # Sent only now that the child listens: a long paste would fill the pipe and block us.
                    self._pipe.send(self._task)
                    self._task = None
        except (EOFError, OSError):
            stopped = AnnotatorError("The job was stopped from outside, perhaps for lack of memory. Your work is safe.")
            return self._end(Outcome(error=stopped))
        return None

    def cancel(self) -> None:
        """The job stops at its next report of progress. One that is in its last transaction completes."""
        self._task = None
        with suppress(OSError):
            self._pipe.send(None)

    def _end(self, outcome: Outcome) -> Outcome:
        self._pipe.close()
        return outcome


def _work(pipe: "Connection[Any, Any]", path: Path, reviewer: str, round_: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the window's to handle
    gc.set_threshold(50_000)  # jobs make many objects and few cycles
    if hasattr(os, "nice"):
        os.nice(5)

    def progress(stage: str, done: float) -> None:
        if pipe.poll():  # told to cancel, or the window has gone
            raise CancelledError
        pipe.send((stage, done))

    try:
        pipe.send(("Starting", 0.0))
        if (task := pipe.recv()) is None:
            raise CancelledError
        with Project.open_beside(path, reviewer=reviewer, round=round_) as project:
            outcome = Outcome(task(project, progress))
    except AnnotatorError as error:
        outcome = Outcome(error=error)
    except Exception:
        outcome = Outcome(error=RuntimeError(f"A background job failed:\n{traceback.format_exc()}"))
    with suppress(OSError, EOFError):
        pipe.send(outcome)
        while True:  # leaving with a message unread would reset the pipe before the outcome is read
            pipe.recv()
