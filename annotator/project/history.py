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
        with self._context.reading() as (connection, view):
            to_undo, to_redo = (undo.top(connection, view.you.ids, side) for side in (Side.UNDO, Side.REDO))
        return to_undo.label if to_undo else "", to_redo.label if to_redo else ""

    def last_change(self) -> int:
        """A number that grows whenever any program changes the project."""
        with self._context.database.single() as connection:
            return facts.last_change(connection)

    def size(self) -> int:
        """How many facts the project has."""
        with self._context.database.single() as connection:
            return facts.last_fact(connection)

    def _take_back(self, side: Side) -> Changed:
        with self._context.gesture() as gesture:
            you = gesture.view.you
            if (step := undo.top(gesture.connection, you.ids, side)) is None:
                raise AnnotatorError(
                    f"{you.name} has nothing to {side}; each reviewer takes back only their own steps."
                )
            return undo.take_back(gesture, side, step)
