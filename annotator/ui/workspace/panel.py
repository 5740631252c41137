"""Lays out the panel beside the abstract from the sections that the features give."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QFrame

from annotator.core.papers import Paper
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import column, frame, scrolling

T = TypeVar("T")


class PanelSection(QFrame):
    """Sections stand from the lowest `order` on. Pinned ones never scroll, and one that `grows` takes spare room."""

    order: int
    is_pinned = False
    grows = False

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        """`papers` are the `selected` ones, or none of them if they are too many to load. It runs after every key."""


class Panel(QFrame):
    def __init__(self, sections: Iterable[PanelSection]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._sections = sorted(sections, key=lambda section: section.order)
        pinned = column(margins=(16, 8, 16, 0), spacing=6)
        scrolled = column(margins=(16, 14, 16, 16), spacing=6)
        for section in self._sections:
            layout = pinned if section.is_pinned else scrolled
            layout.addWidget(section, stretch=int(section.grows))
        self.setLayout(column(pinned, scrolling(frame(scrolled, "scrolled"), "Tags and notes"), spacing=0))
        self.setMinimumWidth(250)

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        for section in self._sections:
            section.show_papers(selected, papers)


def only_paper(selected: Sequence[int], papers: Sequence[Paper]) -> Paper | None:
    """The selected paper, if there is exactly one."""
    return papers[0] if len(selected) == len(papers) == 1 else None


def shared_value(values: Iterable[T]) -> T | None:
    """The value, if they are all the same."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
