"""Keeps what is typed in a thread until it is posted: at once in memory, and in turn in the project."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from annotator.core.changes import Changed
from annotator.core.discussion import Draft
from annotator.ui.services.services import Services


class Drafts(QObject):
    # Other papers have drafts now.
    changed = Signal()
    # The drafts are not those that the box was filled from: another person is acting, or one was brought back.
    replaced = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._session = services.session
        self._discussions = services.project.discussions
        self._texts: dict[int, dict[str, str]] = {}
        self._unsaved: dict[tuple[int, str], str] = {}
        self._whose: object = None
        self._follow_person()
        self._session.overview_changed.connect(self._follow_person)
        self._session.reshaped.connect(self._follow_merges)

    @property
    def papers(self) -> list[int]:
        return list(self._texts)

    @property
    def unsaved(self) -> list[str]:
        return [text for text in self._unsaved.values() if text.strip()]

    def of(self, paper: int) -> dict[str, str]:
        """The texts by their box."""
        return self._texts.get(paper, {})

    def keep(self, draft: Draft) -> None:
        key = draft.paper, draft.box

        def forget(_: object) -> None:
            if self._unsaved.get(key) == draft.text:
                del self._unsaved[key]

        self._remember(draft)
        self._unsaved[key] = draft.text
        self._session.writer.write(partial(self._discussions.keep_draft, draft), forget, holds_keys=False)

    def post(self, draft: Draft, write: Callable[[], Changed]) -> None:
        """`write` stores the text and ends its draft. If it is refused, the draft is there again."""
        self.keep(draft)
        self._remember(replace(draft, text=""))
        self._session.edit(write, on_failure=lambda _: self.bring_back(draft))

    def bring_back(self, draft: Draft) -> None:
        """It stands before whatever has been typed in its box since."""
        self._session.save_typing()
        texts = draft.text, self.of(draft.paper).get(draft.box, "")
        self.keep(replace(draft, text="\n\n".join(filter(None, texts))))
        self.replaced.emit()

    def _remember(self, draft: Draft) -> None:
        had_any = draft.paper in self._texts
        texts = self._texts.pop(draft.paper, {}) | {draft.box: draft.text}
        if texts := {box: text for box, text in texts.items() if text.strip()}:
            self._texts[draft.paper] = texts
        if had_any != bool(texts):
            self.changed.emit()

    def _follow_person(self) -> None:
        overview = self._session.overview
        if self._whose != (whose := (overview.you.name, overview.round.name)):
            self._whose = whose
            self._load()
            self.replaced.emit()

    def _follow_merges(self) -> None:
        if self._texts and not self._unsaved and self._load():
            self.replaced.emit()

    def _load(self) -> bool:
        """Says whether they differ from those that were in memory."""
        before, self._texts = self._texts, {}
        for draft in self._discussions.drafts():
            self._texts.setdefault(draft.paper, {})[draft.box] = draft.text
        self.changed.emit()
        return before != self._texts
