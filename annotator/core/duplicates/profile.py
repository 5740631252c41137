"""A record reduced to what is compared."""

from dataclasses import dataclass

from annotator.core.markup import plain
from annotator.core.records import Record
from annotator.core.words import words


@dataclass(frozen=True, slots=True)
class Profile:
    """Words without case, accents, punctuation or markup."""

    title: list[str]
    abstract: list[str]
    names: frozenset[str]
    year: int | None
    doi: str
    pages: str

    @classmethod
    def of(cls, record: Record) -> "Profile":
        return cls(
            title=words(plain(record.title)),
            abstract=words(plain(record.abstract)),
            names=frozenset(word for word in words(plain(" ".join(record.authors))) if len(word) > 1),
            year=record.year,
            doi=record.doi.lower(),
            pages=next(iter(words(record.pages)), ""),
        )
