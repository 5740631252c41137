"""The controls that say what a field is. Each shows only where it applies."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QWidget

from annotator.core.fields.definitions import FieldDefinition, Origin, Role, ValueType
from annotator.core.verdicts import Scale
from annotator.ui.features.fields.defining.options_list import OptionsList
from annotator.ui.widgets.controls import Field, column, empty, frame, label, number_field, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.theme import Theme

# By a type, and whether it is long.
_TYPES = {
    (ValueType.TEXT, False): "A line of text",
    (ValueType.TEXT, True): "Long text",
    (ValueType.NUMBER, False): "Number",
    (ValueType.SCALE, False): "Scale",
    (ValueType.CHOICE, False): "One choice",
    (ValueType.CHOICES, False): "Several choices",
    (ValueType.YES_NO, False): "Yes or no",
    (ValueType.DATE, False): "Date",
    (ValueType.LINK, False): "Link",
}
ROLES = {None: "Nothing else", Role.TITLE: "The title", Role.LINK: "The link", Role.VENUE: "The venue"}
_MOST_LABELLED, _WIDEST_SCALE = 11, 100


def type_title(field: FieldDefinition) -> str:
    return _TYPES[field.type, field.is_long and field.type is ValueType.TEXT]


class DefinitionEditor(QFrame):
    edited = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._before = FieldDefinition("")
        self._label_fields: dict[int, Field] = {}
        self._labels: dict[int, str] = {}
        self.name, self._type = Field("Name of the field"), Dropdown("Type", self._on_edited)
        self._low, self._high = (number_field(name, -_WIDEST_SCALE, _WIDEST_SCALE, 1) for name in ("Lowest", "Highest"))
        self._label_lines = column(spacing=4)
        self._help, self._section = Field("Help", "Shown under the name"), Field("Section", "A title above it")
        self._role = Dropdown("Use it as", self._on_edited)
        self._required, self._confidential = QCheckBox("Required"), QCheckBox("Confidential: never for authors")
        self._shown, self._hidden = QCheckBox("Show on rows, ballots and agendas"), QCheckBox("Hide it everywhere")
        self._options = OptionsList(theme, after=self._type)
        self._scale = frame(column(row(self._low, label("to"), self._high, None), self._label_lines, spacing=4))
        self._form = form = QFormLayout(self, horizontalSpacing=12, verticalSpacing=8)
        form.setContentsMargins(0, 0, 0, 0)
        rows = {"Name": self.name, "Type": self._type, "Scale": self._scale, "Options": self._options}
        for title, control in (rows | {"Help": self._help, "Section": self._section, "Use it as": self._role}).items():
            form.addRow(label(title), control)
        for box in (self._required, self._confidential, self._shown, self._hidden):
            box.setAccessibleName(box.text().partition(":")[0])
            box.clicked.connect(self._on_edited)
            form.addRow(label(""), box)
        for line in (self.name, self._help, self._section):
            line.textEdited.connect(self._on_edited)
        for end in (self._low, self._high):
            end.setKeyboardTracking(False)
            end.valueChanged.connect(self._on_scale_edited)
        self._options.edited.connect(self.edited)

    @property
    def field(self) -> FieldDefinition:
        """As it is set now, which may not be fit to store."""
        type_, is_long = self._type.value
        is_imported = self._before.origin is Origin.IMPORTED
        return replace(
            self._before,
            name=self.name.text(),
            type=type_,
            is_long=is_long,
            scale=Scale(self._low.value(), self._high.value()),
            labels={point: text for point, text in self._labels.items() if text},
            options=() if is_imported else self._options.options,
            help=self._help.text(),
            section=self._section.text(),
            role=self._role.value,
            required=self._required.isChecked(),
            confidential=self._confidential.isChecked(),
            shown=self._shown.isChecked(),
            hidden=self._hidden.isChecked(),
        )

    def show_field(self, field: FieldDefinition) -> None:
        self._before, self._labels = field, dict(field.labels)
        types = {
            key: title
            for key, title in _TYPES.items()
            if field.is_editable or not (key[1] or key[0] is ValueType.SCALE)
        }
        self._type.offer(types, (field.type, field.is_long and field.type is ValueType.TEXT))
        self._role.offer(ROLES, field.role)
        for line, text in ((self.name, field.name), (self._help, field.help), (self._section, field.section)):
            line.setText(text)
            line.setCursorPosition(0)
        for end, point in ((self._low, field.scale.low), (self._high, field.scale.high)):
            end.blockSignals(True)
            end.setValue(point)
            end.blockSignals(False)
        self._required.setChecked(field.required)
        self._confidential.setChecked(field.confidential)
        self._shown.setChecked(field.shown)
        self._hidden.setChecked(field.hidden)
        self._options.show_options(field.options)
        self._offer_labels()
        self._show_what_applies()

    def _on_edited(self, _: object = None) -> None:
        self._show_what_applies()
        self.edited.emit()

    def _on_scale_edited(self) -> None:
        self._offer_labels()
        self.edited.emit()

    def _on_label_edited(self) -> None:
        self._labels |= {point: field.text() for point, field in self._label_fields.items()}
        self.edited.emit()

    def _offer_labels(self) -> None:
        """A long scale has labels for its ends alone."""
        points = range(self._low.value(), self._high.value() + 1)
        empty(self._label_lines)
        self._label_fields = {}
        previous: QWidget = self._high
        for point in points if len(points) <= _MOST_LABELLED else (points[0], points[-1]):
            self._label_fields[point] = field = Field(f"Label for {point}", f"What {point} means")
            field.setText(self._labels.get(point, ""))
            field.textEdited.connect(self._on_label_edited)
            number = label(str(point), "strong")
            number.setMinimumWidth(self.fontMetrics().horizontalAdvance("10"))
            self._label_lines.addWidget(frame(row(number, field)))
            self.setTabOrder(previous, field)
            previous = field

    def _show_what_applies(self) -> None:
        (type_, _), origin = self._type.value, self._before.origin
        is_question, is_imported = origin is Origin.FORM, origin is Origin.IMPORTED
        applying: dict[QWidget, bool] = {
            self._scale: type_ is ValueType.SCALE,
            self._options: type_.has_options and not is_imported,
            self._help: not is_imported,
            self._shown: not self._confidential.isChecked(),
            **dict.fromkeys((self._section, self._required, self._confidential), is_question),
            **dict.fromkeys((self._role, self._hidden), is_imported),
        }
        for control, applies in applying.items():
            self._form.setRowVisible(control, applies)
