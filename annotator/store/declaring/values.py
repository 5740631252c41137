"""The shapes that the values of facts can have, and their one spelling as JSON."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from annotator.core.errors import AnnotatorError

_LARGEST = 2**31 - 1

Whole = Annotated[int, msgspec.Meta(ge=-_LARGEST, le=_LARGEST)]
Number = Annotated[float, msgspec.Meta(gt=-_LARGEST - 1, lt=_LARGEST + 1)]
# We write true. A script that gave the first release a 1 in its place had that stored.
Mark = bool | int

_encoder = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _require_distinct_keys(pairs: list[tuple[str, object]]) -> None:
    """Of a repeated key, SQLite reads the first value and Python the last."""
    if len(dict(pairs)) < len(pairs):
        raise AnnotatorError("it names a part twice")


_pair_checker = json.JSONDecoder(object_pairs_hook=_require_distinct_keys)


@dataclass(frozen=True, eq=False)
class Shape:
    """A type that msgspec checks. `rule` is given a value of that type, and raises AnnotatorError to refuse it.

    An object may have more parts than its type names, since a later version may add some.
    """

    type: Any
    rule: Callable[[Any], object] | None = None


ANYTHING = Shape(Any)
MARK = Shape(Mark)
TEXT = Shape(str)
TEXTS = Shape(list[str])
WHOLE = Shape(Whole)


def encode(value: object) -> str | None:
    """A value in its one spelling, so that equal values are equal text. None deletes."""
    return None if value is None else _encoder.encode(value)


@lru_cache(maxsize=1024)
def misfit(shape: Shape, stored: str) -> str:
    """Says why a stored value does not have a shape. It is empty if the value has it."""
    try:
        value = msgspec.json.decode(stored)
        if isinstance(value, dict | list):
            _pair_checker.decode(stored)
        typed = msgspec.convert(value, shape.type)
        if shape.rule is not None:
            shape.rule(typed)
    except UnicodeError:
        return "it has bytes that are not characters"
    except msgspec.ValidationError as error:
        return str(error)
    except (msgspec.DecodeError, RecursionError):
        return "it is not a finite number or readable text"
    except AnnotatorError as error:
        return str(error).removesuffix(".")
    return "it is empty" if value is None else ""
