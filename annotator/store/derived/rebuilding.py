"""Makes every derived table anew from the records and facts."""

from collections.abc import Iterable

from sqlalchemy import Connection, Table, delete, insert, select

from annotator.core.progress import Progress, silent
from annotator.store import local, records
from annotator.store.declaring.deriving import Derivation
from annotator.store.derived import (
    annotations,
    columns,
    definitions,
    lent_heads,
    names,
    new_records,
    papers,
    short_ids,
    unreadable,
)
from annotator.store.expressions import insert_from
from annotator.store.kinds import KINDS
from annotator.store.kinds.correction import CORRECTION
from annotator.store.tables import Sort, tables_of
from annotator.store.tables.derived import (
    VERSION,
    column_state,
    field_state,
    head,
    member,
    paper,
    round_state,
    source_column,
    source_records,
)
from annotator.store.tables.lasting import fact, record, replaces
from annotator.store.tables.scratch import moved, stale
from annotator.store.tables.text_indexes import create_text_index, is_text_index, paper_indexes

_BATCH = 1000
# With fewer and larger segments, indexing a large import takes a third less time.
_INDEX_SETTINGS = {"hashsize": 64 << 20, "automerge": 16, "crisismerge": 32}


def rebuild(connection: Connection, progress: Progress = silent) -> None:
    """Runs inside the caller's write transaction."""
    _recreate(connection, tables_of(Sort.DERIVED))
    for index in paper_indexes:
        connection.execute(insert(index), [{"whole": name, "rank": value} for name, value in _INDEX_SETTINGS.items()])
    facts = select(fact.c.kind, fact.c.subject, fact.c.key, fact.c.owner, fact.c.n, fact.c.value)
    connection.execute(insert_from(head, facts.where(fact.c.n.not_in(select(replaces.c.old)))))
    lent_heads.refresh(connection)
    unreadable.blank(connection, head)
    names.refresh_names(connection)
    names.refresh_sources(connection)
    definitions.refresh(connection)
    with_role = columns.refresh(connection)
    numbers = connection.scalars(select(record.c.n).order_by(record.c.n)).all()
    for start in range(0, len(numbers), _BATCH):
        progress("Rebuilding", start / len(numbers))
        new_records.add(connection, records.load(connection, numbers[start : start + _BATCH]))
    connection.execute(delete(stale))
    connection.execute(insert_from(moved, select(member.c.record)).prefix_with("OR IGNORE"))
    papers.refresh_links(connection)
    corrected = select(member.c.record).join(head, member.c.id == head.c.subject).where(CORRECTION.is_kind_of(head))
    papers.refresh_papers(connection, connection.scalars(corrected.union(columns.records_with(with_role))).all())
    short_ids.refresh_runs(connection, afresh=True)
    short_ids.refresh(connection)
    annotations.refresh_all(connection)
    local.renew(connection, "shape")
    local.put(connection, "derived", VERSION)


def rebuild_annotations(connection: Connection) -> None:
    """Leaves the papers and their texts as they are, which takes a small part of the time."""
    derivations = [kind.derived for kind in KINDS if isinstance(kind.derived, Derivation)]
    indexes = [index for own in derivations for index in own.text_indexes or ()]
    of_fields = field_state, column_state, source_column, source_records
    _recreate(connection, {round_state, *of_fields, *indexes, *(own.table for own in derivations)})
    unreadable.blank(connection, head)
    names.refresh_names(connection)
    definitions.refresh(connection)
    columns.refresh(connection)
    connection.execute(delete(stale))
    connection.execute(insert_from(stale, select(paper.c.n)))
    annotations.refresh_all(connection)
    local.put(connection, "derived", VERSION)


def _recreate(connection: Connection, tables: Iterable[Table]) -> None:
    for table in tables:
        table.drop(connection, checkfirst=True)
        if is_text_index(table):
            create_text_index(connection, table)
        else:
            table.create(connection)
