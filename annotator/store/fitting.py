"""Fields as the derived tables keep them, and the SQL function that reads a stored value as its field is now."""

from functools import lru_cache

import msgspec

from annotator.core.fields.definitions import FieldDefinition
from annotator.core.fields.stored import as_it_reads_now
from annotator.store.declaring.values import encode


def definition_to_json(field: FieldDefinition) -> str:
    return msgspec.json.encode(field).decode()


@lru_cache(maxsize=1024)
def definition_from_json(stored: str) -> FieldDefinition:
    return msgspec.json.decode(stored, type=FieldDefinition)


def meaning_of(field: FieldDefinition) -> str:
    """What `fitted` needs to know of a field. Its values are derived again when this changes."""
    meaning = FieldDefinition("", field.type, scale=field.scale, labels=field.labels, options=field.options)
    return definition_to_json(meaning)


@lru_cache(maxsize=256)
def fitted(meaning: str, stored: str) -> str | None:
    """The value as JSON, or None if it no longer fits."""
    return encode(as_it_reads_now(definition_from_json(meaning), msgspec.json.decode(stored)))
