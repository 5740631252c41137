"""What a field is: its name, the type of its values, and where they come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from annotator.core.verdicts import Scale

# A date is its ISO 8601 text, a choice its label, and choices are a tuple of labels.
Value = str | int | float | bool | tuple[str, ...]


class ValueType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    SCALE = "scale"
    CHOICE = "choice"
    CHOICES = "choices"
    YES_NO = "yes-no"
    DATE = "date"
    LINK = "link"

    @property
    def has_options(self) -> bool:
        return self in (ValueType.CHOICE, ValueType.CHOICES)

    @property
    def is_numeric(self) -> bool:
        return self in (ValueType.NUMBER, ValueType.SCALE)


class Origin(StrEnum):
    IMPORTED = "imported"
    OWN = "own"
    FORM = "form"
    # What every paper has, such as its year. These are sorted, counted and shown in a table as fields are.
    BUILT_IN = "built-in"


class Role(StrEnum):
    """The part of a paper that an imported column can stand in for. The values are fields of a record."""

    TITLE = "title"
    LINK = "url"
    VENUE = "venue"


@dataclass(frozen=True, slots=True)
class Option:
    """One that is not `offered` was undone, or merged into another. It is kept so that its values can be read.

    A text that spells one of its `former` labels means it too.
    """

    label: str
    id: str = ""
    offered: bool = True
    former: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FieldDefinition:
    """One without an `id` has not been stored yet. A field that is `shown` appears on rows, ballots and agendas.

    A question belongs to the round with the id `round`. A text that `is_long` is Markdown of several paragraphs.
    An imported field has the spellings of its `columns`, and its lists may be divided `by_comma`.
    `title` tells it from a namesake, as in "Novelty (Round 1)", and `key` is the word for it in a query.
    Its `former` names still find it, in saved searches and in spreadsheets that are out.
    """

    name: str
    type: ValueType = ValueType.TEXT
    origin: Origin = Origin.OWN
    id: str = ""
    scale: Scale = field(default_factory=Scale)
    labels: Mapping[int, str] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    help: str = ""
    is_long: bool = False
    shown: bool = False
    round: str = ""
    section: str = ""
    required: bool = False
    confidential: bool = False
    columns: tuple[str, ...] = ()
    by_comma: bool = False
    hidden: bool = False
    role: Role | None = None
    title: str = ""
    key: str = ""
    former: tuple[str, ...] = ()

    @property
    def choices(self) -> list[str]:
        """The labels of the options that can be chosen."""
        return [option.label for option in self.options if option.offered]

    @property
    def is_editable(self) -> bool:
        return self.origin in (Origin.OWN, Origin.FORM)


class FieldOrder(NamedTuple):
    """An order by the field with this name or id: rising unless `reverse`, and with empty values last either way."""

    field: str
    reverse: bool = False


@dataclass(frozen=True, slots=True)
class TableLayout:
    """The ids of the fields that are a table's columns, and how it is sorted."""

    columns: tuple[str, ...]
    order: FieldOrder | None = None


def _built_in(key: str, name: str, type_: ValueType) -> FieldDefinition:
    return FieldDefinition(name, type_, Origin.BUILT_IN, id=f"paper.{key}", title=name, key=key)


HEADING = _built_in("title", "Title", ValueType.TEXT)
AUTHORS = _built_in("author", "Authors", ValueType.TEXT)
YEAR = _built_in("year", "Year", ValueType.NUMBER)
VENUE = _built_in("venue", "Venue", ValueType.TEXT)
TAGS = _built_in("tag", "Tags", ValueType.CHOICES)
YOUR_RATING = _built_in("rating", "Your rating", ValueType.NUMBER)
MEAN_RATING = _built_in("mean", "Mean rating", ValueType.NUMBER)
DECISION = _built_in("decision", "Decision", ValueType.CHOICE)
BUILT_IN = (HEADING, AUTHORS, YEAR, VENUE, TAGS, YOUR_RATING, MEAN_RATING, DECISION)
