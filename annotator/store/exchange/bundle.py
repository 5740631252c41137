"""Lasting rows on their way between copies, named by their ids and not by any file's numbers."""

import gzip
import json
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, TypedDict

import msgspec

from annotator.core.errors import AnnotatorError
from annotator.core.records import FIELDS
from annotator.store import edition

_MAGIC = b"Annotator bundle\n"
_LARGEST = 2**32
# Where the authors are in a row of `Bundle.records`.
AUTHORS_AT = 1 + FIELDS.index("authors")


class Fact(NamedTuple):
    """`id` and `change` are hexadecimal. `replaces` has ids of earlier facts of the same slot."""

    id: str
    change: str
    kind: str
    subject: str
    key: str
    owner: str
    value: str | None
    replaces: list[str]

    @property
    def slot(self) -> tuple[str, str, str, str]:
        return self.kind, self.subject, self.key, self.owner


class Portion(TypedDict):
    """The ids of the records that a reviewer was sent for one round, and the time when that file was `made`.

    The `unasked` of them came only for the sake of the reviewer's work, and the `sourceless` were in the library only
    for the sake of somebody's. `by_assignment` is whether the round had any assignments; version 0.1.0 leaves it None.
    `short_ids` are the short numbers of the records' papers, and `lent` the ids of the facts that it was lent.
    """

    made: str
    records: list[str]
    unasked: list[str]
    sourceless: list[str]
    by_assignment: bool | None
    short_ids: NotRequired[dict[str, str]]
    lent: NotRequired[list[str]]


class _Header(msgspec.Struct):
    project: str
    oldest_reader: str
    reviewer: str
    masked: bool
    round: str
    portions: dict[str, Portion]
    records: list[Any]


@dataclass(slots=True)
class Bundle:
    """With each fact comes all that it replaces, before it, so that bundles can arrive in any order.

    `reviewer` and `round` are what the copy was made for. In a `masked` one, records may lack their authors.
    `portions` are described in portions.py.
    """

    project: str
    oldest_reader: str = edition.OLDEST_READER
    reviewer: str = ""
    masked: bool = False
    round: str = ""
    portions: dict[str, Portion] = field(default_factory=dict)  # by the id of the round
    records: list[list[Any]] = field(default_factory=list)  # id, then the fields
    sources: list[list[Any]] = field(default_factory=list)  # id, format, options, heading
    sightings: list[list[Any]] = field(default_factory=list)  # source, position, record, source_id, extra
    changes: list[list[Any]] = field(default_factory=list)  # id, reviewer, label, time
    facts: list[Fact] = field(default_factory=list)

    @property
    def record_ids(self) -> list[str]:
        return [id_ for id_, *_ in self.records]

    @property
    def source_ids(self) -> list[str]:
        return [id_ for id_, *_ in self.sources]

    def require_sound_header(self) -> None:
        """Raises ValueError unless all that is read before the rows are validated has its type."""
        msgspec.convert(self, _Header, from_attributes=True)

    def pack(self) -> bytes:
        content = {name: getattr(self, name) for name in self.__slots__}
        return _MAGIC + gzip.compress(json.dumps(content, ensure_ascii=False).encode(), 3, mtime=0)


def standing(facts: Collection[Fact]) -> list[Fact]:
    """Those of the facts that none of them replaces."""
    replaced = {old for fact in facts for old in fact.replaces}
    return [fact for fact in facts if fact.id not in replaced]


def may_be_bundle(start: bytes) -> bool:
    return _MAGIC.startswith(start[: len(_MAGIC)])


def unpack(data: bytes) -> Bundle:
    """The checksum at its end tells a whole bundle from one that is still arriving, or was altered."""
    try:
        stream = zlib.decompressobj(wbits=31)
        content = json.loads(stream.decompress(data.removeprefix(_MAGIC), _LARGEST))
        if not stream.eof:
            raise EOFError
        known = {name: value for name, value in content.items() if name in Bundle.__slots__}
        known["facts"] = [Fact(*fact[: len(Fact._fields)]) for fact in content["facts"]]
        bundle = Bundle(**known)
        bundle.require_sound_header()
        return bundle
    except (zlib.error, EOFError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise AnnotatorError("is cut short or altered") from error
