"""Reads what matching and attaching need to know of PDFs: their digests, and their first pages."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from annotator.core.errors import AnnotatorError
from annotator.core.pdfs.front_page import FrontPage
from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.core.progress import Progress
from annotator.formats.pdf.process import PdfProcess
from annotator.project.library.inputs import Input, gathered
from annotator.store import pdf_folder

_PROCESSES = 2
# Starting a second process takes as long as reading this many files.
_FEW = 6
_LOCKED = Trouble.ENCRYPTED, Trouble.PROTECTED
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Examined:
    """`name` is that of the file, after the folders within what was given. One from an archive `is_temporary`."""

    name: str
    path: Path
    is_temporary: bool = False
    digest: str = ""
    size: int = 0
    pages: int = 0
    front: FrontPage = field(default_factory=FrontPage)
    trouble: Trouble | None = None

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name[-_LONGEST_NAME:]

    @property
    def is_scan(self) -> bool:
        return self.trouble is None and not self.front.has_text

    @property
    def can_be_attached(self) -> bool:
        """An encrypted file can, since its reader may know the password."""
        return self.trouble is None or self.trouble in _LOCKED

    @property
    def complaint(self) -> str:
        """The `obstacle`, after the file's name."""
        return f"{self.name} {self.obstacle.removeprefix('it ')}"

    @property
    def obstacle(self) -> str:
        """Why it cannot be matched by its text, if that is so."""
        if self.trouble:
            return f"it {self.trouble.value}"
        return "it has no text, and is probably a scan" if self.is_scan else ""


def pdfs_among(paths: Iterable[str | Path]) -> list[Input]:
    """The PDFs in folders and zip archives, and any other file that is named, whatever it turns out to be."""
    found = []
    for path in paths:
        inputs = [item for item in gathered([path], holding="PDFs") if item.is_pdf or not item.optional]
        if not inputs:
            raise AnnotatorError(f"{path} has no PDFs in it; choose another.")
        found += inputs
    return found


@contextmanager
def examined(inputs: Sequence[Input], progress: Progress) -> Iterator[list[Examined]]:
    """Those that were in an archive can be read for as long as the block runs."""
    with TemporaryDirectory(prefix="annotator-") as folder:
        files = [_as_file(item, Path(folder, f"{at}.pdf")) for at, item in enumerate(inputs)]
        yield _examine_all(files, progress)


def _as_file(item: Input, temporary: Path) -> Examined:
    if isinstance(item.content, Path) and item.member is None:
        return Examined(item.name, item.content.absolute())
    try:
        temporary.write_bytes(item.load())
    except AnnotatorError:
        return Examined(item.name, temporary, trouble=Trouble.DAMAGED)
    return Examined(item.name, temporary, is_temporary=True)


def _examine_all(files: Sequence[Examined], progress: Progress) -> list[Examined]:
    idle, done = SimpleQueue[PdfProcess](), list[Examined]()

    def examine(file: Examined) -> Examined:
        process = idle.get()
        try:
            return _examine(process, file)
        finally:
            idle.put(process)

    with ExitStack() as stack:
        processes = _PROCESSES if len(files) > _FEW else 1
        for _ in range(processes):
            idle.put(stack.enter_context(PdfProcess()))
        threads = ThreadPoolExecutor(processes, "examining")
        stack.callback(threads.shutdown, cancel_futures=True)
        for file in threads.map(examine, files):
            progress(f"Reading {file.file_name}", len(done) / len(files))
            done.append(file)
    return done


def _examine(process: PdfProcess, file: Examined) -> Examined:
    if file.trouble:
        return file
    try:
        pages, front = process.ask(file.path, "", "front_page")
        file = replace(file, pages=pages, front=front)
    except PdfError as error:
        file = replace(file, trouble=error.trouble)
    try:
        if file.can_be_attached:
            return replace(file, digest=pdf_folder.digest_of(file.path), size=file.path.stat().st_size)
    except OSError:
        return replace(file, trouble=Trouble.UNREADABLE)
    return file
