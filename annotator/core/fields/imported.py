"""Reads the cells of an imported column as values. The cells themselves are never changed."""

import re
from functools import lru_cache

from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.fields.literals import read_number, read_period

# What is left of a list without items, or stands for a missing value.
JUNK = re.compile(r"""[\s;,|.\-–—_/\\:\[\]{}()"']*|nan|null|undefined|n/a|#n/a""", re.IGNORECASE)
_STRAY_SEPARATORS = "; |\t\r\n"
SEPARATOR = re.compile(r"[;|\n]")
_QUOTED_ITEM = re.compile(r"'([^']*)'|\"([^\"]*)\"")


def tidied(cell: str) -> str:
    """Empty for junk, such as ";;;;;;"."""
    return "" if JUNK.fullmatch(cell) else cell.strip(_STRAY_SEPARATORS)


def items(cell: str, *, by_comma: bool) -> list[str]:
    """The items of a list. Commas divide only a cell that has no other separator."""
    if is_printed_list(cell):
        parts = [single or double for single, double in _QUOTED_ITEM.findall(cell)]
    else:
        parts = SEPARATOR.split(cell)
        parts = cell.split(",") if by_comma and len(parts) == 1 else parts
    return list(filter(None, map(_item, parts)))


@lru_cache(maxsize=20_000)
def _item(part: str) -> str:
    return tidied(part.strip())


def is_printed_list(cell: str) -> bool:
    """As Python and pandas write one into a CSV file: ['a', 'b']."""
    return cell.startswith(("['", '["')) and cell.endswith("]")


def value_of(field: FieldDefinition, cell: str) -> Value | None:
    """None for junk, and for a cell that is not of the field's type."""
    if not (text := tidied(cell)):
        return None
    match field.type:
        case ValueType.NUMBER | ValueType.SCALE:
            return read_number(text)
        case ValueType.DATE:
            return read_period(text)
        case ValueType.YES_NO:
            return values.truth(text)
        case ValueType.CHOICES:
            return tuple(dict.fromkeys(items(text, by_comma=field.by_comma))) or None
        case _:
            return text
