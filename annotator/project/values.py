"""The values from the store that the window and the commands are handed."""

from annotator.store.facts import Changed
from annotator.store.kinds import Kind
from annotator.store.reads.events import Event
from annotator.store.reads.totals import Totals

__all__ = ["Changed", "Event", "Kind", "Totals"]
