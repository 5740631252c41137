"""Tells pages, replies and reviewers' workbooks from other files, quickly and without reading them."""

import io
import re
import zipfile
from contextlib import suppress

from annotator.formats import archives
from annotator.formats.reading import UnreadableError

REPLY_START = re.compile(r"\[Annotator[\s>]+reply[\s>]+begins\]")
# The hidden sheet of a workbook, which holds what is needed to read it.
ORIGIN_SHEET = "For Annotator"
_PAGE = b'<meta name="generator" content="Annotator page">'
_LARGEST_PART = 2**26


def is_page(data: bytes) -> bool:
    return _PAGE in data[:1000]


def is_workbook(data: bytes) -> bool:
    """As XLSX or ODS."""
    return any(f'name="{ORIGIN_SHEET}"'.encode() in part for part in parts_of(data, "xl/workbook.xml", "content.xml"))


def has_reply(data: bytes) -> bool:
    """Without its zero bytes, a text in UTF-16 shows the mark as any other does."""
    return REPLY_START.search(data.replace(b"\0", b"").decode("latin-1")) is not None


def parts_of(data: bytes, *names: str) -> list[bytes]:
    """Those of these files that are in the archive, if it is one that can be read."""
    if data.startswith(archives.SIGNATURE):
        with suppress(UnreadableError), archives.refusing_damage(archives.DAMAGED):
            archive = zipfile.ZipFile(io.BytesIO(data))
            return [archive.open(name).read(_LARGEST_PART) for name in names if name in archive.namelist()]
    return []
