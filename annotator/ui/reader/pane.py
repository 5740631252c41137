"""The reader: its toolbar, a notice about the paper, and the page or the correction form."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.query import Text
from annotator.core.records import FIELDS
from annotator.core.wording import quoted
from annotator.project import settings
from annotator.project.learning.findings import Insight
from annotator.project.library.duplicates import Question
from annotator.ui.parts.blank import Advice, Blank
from annotator.ui.parts.controls import ElidedLabel, column, frame, row
from annotator.ui.parts.notice import Notice
from annotator.ui.reader import document
from annotator.ui.reader.corrections import CorrectionForm
from annotator.ui.reader.document import Page
from annotator.ui.reader.view import PageView
from annotator.ui.session import Session
from annotator.ui.theme import Theme

_SIZES = (9.0, 10.0, 10.5, 11.25, 12.5, 14.0, 16.0, 18.0, 21.0, 24.0)  # in points at 96 dots to the inch
_USUAL_SIZE = 3
_SETTLING = {
    "rating": "Its reviewer settles it by rating again.",
    "decision": "Decide again to settle it.",
    "note": "Its writer chooses what to keep.",
    "correction": "Correct it again to settle it.",
}


class ReaderPane(QFrame):
    left = Signal()
    copies_wanted = Signal()
    likes_wanted = Signal()
    paper_wanted = Signal(str)
    versions_wanted = Signal(object)
    comparison_wanted = Signal(object)

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("reader")
        self._session = session
        self._project = session.project
        self._paper: Paper | None = None
        self._wanted: Sequence[Text] = ()
        self._size = max(0, min(settings.get("text_size", _USUAL_SIZE), len(_SIZES) - 1))
        self.shows_original = self.shows_history = self.marks_words = False
        self.position = ElidedLabel(role="muted")
        self.notice = Notice()
        self.view = PageView(theme)
        self._form: CorrectionForm | None = None
        self._blank = Blank(theme)
        self._blank.advise(Advice("book-open", "Nothing selected", "The paper you pick in the list is shown here."))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self._blank)
        self._tools = row(self.position, None, margins=(28, 4, 8, 4), spacing=2)
        self.setLayout(column(frame(self._tools, "toolbar"), self.notice, self._pages, spacing=0))
        self.setMinimumWidth(322)
        self.view.command_clicked.connect(self._on_command)
        self.view.zoomed.connect(self.zoom)
        theme.changed.connect(self._set_again)

    def add_tools(self, buttons: Sequence[QWidget]) -> None:
        for tool in buttons:
            self._tools.addWidget(tool)

    def show_paper(self, paper: Paper | None, wanted: Sequence[Text], position: str) -> None:
        self._paper, self._wanted = paper, wanted
        self.position.setText(position)
        if self._form and self._form.paper is not None and (paper is None or paper.number != self._form.paper):
            self.finish_correcting()
        self._set()

    def show_insight(self, insight: Insight) -> None:
        self.view.show_insight(insight)
        if self.marks_words:
            self._mark()

    def toggle_words(self) -> None:
        self.marks_words = not self.marks_words
        self._mark()

    def toggle_original(self) -> None:
        self.shows_original = not self.shows_original
        self._set()

    def toggle_history(self) -> None:
        self.shows_history = not self.shows_history
        self._set()
        if self.shows_history:
            self.view.scrollToAnchor(document.HISTORY)

    def zoom(self, steps: int) -> None:
        """No steps returns to the usual size."""
        self._size = max(0, min(self._size + steps, len(_SIZES) - 1)) if steps else _USUAL_SIZE
        settings.put("text_size", self._size)
        self._set()

    def scroll_page(self, direction: int) -> None:
        bar = self.view.verticalScrollBar()
        bar.setValue(bar.value() + direction * round(bar.pageStep() * 0.8))

    @property
    def is_correcting(self) -> bool:
        return self._form is not None and self._form.paper is not None

    def toggle_correcting(self) -> None:
        if self.is_correcting or self._paper is None:
            self.left.emit()
            return
        if self._form is None:
            self._form = CorrectionForm()
            self._form.done.connect(self.left)
            self._form.reset_wanted.connect(self._reset_fields)
            self._pages.addWidget(self._form)
        self._form.open(self._paper)
        self._pages.setCurrentWidget(self._form)
        self._form.fields["title"].setFocus()

    def finish_correcting(self) -> None:
        if self._form is None or (number := self._form.paper) is None:
            return
        changes, bad_year = self._form.take_changes()
        if bad_year:
            self._session.failed.emit(f"{quoted(bad_year)} is not a year, so the year was left as it was.")
        if changes:
            self._session.edit(partial(self._project.papers.correct, number, changes))
        self._set()

    def _reset_fields(self) -> None:
        if self._form is not None and (number := self._form.paper) is not None:
            self._form.take_changes()
            self._session.edit(partial(self._project.papers.correct, number, dict.fromkeys(FIELDS)))
            self.left.emit()

    def _set_again(self) -> None:
        self._set(again=True)

    def _set(self, again: bool = False) -> None:
        paper = self._paper
        if not self.is_correcting:
            self._pages.setCurrentWidget(self._blank if paper is None else self.view)
        question = next(iter(self._project.duplicates.questions(paper.number)), None) if paper else None
        self._give_notice(paper, question)
        if paper is None:
            return
        history = self._project.papers.history(paper.number) if self.shows_history else None
        size = _SIZES[self._size] * 96 / self.logicalDpiY()
        project, number = self._project, paper.number
        linked = (
            project.highlights.yours(number),
            project.notebook.links_to(number),
            project.pdfs.of(number) is not None,
        )
        self.view.show_page(Page(paper, self.shows_original, size, history, *linked), again=again)
        self._mark()

    def _mark(self) -> None:
        if self._paper is not None:
            words = map(Text, self.view.insight.words if self.marks_words else ())
            self.view.mark([*self._wanted, *words], self._session.overview.aids)

    def _give_notice(self, paper: Paper | None, question: Question | None) -> None:
        if paper and paper.trashed:
            restore = partial(self._project.papers.restore, paper.number)
            self.notice.say("This paper is in the trash.", [("Restore", partial(self._session.edit, restore))])
        elif question:
            compare = partial(self.comparison_wanted.emit, question)
            self.notice.say(f"This may be a copy of another paper: {question.reason}.", [("Compare", compare)])
        elif paper and paper.conflicts:
            edits = [self._project.notes.edit(paper.number, private=private) for private in (False, True)]
            steps = [("Compare them", partial(self.versions_wanted.emit, edit)) for edit in edits if edit.in_conflict]
            said = (f"It has two versions of a {kind}. {_SETTLING[kind]}" for kind in paper.conflicts)
            self.notice.say(" ".join(said), steps[:1], trouble=True)
        else:
            self.notice.hide()

    def _on_command(self, command: str) -> None:
        if command == document.CORRECT:
            self.toggle_correcting()
        elif command == document.COPIES:
            self.copies_wanted.emit()
        elif command == document.LIKES:
            self.likes_wanted.emit()
        elif command == document.WORDS:
            self.toggle_words()
        elif command.startswith(PAPER):
            self.paper_wanted.emit(command.removeprefix(PAPER))
