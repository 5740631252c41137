"""Bytes to text: a byte order mark, else strict UTF-8, else Windows-1252."""

import codecs
import re

from annotator.formats.reading import UnreadableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SIGNATURES = (
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive, a workbook or a Word document"),
    (b"\xd0\xcf\x11\xe0", "an old Office document"),
    (b"\x1f\x8b", "a compressed file"),
    (b"\xfd7zXZ", "a compressed file"),
    (b"SQLite format 3\0", "a database or a project"),
    (b"{\\rtf", "a rich text document"),
)
_CONTROL = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
# Windows-1252 leaves five bytes undefined; like Windows itself, read them as the same code points.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def decode(data: bytes) -> tuple[str, str]:
    """The text, with `\\n` line ends, and the name of its encoding."""
    for signature, kind in _SIGNATURES:
        if data.startswith(signature):
            raise UnreadableError(f"is {kind}, not text; save the abstracts as plain text or CSV")
    text, encoding = _decode(data)
    opening = text[:8192]
    if len(_CONTROL.findall(opening)) > len(opening) // 50:
        raise UnreadableError("is a binary file, not text; choose a plain text, CSV or TSV file")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").replace("\ufeff", "")
    if not text or text.isspace():
        raise UnreadableError("is empty; choose a file that has abstracts in it")
    return text, encoding


def _decode(data: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return data.decode(encoding), encoding
            except UnicodeDecodeError as error:
                raise UnreadableError(f"is damaged at byte {error.start:,}; save it again as UTF-8") from error
    try:
        return data.decode("utf-8"), "utf-8"
    except UnicodeDecodeError:
        return codecs.charmap_decode(data, "strict", _WINDOWS_1252)[0], "cp1252"
