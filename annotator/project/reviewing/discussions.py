"""Each paper's thread, its lead reviewer and its summary."""

from annotator.core.changes import Changed
from annotator.project.context import Subject


class Discussions(Subject):
    def start(self) -> Changed:
        raise NotImplementedError

    def end(self) -> Changed:
        raise NotImplementedError
