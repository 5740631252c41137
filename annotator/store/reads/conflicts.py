"""Selects the conflicts that the reader may see."""

from functools import cache

from sqlalchemy import Connection, Subquery, case, select

from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation, Feeds
from annotator.store.expressions import Rows, one_of
from annotator.store.kinds import KINDS
from annotator.store.tables.derived import conflict
from annotator.store.viewpoint import Viewpoint

_FINDERS = {
    kind: kind.derived.conflicts for kind in KINDS if isinstance(kind.derived, Derivation) and kind.derived.conflicts
}
# The kinds whose values can be in conflict.
KIND_NAMES = frozenset(kind.name for kind in KINDS if kind in _FINDERS or kind.derived is Feeds.FIELDS)


def visible() -> Subquery:
    """The rows of `conflict`, without those that lie only in work that is hidden from the reader."""
    checks = []
    for kind, find_conflicts in _FINDERS.items():
        if kind.visibility is not Visibility.EVERYONE:
            rows = kind.visible_rows()
            own = find_conflicts(rows).where(rows.c.paper == conflict.c.paper).correlate(conflict)
            checks.append((kind.is_kind_of(conflict), own.exists()))
    # Naming the kinds lets SQLite look a paper up by the table's key.
    return select(conflict).where(one_of(conflict.c.kind, sorted(KIND_NAMES)), case(*checks, else_=True)).subquery()


@cache
def papers() -> Rows:
    return select(visible().c.paper)


def numbers(connection: Connection, view: Viewpoint) -> set[int]:
    return set(connection.scalars(papers(), view.parameters).all())
