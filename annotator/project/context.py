"""What the subjects of a project share: the file, who is acting, the round, and the one way to write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from annotator.project import settings
from annotator.project.gestures import Gesture
from annotator.project.references import checked_name, login_name
from annotator.store import local
from annotator.store.connections import Connection, once_per_read
from annotator.store.database import Database
from annotator.store.facts import Change
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import fields, names, rounds
from annotator.store.viewpoint import Named, Viewpoint

if TYPE_CHECKING:
    from annotator.store.reads.finding import Finder


class Context:
    """`round` is the id of a round that was asked for in place of this copy's current one."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.round: str | None = None
        self.waits_for_pdf_texts = True
        self._finder: Finder | None = None
        self._kept_view: tuple[object, Viewpoint] | None = None
        with database.single() as connection:
            self.id: str = local.get(connection, "project")
            made_for = local.get(connection, "for", "")
            # A copy that was made from a chair's login knows whose it is, whoever else works on this computer.
            self._joined_as = local.get(connection, "you", "")
            remembered = names.by_id(
                connection, made_for or self._joined_as or str(settings.get("you", {}).get(self.id))
            )
        self.you_are_known = remembered is not None
        self._you = remembered or self._reviewer_called(login_name())
        # A login that is also a reviewer's name proves nothing, since two computers may have the same.
        self.you_are_doubtful = not self.you_are_known and self._you.listed
        self._should_remember_you = not (self.you_are_known or self.you_are_doubtful)

    @property
    def finder(self) -> "Finder":
        """There is one for the project, since it keeps recent answers."""
        if self._finder is None:
            from annotator.store.reads.finding import Finder  # loads NumPy

            self._finder = Finder()
        return self._finder

    @property
    def has_finder(self) -> bool:
        return self._finder is not None

    def act_as(self, name: str, *, remember: bool) -> None:
        self._you = self._reviewer_called(name)
        self.you_are_known, self.you_are_doubtful = True, False
        with self.database.single() as connection:
            self._should_remember_you = remember and not local.get(connection, "for")

    def switch_to(self, name: str) -> None:
        """Acts as someone from now on, also the next time. If they cannot be stored, nothing changes."""
        before = self._you, self.you_are_known, self.you_are_doubtful, self._should_remember_you
        try:
            self.act_as(name, remember=True)
            self.join()
        except BaseException:
            self._you, self.you_are_known, self.you_are_doubtful, self._should_remember_you = before
            raise

    def join(self) -> None:
        with self.reading() as (_, view):
            you = view.you
        if you.listed:
            self._remember(you)
        elif not self.database.read_only:
            with self.gesture():
                pass

    def view(self, connection: Connection) -> Viewpoint:
        """Every read and write starts here, so it is worked out again only when a name has changed."""
        key = self._you, self.round, once_per_read(connection, rounds.stamp)
        kept_key, view = self._kept_view or (None, None)
        if view is None or kept_key != key:
            view = self._read_view(connection)
            self._kept_view = key, view
        return view

    @contextmanager
    def reading(self) -> Iterator[tuple[Connection, Viewpoint]]:
        with self.database.read() as connection:
            yield connection, self.view(connection)

    @contextmanager
    def gesture(self) -> Iterator[Gesture]:
        with self.database.write() as connection:
            view = self.view(connection)
            if not view.you.listed:
                # Joining is a change of its own, which is not there to be undone.
                joining = Change(connection, view.you.ids)
                joining.set(REVIEWER, view.you.id, "name", view.you.name)
                joining.record(f"{view.you.name} joined")
                view = self.view(connection)
            yield Gesture(connection, view)
        self._remember(view.you)

    def _remember(self, you: Named) -> None:
        if self._should_remember_you:
            self._should_remember_you = False
            if not self._joined_as:
                settings.remember_you(self.id, you.id)
            elif not self.database.read_only:
                with self.database.write() as connection:
                    local.put(connection, "you", you.id)

    def _read_view(self, connection: Connection) -> Viewpoint:
        every = rounds.settings_by_id(connection)
        wanted = self.round or local.get(connection, "round")
        passes = [id_ for id_, round_ in every.items() if not round_.is_shortlist] or list(every)
        current = names.by_id(connection, wanted if wanted in every else passes[-1])
        assert current is not None
        you = names.by_id(connection, self._you.id) or self._you
        view = Viewpoint(you, current, every, rounds.chairs(connection), file=self.database.path)
        return fields.with_fields(connection, view)

    def _reviewer_called(self, name: str) -> Named:
        name = checked_name(REVIEWER, name)
        with self.database.read() as connection:
            return names.by_name(connection, REVIEWER, name) or names.unused(connection, REVIEWER, name)


class Subject:
    """The base of the small classes that make up a Project."""

    def __init__(self, context: Context) -> None:
        self._context = context
