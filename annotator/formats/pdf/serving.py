"""The child process that answers questions about PDFs. It keeps the last file open."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path

from pypdfium2 import PdfiumError

from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.formats.pdf.document import Document

_MOST_MEMORY = 4 * 2**30


class _Server:
    def __init__(self) -> None:
        self._document: Document | None = None
        self._opened: object = None

    def answer(self, path: Path, password: str, question: str, arguments: tuple[object, ...]) -> object:
        try:
            return getattr(self._open(path, password), question)(*arguments)
        except PdfError as error:
            return error.trouble
        except FileNotFoundError:
            return Trouble.MISSING
        except OSError:
            return Trouble.UNREADABLE
        except PdfiumError:
            return Trouble.DAMAGED

    def _open(self, path: Path, password: str) -> Document:
        status = path.stat()
        wanted = path, password, status.st_size, status.st_mtime_ns
        if self._document is None or self._document.is_spent or wanted != self._opened:
            if self._document is not None:
                self._document.close()
            self._document = None
            self._document, self._opened = Document(path, password), wanted
        return self._document


def serve() -> None:
    """Ends when the parent does. A request of None asks only whether the process has started."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the parent's to handle
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    server = _Server()
    # A windowed program on Windows has no sys.stdin, but it has the pipes.
    with suppress(EOFError, OSError), os.fdopen(0, "rb") as requests, os.fdopen(1, "wb") as answers:
        while True:
            request = pickle.load(requests)
            pickle.dump(request and server.answer(*request), answers)
            answers.flush()


if __name__ == "__main__":
    serve()
