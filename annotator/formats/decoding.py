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
    (b"\xfd7zXZ", "an xz archive"),
    (b"SQLite format 3\0", "a database or a project"),
    (b"{\\rtf", "a rich text document"),
)
_DECLARED = re.compile(rb"""<\?xml [^>]{0,80}encoding=["']([\w-]{1,30})""")
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_HALF_PAIR = re.compile("[\ud800-\udfff]")
# What is copied from a chat or a web page may come as a block of code.
_FENCE = re.compile(r"^```\w{0,12}$", re.MULTILINE)
_CHUNK = 2**20
_OPENING = 200_000


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Reads a stray byte as Windows would, also the five that Windows-1252 leaves undefined."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("as-windows-1252", _as_windows_1252)


class Text:
    """A file's text, decoded piece by piece: one emoji would make a whole string four times its size."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        for signature, kind in _SIGNATURES:
            if data.startswith(signature):
                raise UnreadableError(f"is {kind}, not text; save the abstracts as plain text or CSV")
        self._data = data
        self._buffer = io.BytesIO(data)
        self.encoding, self.doubt = (_checked(data, encoding), "") if encoding else _recognised(data)
        opening = self._open().read(_OPENING)
        if len(_CONTROL.findall(opening)) > len(opening) // 50:
            raise UnreadableError("is a binary file, not text; choose a file of abstracts or references")
        self.opening = _cleaned(opening)
        if not any(chunk.strip() for chunk in self.chunks()):
            raise UnreadableError("is empty; choose a file that has abstracts in it")

    def lines(self) -> Iterator[str]:
        """From the start, each with `\\n` at its end."""
        return map(_cleaned, self._open())

    def chunks(self) -> Iterator[str]:
        """From the start, many whole lines at a time. None but the last ends with a blank line."""
        stream = self._open()
        while chunk := stream.read(_CHUNK):
            parts = [chunk, stream.readline()]
            while parts[-1].isspace():
                parts.append(stream.readline())
            yield _cleaned("".join(parts))

    def pieces(self, boundary: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        """The text cut before each match, with the line that each piece starts on."""
        line = 1
        parts: list[str] = []
        for chunk in self.chunks():
            at = 0
            for found in boundary.finditer(chunk):
                piece = "".join([*parts, chunk[at : found.start()]])
                yield line, piece
                line, parts, at = line + piece.count("\n"), [], found.start()
            parts.append(chunk[at:])
        yield line, "".join(parts)

    @property
    def share_read(self) -> float:
        """How far the latest run through the text has come."""
        return 1.0 if self._buffer.closed else self._buffer.tell() / len(self._data)

    def _open(self) -> io.TextIOWrapper:
        self._buffer = io.BytesIO(self._data)
        return io.TextIOWrapper(self._buffer, self.encoding, "as-windows-1252")


def storable(text: str) -> str:
    """Without what an escape can spell but SQLite cannot keep."""
    return (text if text.isascii() else _HALF_PAIR.sub("\ufffd", text)).replace("\0", "")


def _cleaned(text: str) -> str:
    text = text.replace("\0", "").replace("\ufeff", "").replace("\x1a", "")
    return _FENCE.sub("", text) if "```" in text else text


def _is_valid(data: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(data), _CHUNK):
            decoder.decode(data[start : start + _CHUNK], final=start + _CHUNK >= len(data))
    except UnicodeError:
        return False
    return True


def _known(encoding: str) -> str | None:
    """The encoding's one name, if it is one that files are saved in."""
    try:
        name = codecs.lookup(encoding).name
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        return None
    return None if "escape" in name or name in ("utf-7", "idna", "punycode") else name.removesuffix("-sig")


def _checked(data: bytes, encoding: str) -> str:
    if (name := _known(encoding)) is None:
        raise UnreadableError(f"cannot be read as “{encoding}”, which is no known encoding; try utf-8 or cp1252")
    if name != "cp1252" and not _is_valid(data, name):
        raise UnreadableError(f"is not valid {name.upper()} all through; choose another encoding, or save it as UTF-8")
    return name


def _recognised(data: bytes) -> tuple[str, str]:
    """The encoding, and what is doubtful about it."""
    opening = data[:_OPENING]
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if marked and marked != "utf-8":
        return _checked(data, marked), ""
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if opening[high::2].count(0) > len(opening) // 8 + 4 * opening[low::2].count(0) and _is_valid(data, encoding):
            return encoding, ""
    if _is_valid(data, "utf-8"):
        return "utf-8", ""
    if (declared := _DECLARED.match(data)) and (name := _known(declared[1].decode())) and _is_valid(data, name):
        return name, ""
    trial = opening.decode("utf-8", "replace")
    if marked or len(trial) - len(trial.encode("ascii", "ignore")) > 2 * trial.count("\ufffd"):
        return "utf-8", "it is UTF-8 except for some bytes, which were read as Windows-1252"
    return (
        "cp1252",
        "it is not UTF-8 and was read as Western (Windows-1252); if letters look wrong, choose its encoding",
    )
