"""Makes somebody a co-chair, and ends that. Neither is a step to undo, since it goes with a login on the server.

The chairs are the values that stand side by side in one slot, which every version reads so.
"""

from annotator.project.context import Context
from annotator.project.references import checked_name
from annotator.store.connections import Connection
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, rounds
from annotator.store.viewpoint import Named


def person_called(connection: Connection, name: str) -> Named:
    """A co-chair need not be among the reviewers yet."""
    name = checked_name(REVIEWER, name)
    return names.by_name(connection, REVIEWER, name) or names.unused(connection, REVIEWER, name)


def appoint(context: Context, person: Named) -> None:
    with context.gesture() as gesture:
        if gesture.view.chairs.isdisjoint(person.ids):
            if not person.listed:
                gesture.set(REVIEWER, person.id, "name", person.name)
            gesture.replace(PROJECT, "", "chair", "", person.id, seen=[])
            gesture.record(f"Made {person.name} a co-chair")


def remove(context: Context, person: Named) -> None:
    """The last chair stays one."""
    with context.gesture() as gesture:
        if gesture.view.chairs.difference(person.ids) and (
            theirs := rounds.appointments(gesture.connection, person.ids)
        ):
            gesture.replace(PROJECT, "", "chair", "", None, seen=theirs)
            gesture.record(f"{person.name} is no longer a co-chair")
