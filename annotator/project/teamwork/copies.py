"""Builds a fresh project file from bundles."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from annotator.store import local, migration
from annotator.store.database import connect
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.merging import Merge
from annotator.store.files import replacing
from annotator.store.sql import Sql


def build(
    path: Path,
    bundles: list[Bundle],
    notes: dict[str, object],
    *,
    overwrite: bool,
    finish: Callable[[Sql], None] | None = None,
) -> None:
    """Nothing but the bundles is ever written to it, so its bytes hold nothing else. `notes` are local to it."""
    with (
        replacing(path, overwrite=overwrite) as temporary,
        closing(connect(temporary, "mode=rw")) as sql,
        sql.transaction(write=True),
    ):
        migration.initialise(sql)
        for key, value in {"project": bundles[0].project, "for": bundles[0].reviewer, **notes}.items():
            if value:
                local.put(sql, key, value)
        merge = Merge(sql)
        for bundle in bundles:
            merge.add(bundle)
        merge.finish("", "Made this copy")
        if finish:
            finish(sql)
