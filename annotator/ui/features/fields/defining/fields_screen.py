"""The screen that lists your own fields and the imported columns."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.query import field_terms
from annotator.ui.features.fields.defining.definition_editor import ROLES, type_title
from annotator.ui.features.fields.defining.field_sheet import ask_field
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import button, column, frame, label
from annotator.ui.widgets.flow_layout import FlowLayout
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.tables import Table

_COLUMNS = {"Name": 0, "Type": 130, "From": 90, "Shown": 110, "Search with": 0}
_NONE_YET = (
    "Add your own, such as Method or Dataset, to fill in beside each abstract. Imported columns appear here too."
)
_HIDDEN_WITH_AUTHORS = "This round hides the authors, and with them every imported column that is not shown on rows."


class FieldsScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._session = services, services.session
        self._fields: list[FieldDefinition] = []
        self.table = self._stepped = Table("Fields", _COLUMNS)
        add = partial(ask_field, services)
        self._edit = button("Edit…", self._edit_field, name="Edit the field")
        self._toggle = button("", self._show_on_rows, name="Show on rows, or not")
        self._remark, blank = label(_HIDDEN_WITH_AUTHORS, "muted", wrap=True), Blank(services.theme)
        blank.advise(Advice("columns", "No fields yet", _NONE_YET))
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(self._remark, self.table, FlowLayout(self._edit, self._toggle), margins=14)))
        self._stack.addWidget(blank)
        self.lay_out("Fields", [button("Add a field…", add, "primary")], self._stack)
        self.table.activated.connect(self._edit_field)
        self.table.selectionModel().currentChanged.connect(self._describe_field)
        self._session.overview_changed.connect(self._show)

    def open(self) -> None:
        self._show()
        self.table.setFocus()

    def _show(self) -> None:
        if self.isVisible():
            overview = self._session.overview
            self._fields = [*overview.fields.own, *self._services.project.fields.columns()]
            self.table.show_rows(len(self._fields), self._cells)
            self._stack.setCurrentIndex(0 if self._fields else 1)
            self._remark.setVisible(overview.round.hides_authors)
            self._describe_field()
            self.moved.emit()

    def _cells(self, at: int) -> list[str]:
        field = self._fields[at]
        shown = "Hidden" if field.hidden else ROLES[field.role] if field.role else "On rows" * field.shown
        origin = "Yours" if field.origin is Origin.OWN else "Imported"
        return [field.title, type_title(field), origin, shown, f"{field_terms.word_for(field)}:"]

    def _describe_field(self) -> None:
        is_shown = self.has_rows and self._fields[self.table.row].shown
        self._toggle.setText("Take off the rows" if is_shown else "Show on rows")

    def _edit_field(self) -> None:
        ask_field(self._services, self._fields[self.table.row])

    def _show_on_rows(self) -> None:
        field = self._fields[self.table.row]
        self._session.edit(
            partial(self._services.project.fields.save, replace(field, shown=not field.shown, hidden=False))
        )
