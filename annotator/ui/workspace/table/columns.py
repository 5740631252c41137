"""The sheet in which the table's columns are chosen."""

from PySide6.QtWidgets import QCheckBox, QWidget

from annotator.core.fields import definitions
from annotator.core.fields.definitions import Origin
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, frame, label, scrolling, without_mnemonics

_HEIGHT_OF_THE_CHOICES = 380
_GROUPS = {
    Origin.BUILT_IN: "Every paper",
    Origin.OWN: "Your own fields",
    Origin.FORM: "Questions",
    Origin.IMPORTED: "Imported columns",
}


def ask_columns(services: Services) -> None:
    overview, listing = services.session.overview, services.listing
    before = [field.id for field in listing.table_fields()]
    offered = [*overview.fields.own, *overview.fields.questions, *definitions.BUILT_IN[1:], *overview.fields.imported]
    boxes: dict[str, QCheckBox] = {}
    lines: list[QWidget] = []
    origin = None
    for field in (own for own in offered if not own.hidden):
        lines += [label(_GROUPS[field.origin], "section")] if field.origin is not origin else []
        origin, boxes[field.id] = field.origin, QCheckBox(without_mnemonics(field.title))
        boxes[field.id].setChecked(field.id in before)
        boxes[field.id].setAccessibleName(field.title)
        lines.append(boxes[field.id])
    area = scrolling(frame(column(*lines, None, spacing=6)), "Columns")
    area.setMinimumHeight(min(_HEIGHT_OF_THE_CHOICES, services.dialogs.window().height() // 2))

    def take() -> None:
        ticked = [id_ for id_, box in boxes.items() if box.isChecked()]
        listing.choose_columns(list(dict.fromkeys([*(id_ for id_ in before if id_ in ticked), *ticked])))

    hint = label("Drag a column by its name to move it. Saving the search saves its columns too.", "muted", wrap=True)
    usual = button("The usual ones", services.dialogs.closing(lambda: listing.choose_columns(None)))
    services.dialogs.form("Columns", [area, hint], "Show these", take, next(iter(boxes.values())), [usual])
