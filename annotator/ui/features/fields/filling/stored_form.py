"""Shows what the selected papers hold in some fields, and stores what is given there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from annotator.core import paper_values
from annotator.core.anchors import cited
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.notes.highlights import Highlight
from annotator.core.papers import Absence, Paper
from annotator.ui.features.fields.filling.form_view import FormView
from annotator.ui.features.fields.filling.question_box import Held, QuestionBox
from annotator.ui.services.services import Services
from annotator.ui.workspace.panel import only_paper

_DRAFT_DELAY_MS = 400


class StoredForm(FormView):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._session = services, services.session
        self._selected: list[int] = []
        self._paper: Paper | None = None
        self._highlights: Sequence[Highlight] = ()
        # Values that are on their way to the file, by paper and field. They are shown in place of what is stored.
        self._unsaved: dict[tuple[int, str], Value | None] = {}
        self._draft = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft.timeout.connect(self._keep_draft)
        self.box_added.connect(self._connect)
        self._session.saving_typing.connect(self.save)

    @property
    def unsaved(self) -> list[str]:
        return [value for value in self._unsaved.values() if isinstance(value, str)]

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        """What was typed goes to the papers that it was typed for, even if the selection has just moved on."""
        has_moved = selected != self._selected
        if has_moved:
            self.save()
            for box in (own for own in self.boxes if own.is_mistaken):
                self._services.notices.warn(f"Not saved on the last paper: {box.mistake}")
        self._selected, self._paper = selected, only_paper(selected, papers)
        has_questions = self._paper is not None and any(box.field.round for box in self.boxes)
        self._highlights = self._services.project.highlights.yours(selected[0]) if has_questions else ()
        for box in self.boxes:
            box.show_held(self._held(box.field, papers), afresh=has_moved)
        self.setEnabled(bool(selected) and not self._services.project.read_only)

    def _held(self, field: FieldDefinition, papers: Sequence[Paper]) -> Held:
        evidence = [cited([own.passage]) for own in self._evidence_for(field)]
        if self._paper is not None and (self._paper.number, field.id) in self._unsaved:
            value = self._unsaved[self._paper.number, field.id]
            return Held(() if value is None else (value,), evidence=evidence)
        distinct = {
            tuple((own.value, own.absence) for own in paper_values.your_versions(paper, field)) for paper in papers
        }
        if len(distinct) != 1:
            return Held(
                hint=f"{'They differ. ' * bool(distinct)}Set all {len(self._selected):,}" * bool(self._selected)
            )
        versions = distinct.pop()
        fits = all(absence is not Absence.CHANGED for _, absence in versions)
        return Held(tuple(value for value, _ in versions), fits, evidence=evidence)

    def _evidence_for(self, field: FieldDefinition) -> list[Highlight]:
        return [highlight for highlight in self._highlights if field.title in highlight.questions]

    def _connect(self, box: QuestionBox) -> None:
        box.given.connect(partial(self._store, box))
        box.typing.connect(self._on_typed)
        box.refused.connect(lambda why: self._services.notices.show_status(f"Not saved: {why}"))
        box.evidence_wanted.connect(partial(self._show_evidence, box.field))
        box.evidence_dropped.connect(partial(self._drop_evidence, box.field))

    def _store(self, box: QuestionBox, value: Value | None) -> None:
        answers, field = self._services.project.answers, box.field
        if self._paper is None:
            self._session.edit(partial(answers.set, self._selected, field.id, value))
            return
        slot = self._paper.number, field.id

        def forget(_: object) -> None:
            if slot in self._unsaved and self._unsaved[slot] == value:
                del self._unsaved[slot]
                self._session.changed.emit(slot[:1])

        self._unsaved[slot] = value
        if field.type is ValueType.TEXT and (value is not None or box.seen):
            self._session.edit(partial(answers.write_text, *slot, str(value or ""), box.seen), forget)
        else:
            self._session.edit(partial(answers.set, *slot, value), forget, forget)

    def _on_typed(self) -> None:
        if not self._draft.isActive():  # not restarted by each key, or steady typing would never be kept
            self._draft.start()

    def _keep_draft(self) -> None:
        box, writer = self.focused, self._session.writer
        text = box.typed_text if box and box.field.type is ValueType.TEXT else None
        if box and self._paper and text is not None and not writer.backlog_size:
            writer.run(partial(self._services.project.answers.keep_draft, self._paper.id, box.field.id, text, box.seen))

    def _show_evidence(self, field: FieldDefinition, at: int) -> None:
        self._services.passage.show(self._selected[0], self._evidence_for(field)[at].passage)

    def _drop_evidence(self, field: FieldDefinition, at: int) -> None:
        highlight = self._evidence_for(field)[at]
        unlinked = replace(highlight, questions=tuple(own for own in highlight.questions if own != field.title))
        self._session.edit(partial(self._services.project.highlights.add, self._selected[0], unlinked))
