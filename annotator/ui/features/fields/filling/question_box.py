"""One field as it is filled in: its name, its help, its control, and what there is to say about its value."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from annotator.core.errors import AnnotatorError
from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.wording import BETWEEN_VERSIONS, quoted
from annotator.ui.features.fields.filling.editors import OptionsEditor, create_editor
from annotator.ui.widgets.controls import ElidedLabel, column, label, row

_CLEAR, _SHOW, _UNLINK = "clear", "show", "unlink"


@dataclass(frozen=True, slots=True)
class Held:
    """What a field holds: no value, one, or several `versions` in conflict. They may no longer `fit` the field.

    A `hint` stands in an empty control. `evidence` are the passages that were marked for it.
    """

    versions: Sequence[Value] = ()
    fits: bool = True
    hint: str = ""
    evidence: Sequence[str] = ()

    @property
    def value(self) -> Value | None:
        return self.versions[0] if self.fits and len(self.versions) == 1 else None


class QuestionBox(QFrame):
    # A value was given, or None; text is being typed; and something that is no value was typed, with the reason.
    given = Signal(object)
    typing = Signal()
    refused = Signal(str)
    # By the place of the passage among the `evidence`.
    evidence_wanted = Signal(int)
    evidence_dropped = Signal(int)

    def __init__(self, field: FieldDefinition) -> None:
        super().__init__()
        self.field, self.editor = field, create_editor(field)
        # The texts that typing started from.
        self.seen: list[str] = []
        self._held: Held | None = None
        self._mistake, self._meaning = label(role="mistake", wrap=True), ElidedLabel(role="muted")
        self._remarks = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._remarks.setProperty("role", "muted")
        self._remarks.linkActivated.connect(self._follow)
        name = label(field.name + " *" * field.required, "strong" if field.round else "", wrap=len(field.name) > 24)
        name.setToolTip("Required" * field.required)
        name.setMinimumWidth(1)
        hint = f"Confidential: not for the authors. {field.help}".strip() if field.confidential else field.help
        lines = column(spacing=2)
        lines.addLayout(title := row(name, self._meaning))
        title.setStretch(0 if name.wordWrap() else 1, 1)
        title.setStretch(1, int(bool(field.labels) or not name.wordWrap()))
        self._meaning.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for widget in (
            *[label(hint, "muted", wrap=True)] * bool(hint),
            self.editor,
            self._mistake,
            self._remarks,
        ):
            widget.setMinimumWidth(1)
            lines.addWidget(widget)
        self.setLayout(lines)
        self._mistake.hide()
        if isinstance(self.editor, OptionsEditor):
            self.editor.picked.connect(self._on_picked)
        else:
            self.editor.editingFinished.connect(self.save)
            self.editor.textChanged.connect(self.typing)
        self.show_held(Held())

    @property
    def typed_text(self) -> str | None:
        """What is typed and not yet given."""
        return None if isinstance(self.editor, OptionsEditor) or not self.editor.isModified() else self.editor.text()

    @property
    def is_mistaken(self) -> bool:
        return not self._mistake.isHidden()

    @property
    def mistake(self) -> str:
        return self._mistake.text()

    def show_held(self, held: Held, *, afresh: bool = False) -> None:
        """Typing and a mistake stay, unless it is shown `afresh`, as for another paper."""
        if (held == self._held and not (afresh and self.is_mistaken)) or (self.typed_text is not None and not afresh):
            return
        was, self._held = self._held, held
        if isinstance(self.editor, OptionsEditor):
            self.editor.show_value(held.value)
        elif afresh or was is None or was.versions != held.versions or not self.is_mistaken:
            self.seen = list(map(values.spell, held.versions))
            text = self._text_of(held)
            if self.editor.text().strip() != text or (afresh and self.editor.text()):
                self.editor.show_text(text)
            self.editor.setPlaceholderText(held.hint or self.editor.usual_hint)
            self._mistake.hide()
        self._show_meaning(held.value, held.hint)
        self._remarks.setText("<br>".join(self._remarks_on(held)))
        self._remarks.setVisible(bool(self._remarks.text()))

    def save(self) -> None:
        if isinstance(self.editor, OptionsEditor) or (text := self.editor.take_change()) is None:
            return
        try:
            value = values.read(self.field, text)
        except AnnotatorError as error:
            self._mistake.setText(str(error))
            self._mistake.show()
            self.refused.emit(str(error))
        else:
            self._held = None
            self._mistake.hide()
            self.given.emit(value)
            self.seen = [] if value is None else [values.spell(value)]

    def _on_picked(self, value: Value | None) -> None:
        self._held = None
        self._show_meaning(value, "")
        self.given.emit(value)

    def _text_of(self, held: Held) -> str:
        """Versions of a text are shown together, to be edited into one."""
        if self.field.type is not ValueType.TEXT:
            return values.spell(held.value)
        return (BETWEEN_VERSIONS if self.field.is_long else " / ").join(map(values.spell, held.versions))

    def _show_meaning(self, value: Value | None, hint: str) -> None:
        """Until a point is chosen, the ends of a scale say which way it runs."""
        labels = self.field.labels if self.field.type is ValueType.SCALE else {}
        ends = [
            f"{point} {labels[point]}" for point in (self.field.scale.low, self.field.scale.high) if point in labels
        ]
        unchosen = hint if hint and isinstance(self.editor, OptionsEditor) else " … ".join(ends)
        self._meaning.setText(unchosen if value is None else labels.get(value, "") if isinstance(value, int) else "")

    def _remarks_on(self, held: Held) -> list[str]:
        remarks, versions = [], html.escape(" and ".join(quoted(values.spell(own), 40) for own in held.versions))
        if len(held.versions) > 1:
            remarks.append(f"To check: it has the versions {versions}. Give it again to settle that.")
        elif not held.fits:
            remarks.append(
                f"To check: {versions} predates a change. Give it again, or <a href='{_CLEAR}'>clear it</a>."
            )
        for at, passage in enumerate(held.evidence):
            link = f"<a href='{_SHOW} {at}' style='text-decoration: none'>{html.escape(quoted(passage, 90))}</a>"
            remarks.append(f"Evidence: {link} <a href='{_UNLINK} {at}'>unlink</a>")
        return remarks

    def _follow(self, link: str) -> None:
        step, _, at = link.partition(" ")
        if step == _CLEAR:
            self.given.emit(None)
        else:
            (self.evidence_wanted if step == _SHOW else self.evidence_dropped).emit(int(at))
