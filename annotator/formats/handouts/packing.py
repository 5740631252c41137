"""Gzipped JSON as Base64, which outlives mail programs and spreadsheets. Its checksum tells whether it is whole."""

import base64
import gzip
import io
import re
import zlib
from typing import TypeVar

import msgspec

from annotator.formats.reading import UnreadableError

T = TypeVar("T")

# It rises only if this version would misread what a later one writes.
VERSION = 1
_LARGEST = 2**28
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")

# The rows of a bundle's facts and changes.
FactRow = tuple[str, str, str, str, str, str, str | None, list[str]]
ChangeRow = tuple[str, str, str, str]


class _Versioned(msgspec.Struct):
    version: int


def pack(content: msgspec.Struct) -> str:
    return base64.b64encode(gzip.compress(msgspec.json.encode(content), mtime=0)).decode()


def unpack(text: str, shape: type[T], damaged: str) -> T:
    """Line breaks and the marks of a quotation are passed over. `damaged` is the refusal of anything else."""
    try:
        packed = base64.b64decode(_NOT_BASE64.sub("", text) + "==")
        content = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(_LARGEST)
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            raise UnreadableError("comes from a later version of Annotator; update this one")
        return msgspec.json.decode(content, type=shape)
    except (ValueError, OSError, EOFError, RecursionError, zlib.error, msgspec.MsgspecError) as error:
        raise UnreadableError(damaged) from error
