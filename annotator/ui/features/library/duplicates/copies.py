"""The sheet that shows a paper's records: to choose whose field is shown, or to separate one."""

from functools import partial

from PySide6.QtCore import QObject
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.records import FIELDS, Record
from annotator.core.wording import count
from annotator.ui.features.library.duplicates.comparison import Comparison, Side, value_of
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.session import Session
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.theme import Theme

_MOST_SHOWN = 30
_HINT = "Where they differ, the paper shows the longest value unless you choose. Tab moves between the links."


def sources_of(paper: Paper, record: str | None = None) -> str:
    """Says where the paper, or one of its records, came from."""
    names = []
    for sighting in paper.sightings:
        if record is None or sighting.record == record:
            place = f"id {sighting.source_id}" if sighting.source_id else f"entry {sighting.position:,}"
            names.append(f"{sighting.source} ({place})")
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return ", ".join(names[:3]) + more


class CopiesSheet(QObject):
    def __init__(self, session: Session, dialogs: Dialogs, theme: Theme, paper: Paper) -> None:
        super().__init__()
        self._session = session
        self._project = session.project
        self._anchor = paper.id  # a record that stays
        self._ids: list[str] = []
        self._title, self._hint = label(role="subtitle"), label(role="muted", wrap=True)
        self.comparison = Comparison(theme)
        close = button("Close", dialogs.dismiss)
        content = column(row(self._title, None, close), self._hint, self.comparison)
        dialogs.open("Copies", content, self.comparison, default=close, full=True)
        self.setParent(dialogs.sheet)
        self.comparison.command_clicked.connect(self._on_command)
        self._show()

    def _show(self, changed: Changed | None = None) -> None:
        if not isValid(self):  # closed while the edit was being stored
            return
        paper, records = self._project.papers.get(self._anchor), self._project.duplicates.records(self._anchor)
        self._ids = list(records)[:_MOST_SHOWN]
        rest = f"; the first {_MOST_SHOWN} are shown" if len(records) > _MOST_SHOWN else ""
        self._title.setText(f"This paper has {count(len(records), 'record')}{rest}")
        hint = _HINT if len(records) > 1 else "To merge it with another paper, select both in the list."
        # This sheet covers the status line, which would otherwise say what was done.
        self._hint.setText(f"{changed.message.rstrip('.')}. {hint}" if changed else hint)
        sides = [Side(records[id_], {"From": sources_of(paper, id_)}, _links(paper, records, id_)) for id_ in self._ids]
        self.comparison.show_sides(sides, keep_place=True)

    def _on_command(self, command: str) -> None:
        record, _, field = command.partition("/")
        if field:
            self._session.edit(partial(self._project.duplicates.prefer, record, field), self._show)
        else:
            self._anchor = next(id_ for id_ in self._ids if id_ != record)
            self._session.edit(partial(self._project.duplicates.separate, self._anchor, record), self._show)


def _links(paper: Paper, records: dict[str, Record], id_: str) -> dict[str, tuple[str, str]]:
    links = {"From": ("Not this paper? Separate", id_)} if len(records) > 1 else {}
    for name in FIELDS:
        own, shown = value_of(records[id_], name), value_of(paper.fields, name)
        if own and own != shown:
            links[name] = "Show this", f"{id_}/{name}"
        elif own and any(value_of(record, name) not in ("", own) for record in records.values()):
            links[name] = "✓ shown", ""
    return links
