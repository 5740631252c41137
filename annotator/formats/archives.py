"""Zip files: archives of exports, and the documents that are zip files inside."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from annotator.formats import limits
from annotator.formats.reading import UnreadableError

SIGNATURE = b"PK\x03\x04"
DAMAGED = "is a damaged or incomplete zip archive; download it again, or unpack it first"
# What Office's and OpenDocument's files have at their top.
_DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype", "content.xml", "xl/workbook.xml"})
_ENCRYPTED = 0x1


def is_of_files(archive: zipfile.ZipFile) -> bool:
    """Whether it holds files that somebody put there, and is no document."""
    return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def require_fitting(archive: zipfile.ZipFile) -> None:
    """The declared sizes can be trusted, because zipfile gives no more of a part than it declares."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.LARGEST_FILE:
        raise UnreadableError(limits.FILE_TOO_LARGE.format(" once unpacked"))
    if len(parts) > limits.MOST_FILES:
        raise UnreadableError(f"holds more than the limit of {limits.MOST_FILES:,} files; unpack it first")


def member(archive: zipfile.ZipFile, number: int) -> bytes:
    """Nothing is written to disk, so a member's name cannot point anywhere."""
    part = archive.infolist()[number]
    if part.flag_bits & _ENCRYPTED:
        raise UnreadableError("is protected by a password; unpack the archive first")
    with archive.open(part) as stream:
        return stream.read(part.file_size + 1)


@contextmanager
def refusing_damage(message: str) -> Iterator[None]:
    """The libraries that open such files fail in many ways."""
    try:
        yield
    except (UnreadableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise UnreadableError(message) from error
