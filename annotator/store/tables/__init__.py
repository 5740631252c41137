"""The one `MetaData` in which every table is declared. A kind of fact adds its own derived table from its file."""

from enum import Enum, auto

from sqlalchemy import MetaData, Table

metadata = MetaData()


class Sort(Enum):
    LASTING = auto()  # created by a migration
    DERIVED = auto()  # rebuilt from the lasting tables
    SCRATCH = auto()  # temporary, and private to one connection


def tables_of(sort: Sort) -> list[Table]:
    return [table for table in metadata.tables.values() if table.info["sort"] is sort]
