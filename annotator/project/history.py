"""Your own undo and redo. They survive a restart."""

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.project.context import Subject
from annotator.store import facts, undo
from annotator.store.undo import Side


class History(Subject):
    def undo(self) -> Changed:
        return self._take_back(Side.UNDO)

    def redo(self) -> Changed:
        return self._take_back(Side.REDO)

    def next_steps(self) -> tuple[str, str]:
        """What undo and redo would take back. Empty where there is nothing."""
        with self._context.reading() as (sql, view):
            steps = undo.top(sql, view.you.ids, Side.UNDO), undo.top(sql, view.you.ids, Side.REDO)
        return steps[0].label if steps[0] else "", steps[1].label if steps[1] else ""

    def last_change(self) -> int:
        """A number that grows whenever any program changes the project."""
        return facts.last_change(self._context.database.sql)

    def size(self) -> int:
        """How many facts the project has."""
        return int(self._context.database.sql.value("SELECT coalesce(max(n), 0) FROM fact"))

    def _take_back(self, side: Side) -> Changed:
        with self._context.gesture() as gesture:
            you = gesture.view.you
            if (step := undo.top(gesture.sql, you.ids, side)) is None:
                raise AnnotatorError(
                    f"{you.name} has nothing to {side}; each reviewer takes back only their own steps."
                )
            return undo.take_back(gesture.sql, you.id, side, step)
