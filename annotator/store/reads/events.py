"""Tells a paper's history from the facts about its records."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from annotator.core.changes import Event
from annotator.core.wording import quoted
from annotator.store.kinds import PRIVATE, Kind
from annotator.store.reads import visible
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array

_RECORDS = "(SELECT id FROM member WHERE paper = :paper)"
_SOURCES = """(SELECT source.id FROM member m CROSS JOIN sighting s ON s.record = m.record
    CROSS JOIN source ON source.n = s.source WHERE m.paper = :paper)"""


def events(sql: Sql, view: Viewpoint, paper: int) -> list[Event]:
    """Oldest first, in the order this copy learned of them."""
    names = {row.id: row.name for row in sql.rows("SELECT id, name FROM name")}
    rows = sql.rows(
        f"""SELECT c.n, c.time, c.reviewer, c.label, f.kind, f.subject, f.key, f.value FROM fact f
        CROSS JOIN change c ON c.n = f.change WHERE f.n IN (
            SELECT n FROM fact WHERE subject IN {_RECORDS}
            UNION SELECT n FROM fact WHERE subject IN {_SOURCES}
            UNION SELECT n FROM fact WHERE kind IN ('match', 'link') AND key IN {_RECORDS}
            UNION SELECT n FROM fact WHERE subject IN (SELECT id FROM name WHERE kind = 'round') AND key = 'blind')
        AND (f.owner = '' OR f.owner IN (SELECT value FROM json_each(:ids))
            OR (f.key != '{PRIVATE}' AND {visible.is_open(":paper", "f.key")}))
        ORDER BY f.n""",
        paper=paper,
        ids=array(view.you.ids),
        **view.parameters,
    )
    told: dict[tuple[int, str], Event] = {}
    for row in rows:
        if tell := _TELLERS.get(row.kind):
            text = tell(
                _Fact(
                    row.subject if row.kind == Kind.ROUND else row.key,
                    None if row.value is None else json.loads(row.value),
                    names,
                    view,
                )
            )
            text += {"Undid": " (undo)", "Redid": " (redo)"}.get(row.label.partition(":")[0], "")
            told[row.n, text] = Event(row.time, names.get(row.reviewer, ""), text)
    return list(told.values())


@dataclass(frozen=True, slots=True)
class _Fact:
    key: str
    value: Any
    names: Mapping[str, str]
    view: Viewpoint

    @property
    def named(self) -> str:
        """The tag, round or reviewer that the key ends in."""
        return self.names.get(self.key.rpartition(" ")[2], "")

    def remark(self, name: str) -> str:
        return f": {self.value[name]}" if self.value.get(name) else ""


def _source(fact: _Fact) -> str:
    if fact.key == "trash":
        return "Moved its source to the trash" if fact.value else "Restored its source"
    return f"Imported from {fact.value['name']}" if fact.value else "Took back an import"


def _match(fact: _Fact) -> str:
    if fact.value is None:
        return "Withdrew a match with another record"
    found = {"same": "Found a copy", "apart": "Told it from a similar record"}
    return f"{found.get(fact.value['verdict'], 'Found a possible copy')}: {fact.value['reason']}"


def _rating(fact: _Fact) -> str:
    if fact.value is None:
        return f"Cleared the rating in {fact.named}"
    return f"Rated {fact.view.scale_of(fact.key).spell(fact.value['value'])} in {fact.named}{fact.remark('comment')}"


def _meeting(fact: _Fact) -> str:
    if fact.key == "when":
        return f"Scheduled it for {fact.value['time'].replace('T', ' ')}" if fact.value else "Cancelled its meeting"
    if fact.key == "discussed":
        return "Marked it as discussed" if fact.value else "Marked it as not discussed"
    return f"Changed the {fact.key} of its meeting"


_LINKS = {"same": "Merged with another paper", "different": "Kept apart from another paper"}
_TELLERS: dict[str, Callable[[_Fact], str]] = {
    Kind.SOURCE: _source,
    Kind.MATCH: _match,
    Kind.RATING: _rating,
    Kind.LINK: lambda f: _LINKS.get(f.value, "Withdrew a verdict on a pair"),
    Kind.CORRECTION: lambda f: f"Restored the imported {f.key}" if f.value is None else f"Corrected the {f.key}",
    Kind.PREFERENCE: lambda f: f"Chose which {f.key} to show",
    Kind.TRASH: lambda f: "Moved to the trash" if f.value else "Restored from the trash",
    Kind.TAGGING: lambda f: f"{'Tagged' if f.value else 'Removed the tag'} {quoted(f.named)}",
    Kind.NOTE: lambda f: f"Wrote the note {quoted(f.value, 200)}" if f.value else "Deleted the note",
    Kind.HIGHLIGHT: lambda f: f"Highlighted {quoted(f.value['quote'])}" if f.value else "Removed a highlight",
    Kind.DECISION: lambda f: f"Decided {f.value['value']}{f.remark('reason')}" if f.value else "Cleared the decision",
    Kind.ASSIGNMENT: lambda f: f"Assigned to {f.named}" if f.value else f"Withdrew the assignment to {f.named}",
    Kind.ROUND: lambda f: f"{'Blinded' if f.value else 'Opened'} {f.named}",
    Kind.MEMBERSHIP: lambda f: f"Put into {f.named}" if f.value else f"Taken out of {f.named}",
    Kind.DECLINE: lambda f: "Declined to review it" if f.value else "Accepted it after all",
    Kind.INTEREST: lambda f: f"{'Noted a' if f.value else 'Removed the'} conflict of interest of {f.named}",
    Kind.PICK: lambda f: f"Made it {f.value} in the programme" if f.value else "Took it out of the programme",
    Kind.MEETING: _meeting,
    Kind.SKIP: lambda f: "Skipped for now" if f.value else "Put back in its place in the queue",
}
