"""Reads what the project is used for."""

from sqlalchemy import Connection

from annotator.core.purposes import Purpose, fitting_purpose
from annotator.store import local
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import assignments, names, slots
from annotator.store.viewpoint import Viewpoint


def purpose_of(connection: Connection, view: Viewpoint) -> Purpose:
    return _chosen(connection, view) or _fitting(connection, view)


def _chosen(connection: Connection, view: Viewpoint) -> Purpose | None:
    """If two copies chose differently, the purpose that shows more is taken."""
    stored = slots.values(connection, view, PROJECT, "purpose")
    return next((purpose for purpose in reversed(Purpose) if purpose in stored), None)


def _fitting(connection: Connection, view: Viewpoint) -> Purpose:
    is_reviewers_copy = bool(local.get(connection, "for"))
    return fitting_purpose(
        list(view.rounds.values()),
        has_reviewers=is_reviewers_copy or any(names.properties(connection, REVIEWER, "assignable").values()),
        has_assignments=assignments.exist(connection),
    )
