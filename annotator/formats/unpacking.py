"""Takes a file out of gzip."""

import gzip
import io
import zlib

from annotator.formats import limits
from annotator.formats.reading import UnreadableError

_SIGNATURE = b"\x1f\x8b"
_STEP = 2**22
_BEST_RATIO = 1032  # deflate cannot pack tighter


def unpacked(data: bytes) -> bytes:
    """The data itself if it is not compressed. Browsers sometimes compress a download a second time."""
    for _ in range(2):
        if data.startswith(_SIGNATURE):
            try:
                _refuse_if_too_large(data)
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read()
            except (OSError, EOFError, zlib.error) as error:
                raise UnreadableError("is a damaged or incomplete gzip file; download it again") from error
    return data


def _refuse_if_too_large(data: bytes) -> None:
    """Measures without keeping anything, because the size that a file declares may be false."""
    if len(data) * _BEST_RATIO <= limits.LARGEST_FILE:
        return
    stream, size = gzip.GzipFile(fileobj=io.BytesIO(data)), 0
    while step := len(stream.read(_STEP)):
        size += step
        if size > limits.LARGEST_FILE:
            raise UnreadableError(limits.FILE_TOO_LARGE.format(" once unpacked"))
