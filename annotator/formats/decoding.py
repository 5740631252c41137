"""Bytes to text: a byte order mark, else strict UTF-8, else Windows-1252."""

import codecs
import io
import re
from collections.abc import Iterator

from annotator.formats.reading import UnreadableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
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
_CHUNK = 2**20
_OPENING = 200_000


def _same_code_point(error: UnicodeError) -> tuple[str, int]:
    """Windows-1252 leaves five bytes undefined; like Windows itself, read them as the same code points."""
    assert isinstance(error, UnicodeDecodeError)
    return chr(error.object[error.start]), error.start + 1


codecs.register_error("same-code-point", _same_code_point)


class Text:
    """A file's text. It is decoded line by line: one emoji would make a whole string four times its size."""

    def __init__(self, data: bytes) -> None:
        for signature, kind in _SIGNATURES:
            if data.startswith(signature):
                raise UnreadableError(f"is {kind}, not text; save the abstracts as plain text or CSV")
        self._data = data
        self._buffer = io.BytesIO(data)
        self.encoding = _encoding(data)
        opening = self._open().read(_OPENING)
        if len(_CONTROL.findall(opening)) > len(opening) // 50:
            raise UnreadableError("is a binary file, not text; choose a plain text, CSV or TSV file")
        self.opening = _cleaned(opening)
        if not any(line.strip() for line in self.lines()):
            raise UnreadableError("is empty; choose a file that has abstracts in it")

    def lines(self) -> Iterator[str]:
        """From the start, each with `\\n` at its end."""
        return map(_cleaned, self._open())

    @property
    def share_read(self) -> float:
        """How far the latest `lines` has come."""
        return 1.0 if self._buffer.closed else self._buffer.tell() / len(self._data)

    def _open(self) -> io.TextIOWrapper:
        self._buffer = io.BytesIO(self._data)
        return io.TextIOWrapper(self._buffer, self.encoding, "same-code-point")


def _cleaned(text: str) -> str:
    return text.replace("\0", "").replace("\ufeff", "")


def _encoding(data: bytes) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    decoder = codecs.getincrementaldecoder(marked or "utf-8")()
    try:
        for start in range(0, len(data), _CHUNK):
            decoder.decode(data[start : start + _CHUNK], final=start + _CHUNK >= len(data))
    except UnicodeDecodeError as error:
        if marked:
            raise UnreadableError(f"is not valid {marked.upper()} all through; save it again as UTF-8") from error
        return "cp1252"
    return marked or "utf-8"
