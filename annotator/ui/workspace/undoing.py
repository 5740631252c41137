"""Undoes and redoes, and shows the paper that this changed."""

from collections.abc import Callable

from annotator.core.changes import Changed
from annotator.ui.services.services import Services


def undo(services: Services) -> None:
    history = services.project.history

    def step() -> Changed | None:
        to_undo, _ = history.next_steps()
        return history.undo() if to_undo else None

    _take_step(services, step, "There is nothing to undo.")


def redo(services: Services) -> None:
    history = services.project.history

    def step() -> Changed | None:
        _, to_redo = history.next_steps()
        return history.redo() if to_redo else None

    _take_step(services, step, "There is nothing to redo.")


def _take_step(services: Services, step: Callable[[], Changed | None], nothing_to_do: str) -> None:
    def show(changed: Changed | None) -> None:
        if changed is None:
            services.notices.show_status(nothing_to_do)
            return
        services.notices.dismiss_good_news()
        services.session.history_stepped.emit()
        services.session.announce(changed)
        # A single paper is selected, so that its answer can be given anew.
        paper = changed.touched[0] if changed.papers == 1 and changed.touched else None
        row = services.selection.model.row_of(paper)
        if row is None or changed.moves_in_queue:
            services.listing.refresh(paper)
        else:
            services.selection.go_to(row)

    services.session.writer.write(step, show)
