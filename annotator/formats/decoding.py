"""Bytes to text, in the encoding that the user names or that chardet finds."""

import codecs
import io
import re
from collections.abc import Iterator

from annotator.formats.reading import UnreadableError

# Left to choose among all that it knows, chardet takes short Western files for something else.
_ENCODINGS = {
    **dict.fromkeys(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"], ""),
    "cp1252": "Western (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "gb18030": "Chinese (GB 18030)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
_SIGNATURES = (
    (b"%PDF-", "a PDF document"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"SQLite format 3\0", "a database or a project"),
    (b"{\\rtf", "a rich text document"),
)
_HALF_PAIR = re.compile("[\ud800-\udfff]")
# What is copied from a chat may come as one block of code, after a line that announces it.
_FENCED = re.compile(r"\s*+(?:[^\n\"]{1,200}:\s*\n)?```\w{0,12}\n")
_CHUNK = 2**20
_OPENING = 200_000
# chardet copies the bytes that it examines, and a file may take most of the memory.
_MOST_EXAMINED = 200_000_000


class Text:
    """A file's text, decoded piece by piece: one emoji would make a whole string four times its size.

    `holding` says what the file should have in it, for the message that refuses it.
    """

    def __init__(self, data: bytes, encoding: str | None = None, holding: str = "abstracts") -> None:
        for signature, kind in _SIGNATURES:
            if data.startswith(signature):
                raise UnreadableError(f"is {kind}, not text; save the {holding} as plain text or CSV")
        self.encoding = _checked(data, encoding) if encoding else _detected(data, holding)
        # Where it was detected and is none of Unicode's, it may be wrong.
        self.legacy_encoding = "" if encoding else _ENCODINGS[self.encoding]
        self._data, self._codec, self._buffer = data, _codec(self.encoding), io.BytesIO(data)
        if fence := _FENCED.match(self._opening()):
            self._data, self._codec = _unfenced("".join(self.chunks()), fence.end()).encode(), "utf-8"
        self.opening = self._opening()
        if not any(chunk.strip() for chunk in self.chunks()):
            raise UnreadableError(f"is empty; choose a file that has {holding} in it")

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

    def _opening(self) -> str:
        return _cleaned(self._open().read(_OPENING))

    def _open(self) -> io.TextIOWrapper:
        self._buffer = io.BytesIO(self._data)
        return io.TextIOWrapper(self._buffer, self._codec, "replace")  # a file may be cut off inside its last letter


def storable(text: str) -> str:
    """Without what an escape can spell but SQLite cannot keep."""
    return (text if text.isascii() else _HALF_PAIR.sub("\ufffd", text)).replace("\0", "")


def _cleaned(text: str) -> str:
    return text.replace("\0", "").replace("\ufeff", "").replace("\x1a", "")


def _unfenced(text: str, start: int) -> str:
    """What lies between the first fence and the last, on the same lines."""
    end = text.rfind("\n```", start - 1)
    return "\n" * text.count("\n", 0, start) + text[start : end + 1 if end >= 0 else None]


def _codec(encoding: str) -> str:
    """Windows itself reads the five bytes that Python's cp1252 refuses, and so does ftfy's."""
    if encoding != "cp1252":
        return encoding
    import ftfy.bad_codecs  # noqa: F401

    return "sloppy-windows-1252"


def _detected(data: bytes, holding: str) -> str:
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=_MOST_EXAMINED, include_encodings=_ENCODINGS, compat_names=False
    )
    # A short list of names with one "é" is exactly as likely to be Cyrillic.
    found = max(guesses, key=lambda guess: (guess["confidence"], guess["encoding"] == "cp1252"))["encoding"]
    if found is None:
        raise UnreadableError(f"is a binary file, not text; choose a file of {holding}")
    # Plain ASCII is as much one of these encodings as another, so there is nothing to warn of.
    return "utf-8" if _ENCODINGS[found] and data.isascii() else found.removesuffix("-sig")


def _checked(data: bytes, encoding: str) -> str:
    """The one name of an encoding that the user gave, if files are saved in it and this one is."""
    try:
        name = codecs.lookup(encoding).name.removesuffix("-sig")
        if "escape" in name or name in ("utf-7", "idna", "punycode"):
            raise LookupError(name)
        io.TextIOWrapper(io.BytesIO(data), _codec(name)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(
            f"is not valid {name.upper()} on line {line:,}; choose another encoding, or correct that line"
        ) from error
    except UnicodeError as error:
        raise UnreadableError(f"is not valid {name.upper()}; choose another encoding") from error
    except (LookupError, ValueError) as error:
        raise UnreadableError(
            f"cannot be read as “{encoding}”, which is no known encoding; try utf-8 or cp1252"
        ) from error
    return name
