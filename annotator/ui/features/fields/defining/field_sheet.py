"""The sheet that adds or changes one of your own fields, or changes how an imported column is read."""

from functools import partial

from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.wording import quoted
from annotator.ui.features.fields.defining.definition_editor import DefinitionEditor
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, frame, label, scrolling

_HEIGHT = 300
_ABOUT = {
    Origin.OWN: "It has one value for each paper, which everyone with the whole project sees and can change.",
    Origin.IMPORTED: "Its cells stay as they were imported. Only a column that is shown goes into reviewers’ files.",
}


def ask_field(services: Services, field: FieldDefinition | None = None) -> None:
    """Without a field, it adds one."""
    session, fields, dialogs = services.session, services.project.fields, services.dialogs
    field, editor = field or FieldDefinition(""), DefinitionEditor(services.theme)
    editor.show_field(field)
    area = scrolling(frame(column(editor, None, margins=(0, 0, 4, 0))), "Settings of the field")
    area.setMinimumHeight(min(_HEIGHT if field.is_editable else _HEIGHT * 2 // 3, dialogs.window().height() // 2))
    remove = button("Remove", dialogs.closing(partial(session.edit, partial(fields.remove, field.id))))
    dialogs.form(
        quoted(field.name) if field.id else "New field",
        [label(_ABOUT[field.origin], "muted", wrap=True), area],
        "Save" if field.id else "Add",
        lambda: session.edit(partial(fields.save, editor.field)),
        editor.name,
        [remove] if field.id and field.is_editable else [],
    )
