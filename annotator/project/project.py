"""Creating, opening and checking a project."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from annotator.core.errors import AnnotatorError, DiskError, StorageError
from annotator.core.ids import fold_name, name_id
from annotator.core.progress import Progress, silent
from annotator.project import checking, settings
from annotator.project.annotating.highlights import Highlights
from annotator.project.annotating.notebook import Notebook
from annotator.project.annotating.notes import Notes
from annotator.project.annotating.pdfs import Pdfs
from annotator.project.annotating.preferences import Preferences
from annotator.project.annotating.tags import Tags
from annotator.project.checking import CheckReport as CheckReport
from annotator.project.context import Context
from annotator.project.fields.answers import Answers
from annotator.project.fields.comparing import Comparisons
from annotator.project.fields.fields import Fields
from annotator.project.fields.filters import Filters
from annotator.project.fields.forms import Forms
from annotator.project.fields.reviews_table import Reviews
from annotator.project.fields.tables import Tables
from annotator.project.group.meetings import Meetings
from annotator.project.group.programmes import Programmes
from annotator.project.group.shortlists import Shortlists
from annotator.project.group.voting import Voting
from annotator.project.history import History
from annotator.project.learning.learning import Learning
from annotator.project.library.duplicates import Duplicates
from annotator.project.library.exports import Exports
from annotator.project.library.papers import Papers
from annotator.project.library.pdfs.attachments import Attachments
from annotator.project.library.searches import Searches
from annotator.project.library.sources import Sources
from annotator.project.purposes import Purposes
from annotator.project.references import checked_name, login_name
from annotator.project.reporting.reports import Reports
from annotator.project.reviewing import rounds
from annotator.project.reviewing.assignments import Assignments
from annotator.project.reviewing.bids import Bids
from annotator.project.reviewing.comments import Comments
from annotator.project.reviewing.decisions import Decisions
from annotator.project.reviewing.discussions import Discussions
from annotator.project.reviewing.disputes import Disputes
from annotator.project.reviewing.outcomes import Outcomes
from annotator.project.reviewing.queue import Queue
from annotator.project.reviewing.ranking import Rankings
from annotator.project.reviewing.ratings import Ratings
from annotator.project.reviewing.retrieval import Retrieval
from annotator.project.reviewing.reviewers import Reviewers
from annotator.project.reviewing.statistics import Statistics
from annotator.project.reviewing.studies import Studies
from annotator.project.teamwork.backups import Backups
from annotator.project.teamwork.exchange import SUFFIX as SUFFIX
from annotator.project.teamwork.exchange import Exchange
from annotator.project.teamwork.syncing import Syncing
from annotator.store import local, migration, new_files, staging
from annotator.store.database import Database
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import sources
from annotator.store.stamps import Fate as Fate

if TYPE_CHECKING:
    from annotator.project.letters.programme import AcceptedPapers
    from annotator.project.letters.stationery import Stationery
    from annotator.project.letters.to_authors import Letters
    from annotator.project.letters.to_reviewers import ReviewerMail
    from annotator.project.teamwork.server.server import Server


class Project:
    """An open project. Any thread may use it, and other programs may have the same file open.

    Every method that writes is one transaction and one step to undo, and says what it changed.
    """

    def __init__(self, database: Database) -> None:
        """Use `open` or `create`."""
        self._database = database
        self._context = context = Context(database)
        self.learning = Learning(context)
        self.papers = Papers(context, self.learning)
        self.queue = Queue(context)
        self.sources = Sources(context)
        self.duplicates = Duplicates(context)
        self.tags = Tags(context)
        self.notes = Notes(context)
        self.highlights = Highlights(context)
        self.ratings = Ratings(context)
        self.comments = Comments(context)
        self.disputes = Disputes(context, self.papers)
        self.fields = Fields(context)
        self.filters = Filters(context)
        self.forms = Forms(context)
        self.answers = Answers(context)
        self.comparisons = Comparisons(context)
        self.reviews = Reviews(context)
        self.purposes = Purposes(context)
        self.decisions = Decisions(context)
        self.outcomes = Outcomes(context)
        self.discussions = Discussions(context)
        self.reviewers = Reviewers(context)
        self.rounds = rounds.Rounds(context)
        self.retrieval = Retrieval(context)
        self.studies = Studies(context)
        self.assignments = Assignments(context)
        self.stances = Bids(context)
        self.statistics = Statistics(context)
        self.standings = Rankings(context)
        self.searches = Searches(context)
        self.history = History(context)
        self.exports = Exports(context, self.papers)
        self.tables = Tables(self.papers, self.answers, self.exports)
        self.reports = Reports(context, self.papers, self.sources, self.exports)
        self.notebook = Notebook(context)
        self.preferences = Preferences(context)
        self.pdfs = Pdfs(context)
        self.attachments = Attachments(context)
        self.shortlists = Shortlists(context)
        self.voting = Voting(context, self.exports)
        self.programmes = Programmes(context)
        self.meetings = Meetings(context, self.exports)
        self.backups = Backups(context)
        self.exchange = Exchange(context, self.backups)
        self.syncing = Syncing(context)
        self.recovered_notes = 0

    @classmethod
    def open(cls, path: str | Path, *, reviewer: str | None = None, round: str | None = None) -> Self:
        """Opens a project as you, or as `reviewer`; in the current round, or in `round`."""
        project = cls.open_beside(path, reviewer=reviewer, round=round)
        try:
            with suppress(DiskError):  # this can wait, and reading must not
                project.recovered_notes = project.notes.recover_drafts() + project.comments.recover_draft()
                project.recovered_notes += project.answers.recover_draft()
                _sweep_abandoned_imports(project._database)
        except BaseException:
            project.close()
            raise
        return project

    @classmethod
    def open_beside(cls, path: str | Path, *, reviewer: str | None = None, round: str | None = None) -> Self:
        """Opens a project that a window has open, whose drafts are being typed and were not left by a crash."""
        database = Database(Path(path))
        try:
            migration.bring_up_to_date(database)
            project = cls(database)
            if reviewer is not None:
                project.reviewers.act_as(reviewer)
            if round is not None:
                project.rounds.use(round)
        except BaseException:
            database.close()
            raise
        return project

    @classmethod
    def create(cls, path: str | Path, *, reviewer: str | None = None) -> Self:
        """Creates an empty project, whose chair is you or `reviewer`."""
        if _exists(Path(path)):
            raise AnnotatorError(f"{path} exists already; choose another name, or open it.")
        _create(Path(path), reviewer)
        return cls.open(path, reviewer=reviewer)

    @classmethod
    def open_or_create(cls, path: str | Path, *, reviewer: str | None = None, round: str | None = None) -> Self:
        if not _exists(Path(path)):
            _create(Path(path), reviewer)
        return cls.open(path, reviewer=reviewer, round=round)

    @classmethod
    @contextmanager
    def filling(cls, path: str | Path, *, reviewer: str | None = None, round: str | None = None) -> Iterator[Self]:
        """Opens a project, creating it if need be. If the block fails, a new and still empty one is removed."""
        path = Path(path)
        is_unused = is_new = not _exists(path)
        try:
            with cls.open_or_create(path, reviewer=reviewer, round=round) as project:
                try:
                    yield project
                finally:
                    with project._database.single() as connection:
                        is_unused = is_new and not sources.has_any(connection)
        except BaseException:
            if is_unused and path.is_file():
                path.unlink()
            raise

    # These load on first use, since most projects never write a letter or meet a server.

    @cached_property
    def stationery(self) -> "Stationery":
        from annotator.project.letters.stationery import Stationery

        return Stationery(self._context)

    @cached_property
    def letters(self) -> "Letters":
        from annotator.project.letters.to_authors import Letters

        return Letters(self._context, self.papers)

    @cached_property
    def reviewer_mail(self) -> "ReviewerMail":
        from annotator.project.letters.to_reviewers import ReviewerMail

        return ReviewerMail(self._context, self.exchange)

    @cached_property
    def server(self) -> "Server":
        from annotator.project.teamwork.server.server import Server

        return Server(self._context)

    @cached_property
    def accepted(self) -> "AcceptedPapers":
        from annotator.project.letters.programme import AcceptedPapers

        return AcceptedPapers(self._context, self.papers, self.exports)

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def read_only(self) -> bool:
        return self._database.read_only

    @property
    def is_on_full_disk(self) -> bool:
        """Whether that is why it is read-only."""
        return isinstance(self._database.refusal, DiskError)

    def fate(self) -> Fate:
        """Looks whether the file on the disk is still the one that was opened."""
        return self._database.fate()

    @property
    def damaged(self) -> bool:
        """Whether damage has shown since it was opened."""
        return self._database.damaged

    def mark_damaged(self) -> None:
        """Keeps anything more from being written to the file."""
        self._database.damaged = True

    def all_or_nothing(self) -> AbstractContextManager[object]:
        """Makes the changes in a block one transaction. They stay separate steps to undo."""
        return self._database.write()

    def at_one_moment(self) -> AbstractContextManager[object]:
        """Makes the reads in a block see one state of the project, which is also quicker. It must not write."""
        return self._database.read()

    def place(self) -> dict[str, Any]:
        """The list and the paper that the window last showed in this copy."""
        with self._database.single() as connection:
            return dict(local.get(connection, "place", {}))

    def keep_place(self, place: dict[str, Any]) -> None:
        if not (self.read_only or self.damaged) and place != self.place():
            with suppress(StorageError), self._database.write() as connection:  # it is nobody's work
                local.put(connection, "place", place)

    def check(self, *, rebuild: bool = False, progress: Progress = silent) -> CheckReport:
        """Verifies the file, the derived tables and the ratings. A damaged file is never written to."""
        return checking.check(self._context, progress, rebuild=rebuild)

    def interrupt(self, thread: int) -> None:
        """Makes the query that a thread is running raise CancelledError."""
        self._database.interrupt(thread)

    def close(self) -> None:
        """If another file has taken the project's name, what the project held is kept as a backup."""
        if not self.read_only and self.fate() in (Fate.REPLACED, Fate.OVERWRITTEN) and self.backups.can_save_copy:
            with suppress(AnnotatorError):
                self.backups.make("before it was replaced", even_if_unchanged=True)
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return True  # opening it will name the cause


def _create(path: Path, reviewer: str | None) -> None:
    name = login_name() if reviewer is None else checked_name(REVIEWER, reviewer)
    with new_files.creating(path, overwrite=False) as connection:
        rounds.start_first_round(connection, name)
        project_id = local.get(connection, "project")
    if fold_name(name) == fold_name(login_name()):
        settings.remember_you(project_id, name_id(REVIEWER.name, name))


def _sweep_abandoned_imports(database: Database) -> None:
    with database.single() as connection:
        abandoned = staging.abandoned(connection)
    if abandoned and not database.read_only:
        with database.write() as connection:
            staging.sweep(connection, abandoned)
