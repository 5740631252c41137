"""The values from the store and the formats that the window and the commands are handed."""

from annotator.formats.writers.json_papers import paper_json
from annotator.store.facts import Changed
from annotator.store.kinds import Kind
from annotator.store.reads.events import Event
from annotator.store.reads.totals import Totals

__all__ = ["Changed", "Event", "Kind", "Totals", "paper_json"]
