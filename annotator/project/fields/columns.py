"""Changes how an imported column is read and shown. Its cells stay as they were imported."""

from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import Catalogue, folded
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.wording import quoted
from annotator.project.authority import require_chair
from annotator.project.fields.storing import former_names
from annotator.project.gestures import Gesture
from annotator.project.references import checked_name
from annotator.store.connections import Connection
from annotator.store.kinds.column import COLUMN
from annotator.store.kinds.field import FIELD
from annotator.store.reads import fields
from annotator.store.viewpoint import Viewpoint

TYPES = tuple(type_ for type_ in ValueType if type_ is not ValueType.SCALE)


def settable(connection: Connection, view: Viewpoint) -> list[FieldDefinition]:
    """The chair also has those that are hidden along with the authors, to choose which of them everyone sees."""
    if not (view.hides_authors and view.is_chair):
        return view.fields.imported
    return Catalogue(fields.all_columns(connection)).imported


def store(gesture: Gesture, wanted: FieldDefinition) -> None:
    connection, view = gesture.connection, gesture.view
    columns = settable(connection, view)
    before = Catalogue(columns).existing(wanted.id)
    if wanted.type not in TYPES or wanted.options:
        raise AnnotatorError(f"{quoted(before.name)} was imported, so its file gives its values; add your own field.")
    is_uncovered = (wanted.shown, wanted.hidden, wanted.role) != (before.shown, before.hidden, before.role)
    if is_uncovered and any(round_.hides_authors for round_ in view.rounds.values()):
        require_chair(connection, view, "choose the columns that reviewers see while authors are hidden")
    changes: dict[str, object] = {}
    if (name := checked_name(FIELD, wanted.name.strip().removeprefix("@"))) != before.name:
        if any(folded(own.name) == folded(name) and own.id != wanted.id for own in (*view.fields, *columns)):
            raise AnnotatorError(f"There is already a field called {quoted(name)}; choose another name.")
        changes |= {"name": name, "former": former_names(before.former, before.name, name)}
    if wanted.type is not before.type:
        changes["type"] = wanted.type.value
    changes |= {"shown": wanted.shown or None, "hidden": wanted.hidden or None, "role": wanted.role}
    gesture.set_each(COLUMN, [(wanted.id, key, value) for key, value in changes.items()])
    rivals = [own for own in columns if wanted.role and own.role is wanted.role and own.id != wanted.id]
    gesture.set_each(COLUMN, [(own.id, "role", None) for own in rivals])
