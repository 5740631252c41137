"""A record reduced to what is compared. Each part is worked out when it is first needed."""

from functools import cached_property

from annotator.core.duplicates.abstracts import abstract_words
from annotator.core.duplicates.authors import Authors
from annotator.core.duplicates.places import Place, identifiers
from annotator.core.duplicates.titles import Title
from annotator.core.records import Record


class Profile:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.title = Title.of(record.title)
        self.identifiers = identifiers(record)

    @cached_property
    def abstract(self) -> list[bytes]:
        return abstract_words(self.record.abstract)

    @cached_property
    def authors(self) -> Authors:
        return Authors.of(self.record.authors[:50])

    @cached_property
    def place(self) -> Place:
        return Place.of(self.record)
