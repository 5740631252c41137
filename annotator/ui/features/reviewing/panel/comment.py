"""The section of the panel with your comment, which may be written before or after the rating."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer

from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.growing_box import GrowingBox
from annotator.ui.widgets.key_names import with_key_names
from annotator.ui.workspace.panel import PanelSection, only_paper

_HINT = with_key_names("Goes with your rating  (Shift+C)")
_HINT_FOR_A_VOTE = with_key_names("Goes with your vote  (Shift+C)")
_FOR_AUTHORS = with_key_names("The authors may read it  (Shift+C)")
_DRAFT_DELAY_MS = 400
# Nobody has a comment on an abstract that they have seen for fewer seconds than this.
_TIME_TO_READ = 5


class CommentSection(PanelSection):
    order = 16

    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__(services)
        self._verdicts = verdicts
        self._session = services.session
        self._comments = services.project.comments
        self._paper: Paper | None = None
        # Text that is on its way to the file. It is shown in place of what is stored.
        self._unsaved: dict[int, str] = {}
        self.box = GrowingBox("Comment on your rating", _HINT)
        self.box.setReadOnly(services.project.read_only)
        self._on_last = button(
            "‹ Back to the last paper", self._begin_on_last, "link", name="Comment on the last paper"
        )
        self._on_last.setToolTip("Go back and comment on the paper that you have just rated")
        title = row(label("Comment", "section"), None, self._on_last)
        self.setLayout(column(title, self.box, margins=(0, 0, 0, 8), spacing=4))
        self._draft = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft.timeout.connect(self._keep_draft)
        self.box.textChanged.connect(self._on_typed)
        self.box.editingFinished.connect(self._save)
        self.box.clicked.connect(self._on_click)
        self.box.left.connect(services.navigation.back_to_list)
        self._session.saving_typing.connect(self._save)

    @property
    def unsaved(self) -> list[str]:
        return list(self._unsaved.values())

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        paper, before = only_paper(selected, papers), self._paper
        has_moved = paper is None or before is None or paper.number != before.number
        if has_moved:
            self._save()
        self._paper = paper
        text = self._read(paper) if paper else ""
        if not self.box.isModified() and (self.box.text() != text if has_moved else self.box.text().strip() != text):
            self.box.setText(text)
        is_usual = self._session.overview.purpose.has_reviewers and not (
            self._verdicts.is_bidding or self._verdicts.has_form
        )
        can_go_back = self._verdicts.just_rated is not None
        self.setVisible((paper is not None or can_go_back) and (is_usual or bool(text) or self.box.hasFocus()))
        self.box.setVisible(paper is not None)
        is_for_authors = self._session.overview.purpose is Purpose.COMMITTEE
        hint = _HINT_FOR_A_VOTE if self._verdicts.is_vote else _HINT
        self.box.setPlaceholderText(_FOR_AUTHORS if is_for_authors else hint)
        self._on_last.setVisible(can_go_back)

    def begin(self) -> None:
        """Straight after a rating has moved the queue on, the comment is for the paper that was rated."""

        def begin() -> None:
            rated = self._verdicts.just_rated
            if rated is not None and (rated.seconds_ago < _TIME_TO_READ or self._services.selection.row < 0):
                self._begin_on_last()
            else:
                self._focus()

        self._session.writer.after_edits("take your comment", begin)

    def _on_click(self) -> None:
        rated = self._verdicts.just_rated
        if rated is not None and rated.seconds_ago < _TIME_TO_READ and not self.box.text():
            self._begin_on_last()

    def _begin_on_last(self) -> None:
        self._verdicts.revisit()
        self._services.notices.show_status("This comment is on the paper that you have just rated. Esc goes on.")
        self._focus()

    def _focus(self) -> None:
        selection = self._services.selection
        if selection.count > 1:
            selection.go_to(selection.row)
        if self._paper is not None:
            self.show()
            self.box.begin()

    def _read(self, paper: Paper) -> str:
        return self._unsaved[paper.number].strip() if paper.number in self._unsaved else self._comments.read(paper)

    def _on_typed(self) -> None:
        if not self._draft.isActive():  # not restarted by each key, or steady typing would never be kept
            self._draft.start()

    def _keep_draft(self) -> None:
        writer = self._session.writer
        if self._paper is not None and self.box.isModified() and not writer.backlog_size:
            writer.run(partial(self._comments.keep_draft, self._paper.id, self.box.text()))

    def _save(self) -> None:
        """It goes to the paper that it was typed for, even if the selection has just moved on."""
        if (text := self.box.take_change()) is None or self._paper is None:
            return
        number = self._paper.number

        def forget(_: object) -> None:
            if self._unsaved.get(number) == text:
                del self._unsaved[number]

        self._unsaved[number] = text
        self._session.edit(partial(self._comments.write, number, text), forget)
