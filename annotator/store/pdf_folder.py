"""Keeps PDFs in a folder, each under its digest. A file there is whole or absent, and is never changed."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from annotator.core.errors import StorageError
from annotator.core.pdfs.attachments import file_in, is_digest
from annotator.store.files import replacing


class _OtherBytesError(Exception):
    """Keeps a copy from taking its name."""


def digest_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def digests_in(folder: Path) -> set[str]:
    """A folder that is missing or cannot be reached has none."""
    with suppress(OSError):
        return {path.stem for path in folder.iterdir() if path.suffix == ".pdf" and is_digest(path.stem)}
    return set()


def keep(folder: Path, digest: str, original: Path) -> bool:
    """Copies a file in, unless it is there. Says False if its bytes are others, as when it is still arriving."""
    if file_in(folder, digest).is_file():
        return True
    try:
        with adding(folder, digest) as temporary:
            shutil.copyfile(original, temporary)
            if digest_of(temporary) != digest:
                raise _OtherBytesError
    except _OtherBytesError:
        return False
    return True


def copy_lacking(source: Path, folder: Path, digests: Iterable[str]) -> int:
    """Gives a folder those of these PDFs that it lacks and that another folder has, and counts them."""
    lacking = digests_in(source).intersection(digests) - digests_in(folder)
    return sum(keep(folder, digest, file_in(source, digest)) for digest in lacking)


@contextmanager
def adding(folder: Path, digest: str) -> Iterator[Path]:
    """Gives an empty file to fill, which takes its place in the folder if the block ends well."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise StorageError(f"{folder} cannot be created ({cause}); move the project to where you can write.") from error
    with replacing(file_in(folder, digest)) as temporary:
        yield temporary
