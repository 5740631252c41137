"""Answers the conditions of the kinds for the reviewer whose file is being made."""

from collections.abc import Iterable

from sqlalchemy import FromClause, Text, bindparam, or_, select

from annotator.store.clauses import hexadecimal, last_id_in
from annotator.store.declaring.sharing import Listing
from annotator.store.expressions import Condition, Value, among, json_list
from annotator.store.tables.lasting import fact

THEIR_RECORDS = bindparam("their_records", type_=Text)
_THEIR_IDS = bindparam("their_ids", type_=Text)
_THEIR_RECORDS_EVER = bindparam("their_records_ever", type_=Text)
_THEIR_SOURCES = bindparam("their_sources", type_=Text)
_THEIR_NAMED_RECORDS = bindparam("their_named_records", type_=Text)


class FileRecipient:
    """A statement with any of these conditions is run with `parameters`."""

    def __init__(self) -> None:
        self.fact: FromClause = fact
        self.fact_id: Value = hexadecimal(fact.c.id)
        self.last_id_in_key: Value = last_id_in(fact.c.key)

    def is_them(self, id_: Value) -> Condition:
        return among(id_, _THEIR_IDS)

    def has_record(self, id_: Value) -> Condition:
        return among(id_, THEIR_RECORDS)

    def has_authors_of(self, record_id: Value) -> Condition:
        return among(record_id, _THEIR_NAMED_RECORDS)

    def may_have_had_record(self, id_: Value) -> Condition:
        return among(id_, _THEIR_RECORDS_EVER)

    def has_source(self, id_: Value) -> Condition:
        return among(id_, _THEIR_SOURCES)

    def is_listed(self, id_: Value, listing: Listing) -> Condition:
        reviewer, listed = listing.rows().subquery().c
        return id_.in_(select(listed).where(or_(reviewer == "", self.is_them(reviewer))))


FILE = FileRecipient()


def parameters(
    ids: Iterable[str],
    records: Iterable[str],
    records_ever: Iterable[str],
    sources: Iterable[str],
    *,
    with_authors: Iterable[str],
) -> dict[str, object]:
    return {
        _THEIR_IDS.key: json_list(ids),
        THEIR_RECORDS.key: json_list(records),
        _THEIR_RECORDS_EVER.key: json_list(records_ever),
        _THEIR_SOURCES.key: json_list(sources),
        _THEIR_NAMED_RECORDS.key: json_list(with_authors),
    }
