"""What the subjects of a project share: the file, who is acting, the round, and the one way to write."""

import getpass
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import tidy
from annotator.core.wording import count, quoted
from annotator.project import settings
from annotator.store import local, undo
from annotator.store.database import Database
from annotator.store.derived.tables import State
from annotator.store.facts import Change
from annotator.store.kinds import Kind
from annotator.store.reads import names, viewpoint
from annotator.store.reads.names import Named
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

# A paper's id, the start of one, or its number in this file; and one or several of those.
PaperRef = str | int
PaperRefs = PaperRef | Iterable[PaperRef]

_LONGEST_NAME = 100


def checked_name(kind: Kind, name: str) -> str:
    name = tidy(name)
    if not name or len(name) > _LONGEST_NAME or any(c < " " or "\ud800" <= c <= "\udfff" for c in name):
        raise AnnotatorError(f"A {kind}’s name needs 1 to {_LONGEST_NAME} printable characters; give another.")
    return name


def login_name() -> str:
    try:
        return checked_name(Kind.REVIEWER, getpass.getuser())
    except (OSError, KeyError, AnnotatorError):
        return "Me"


def existing(sql: Sql, kind: Kind, name: str) -> Named:
    if found := names.by_name(sql, kind, name):
        return found
    # Tags are not listed: in a blind round, their names would show what others think.
    known = ", ".join(named.name for named in names.every(sql, kind)[:12] if named.listed and kind is not Kind.TAG)
    raise AnnotatorError(
        f"There is no {kind} called {quoted(name)}; " + (f"choose from {known}." if known else "add one.")
    )


def resolve(sql: Sql, papers: PaperRefs) -> list[int]:
    """The papers' numbers. An id that fits none or several is refused."""
    several = [papers] if isinstance(papers, PaperRef) else papers
    return [_by_id(sql, paper) if isinstance(paper, str) else int(paper) for paper in several]


def _by_id(sql: Sql, id_: str) -> int:
    rows = sql.rows(
        f"""SELECT DISTINCT p.n, p.id FROM member m CROSS JOIN paper p ON p.n = m.paper
        WHERE m.id >= :id AND m.id < :id || '~' AND p.state != {State.ABSENT} AND :id != '' LIMIT 4""",
        id=id_.strip().lower(),
    )
    if not rows:
        raise AnnotatorError(f"No paper has the id {quoted(id_)}; list the papers to see their ids.")
    if len(rows) > 1:
        raise AnnotatorError(
            f"{quoted(id_)} fits several papers ({', '.join(r.id for r in rows)}); give more of the id."
        )
    return int(rows[0].n)


class Gesture(Change):
    """One thing that a person does: one change, one transaction, one step to undo."""

    def __init__(self, sql: Sql, view: Viewpoint) -> None:
        super().__init__(sql, view.you.id)
        self.view = view

    def named(self, kind: Kind, name: str) -> Named:
        """The tag, reviewer, round or search of this name, which is created if there is none."""
        name = checked_name(kind, name)
        found = names.by_name(self.sql, kind, name) or names.unused(self.sql, kind, name)
        if not found.listed:
            self.set(kind, found.id, "name", name)
        return found

    def set_property(self, kind: Kind, named: Named, key: str, value: object) -> None:
        self.set_each(kind, [(id_, key, value) for id_ in named.ids])

    def rename(self, kind: Kind, old: str, new: str) -> Changed:
        """Onto a name that exists, this merges the two."""
        source, new = existing(self.sql, kind, old), checked_name(kind, new)
        target = names.by_name(self.sql, kind, new)
        merges = target is not None and target.listed and target.id != source.id
        self.set_property(kind, source, "name", target.name if target and merges else new)
        verb = f"Merged the {kind} {quoted(source.name)} into" if merges else f"Renamed {quoted(source.name)} to"
        return self.commit(f"{verb} {quoted(new)}")

    def commit(self, label: str | Callable[[str], str]) -> Changed:
        """A label that is a function is given the papers that changed, as in "3 papers"."""
        papers = self.settle()
        changed = self.record(label if isinstance(label, str) else label(count(papers, "paper")), papers)
        if changed:
            undo.push(self.sql, self.view.you.ids, changed)
        return changed


class Context:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.id: str = local.get(database.sql, "project")
        self.round: str | None = None
        self._view: tuple[object, Viewpoint] | None = None
        made_for = local.get(database.sql, "for", "")
        remembered = names.by_id(database.sql, made_for or str(settings.get("you", {}).get(self.id)))
        self.you_are_known = remembered is not None
        self._remember = not self.you_are_known
        self._you = remembered or self._reviewer(login_name())

    def act_as(self, name: str, *, remember: bool) -> None:
        self._you = self._reviewer(name)
        self.you_are_known = True
        self._remember = remember and not local.get(self.database.sql, "for")

    def view(self, sql: Sql) -> Viewpoint:
        """Every read and write starts here, so it is worked out again only when a name has changed."""
        key = self._you, self.round, sql.value("SELECT group_concat(value) FROM local WHERE key IN ('names', 'round')")
        kept = self._view
        if kept is None or kept[0] != key:
            kept = self._view = key, self._fresh_view(sql)
        return kept[1]

    def _fresh_view(self, sql: Sql) -> Viewpoint:
        rounds = [round_ for round_ in names.every(sql, Kind.ROUND) if round_.listed]
        wanted = self.round or local.get(sql, "round")
        current = next((r for r in rounds if wanted in r.ids), None) or max(rounds, key=lambda r: r.rank)
        return Viewpoint(names.by_id(sql, self._you.id) or self._you, current, viewpoint.rounds(sql))

    @contextmanager
    def reading(self) -> Iterator[tuple[Sql, Viewpoint]]:
        with self.database.read() as sql:
            yield sql, self.view(sql)

    @contextmanager
    def gesture(self) -> Iterator[Gesture]:
        with self.database.write() as sql:
            view = self.view(sql)
            if not view.you.listed:
                # A change of its own, which is not there to be undone.
                joining = Change(sql, view.you.id)
                joining.set(Kind.REVIEWER, view.you.id, "name", view.you.name)
                joining.record(f"{view.you.name} joined")
                view = self.view(sql)
            yield Gesture(sql, view)
        if self._remember:
            self._remember = False
            settings.put("you", {**settings.get("you", {}), self.id: view.you.id})

    def _reviewer(self, name: str) -> Named:
        name = checked_name(Kind.REVIEWER, name)
        with self.database.read() as sql:
            return names.by_name(sql, Kind.REVIEWER, name) or names.unused(sql, Kind.REVIEWER, name)


class Subject:
    """The base of the small classes that make up a Project."""

    def __init__(self, context: Context) -> None:
        self._context = context
