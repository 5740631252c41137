"""Reads which papers were grouped into studies."""

from sqlalchemy import Connection

from annotator.core.studies import Grouping
from annotator.store.kinds import study


def grouping(connection: Connection) -> Grouping:
    return Grouping((paper, id_) for paper, id_ in connection.execute(study.ties()).all())
