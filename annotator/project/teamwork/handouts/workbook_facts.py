"""Makes facts of the cells that were changed in a workbook.

A changed cell replaces what the workbook went out with, so an answer that was given elsewhere meanwhile stands beside
it as a conflict. It also replaces what an earlier save of the same workbook brought. Only the time of saving tells
which save is the earlier.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from annotator.core.ids import content_id, fold_name
from annotator.core.wording import count, first_few
from annotator.formats.handouts import workbook_columns as columns
from annotator.formats.handouts.filled_workbook import FilledWorkbook
from annotator.project.teamwork.handouts.workbook_values import Slot, values_in
from annotator.store.connections import Connection
from annotator.store.declaring.values import encode
from annotator.store.exchange import own_work
from annotator.store.exchange.bundle import Bundle, Fact, standing
from annotator.store.kinds import BY_NAME
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING

_MOST_NAMED = 8


def bundle_of(filled: FilledWorkbook, remark: Callable[[str], object], connection: Connection) -> Bundle:
    reading = _Reading(filled, own_work.from_workbook(connection, filled.origin.id))
    for paper in filled.now:
        reading.read(paper)
    if reading.outdated:
        remark(f"A later save of this workbook was received, so what it says of {_named(reading.outdated)} stands.")
    if reading.emptied:
        remark(
            f"An earlier save of this workbook filled cells of {_named(reading.emptied)} that are empty now. "
            "Their values stay; “none” in a cell takes one back."
        )
    return reading.bundle


def _named(numbers: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(numbers))
    return f"{count(len(distinct), 'paper')} (no. {first_few(distinct, _MOST_NAMED)})"


class _Reading:
    def __init__(self, filled: FilledWorkbook, earlier: Bundle) -> None:
        self._filled, self._origin = filled, filled.origin
        origin = filled.origin
        self._change = self._id_for(filled.saved)
        this_save = [self._change, origin.ids[0], "Filled in a workbook", filled.saved]
        self.bundle = Bundle(origin.project, reviewer=origin.ids[0], facts=[Fact(*row) for row in origin.facts])
        self.bundle.changes = [*map(list, origin.changes), *earlier.changes, this_save]
        times = {id_: time for id_, *_, time in earlier.changes}
        # When the save was made that brought each fact.
        self._saved = {own.id: times[own.change] for own in earlier.facts}
        self._is_stale = any(time > filled.saved for time in self._saved.values())
        self.bundle.facts += earlier.facts
        self._by_record: dict[str, list[Fact]] = defaultdict(list)
        for own in self.bundle.facts:
            self._by_record[own.subject].append(own)
        named = standing([own for own in self.bundle.facts if own.kind == TAG.name])
        self._tags = {own.subject: fold_name(json.loads(own.value)) for own in named if own.value}
        # The numbers of the papers on which cells were passed over.
        self.outdated: list[str] = []
        self.emptied: list[str] = []

    def read(self, paper: str) -> None:
        row, cells = self._origin.rows[paper], self._filled.now[paper]
        sent, now = values_in(self._origin, self._filled.sent[paper]), values_in(self._origin, cells)
        slots: dict[Slot, list[Fact]] = {slot: [] for slot in (*now, *sent)}
        for own in (own for record in row.records for own in self._by_record[record]):
            slots.setdefault(self._slot_of(own), []).append(own)
        for slot, history in slots.items():
            brought = standing([own for own in history if own.id in self._saved])
            is_said = slot in now or sent.get(slot) is not None or (slot.kind is TAGGING and columns.TAGS in cells)
            if not is_said:
                self.emptied += [row.number] if any(own.value for own in brought) and not self._is_stale else []
                continue
            value = self._stored(slot, now.get(slot), brought)
            before = {own.value for own in brought} or {self._stored(slot, sent.get(slot), brought)}
            if before == {value}:
                continue
            if self._is_stale and (brought or sent.get(slot) is not None):
                self.outdated.append(row.number)
            else:
                self._write(row.records[0], slot, now.get(slot), value, history)

    def _slot_of(self, fact: Fact) -> Slot:
        """Several keys may stand for one thing: a tag, the reviewer, or having declined."""
        keys = {
            TAGGING.name: self._tags.get(fact.key, fact.key),
            CONFLICT_OF_INTEREST.name: self._origin.ids[0],
            DECLINE.name: self._origin.round,
        }
        return Slot(BY_NAME[fact.kind], keys.get(fact.kind, fact.key))

    def _stored(self, slot: Slot, value: object, brought: Sequence[Fact]) -> str | None:
        if value is not None and slot.kind is COMMENT:
            first = min((json.loads(own.value)["time"] for own in brought if own.value), default=self._filled.saved)
            return encode({"text": value, "time": first})
        return encode(True if value is not None and slot.kind is TAGGING else value)

    def _write(self, record: str, slot: Slot, given: object, value: str | None, history: Sequence[Fact]) -> None:
        """On every record that has a value, or else on this one. Two saves of one second cannot replace each other."""
        seen = standing([own for own in history if self._saved.get(own.id, "") < self._filled.saved])
        places = {own.slot for own in seen if own.value is not None}
        if not places and value is not None:
            key = self._tag_called(str(given)) if slot.kind is TAGGING else slot.key
            places = {(slot.kind.name, record, key, self._origin.ids[0] if slot.kind.owned else "")}
        for place in sorted(places):
            self._add(place, value, sorted(own.id for own in seen if own.slot == place))

    def _tag_called(self, name: str) -> str:
        """The chair's copy makes one tag of all that have the same name."""
        id_ = next((id_ for id_, own in self._tags.items() if own == fold_name(name)), None)
        if id_ is None:
            id_ = content_id("n", f"{self._origin.id} {fold_name(name)}".encode())
            self._tags[id_] = fold_name(name)
            self._add((TAG.name, id_, "name", ""), encode(name), [])
        return id_

    def _add(self, place: tuple[str, str, str, str], value: str | None, replaced: list[str]) -> None:
        """Two copies that receive one workbook give a fact the same id only if it is the same in every part."""
        id_ = self._id_for([self._change, place, value, replaced])
        if id_ not in self._saved:
            self.bundle.facts.append(Fact(id_, self._change, *place, value, replaced))

    def _id_for(self, content: object) -> str:
        digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
        return (self._origin.id + digest)[: 2 * own_work.WORKBOOK_FACT_BYTES]
