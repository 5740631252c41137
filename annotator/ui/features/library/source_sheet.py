"""The sheet that describes the search which a source came from."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from annotator.core.searches import SourceKind
from annotator.core.wording import count
from annotator.project.library.sources import Source
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, TextBox, label
from annotator.ui.widgets.dropdown import Dropdown

_KINDS = {
    SourceKind.DATABASE: "A database",
    SourceKind.REGISTER: "A register of trials or studies",
    SourceKind.OTHER: "Another method, such as citation searching",
}


def ask_description(services: Services, source: Source) -> None:
    own = source.description
    name, searched = Field("Label", "Such as MEDLINE (Ovid)"), Field("Date of the search", "Such as 2026-03-14")
    strategy = TextBox("Search strategy", "The query, with its limits and filters", 7)
    kind, update = Dropdown("Kind of source"), Dropdown("Version of the review")
    name.setText(own.label)
    searched.setText(own.searched.isoformat() if own.searched else "")
    strategy.setText(own.strategy)
    kind.offer(_KINDS, own.kind)
    latest = max(other.description.update for other in services.session.overview.sources)
    updates = {number: f"Update {number}" for number in range(1, latest + 1)}
    update.offer({0: "The original review", **updates, latest + 1: "A new update of the review"}, own.update)
    form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    titles = "Label", "Kind", "Searched on", "Strategy", "Belongs to"
    for title, control in zip(titles, (name, kind, searched, strategy, update), strict=True):
        form.addRow(label(title), control)

    def save() -> None:
        describe = partial(
            services.project.sources.describe,
            source,
            label=name.text(),
            kind=None if kind.value is own.kind else kind.value,
            searched=searched.text(),
            strategy=strategy.text(),
            update=None if update.value == own.update else update.value,
        )
        services.session.edit(describe)

    about = label(f"{source.name}, {count(source.records, 'record')}", "muted", wrap=True)
    services.dialogs.form("Describe the search", [about, form], "Save", save, name)
