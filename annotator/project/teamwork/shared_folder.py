"""Reads and writes the bundles in a folder that some other program keeps in step. They are never changed."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from annotator.core.errors import AnnotatorError, StorageError
from annotator.store.edition import require_readable
from annotator.store.exchange.bundle import Bundle, may_be_bundle, unpack
from annotator.store.files import replacing


class SeenFile(NamedTuple):
    """A whole bundle. One whose size and time are as they were is not read again."""

    size: int
    time: int
    digest: str


class SharedFolder:
    """The folder as it is now.

    `files` has every whole bundle by name, and `bundles` those that were not `seen` before. `arriving` names the
    files that are cut short or damaged.
    """

    def __init__(self, path: Path, seen: Mapping[str, SeenFile]) -> None:
        self.path = path
        self.files: dict[str, SeenFile] = {}
        self.bundles: dict[str, Bundle] = {}
        self.arriving: list[str] = []
        self._known_digests = digests_of(seen)
        for file, size, time in self._candidates():
            earlier = seen.get(file.name)
            if earlier and (earlier.size, earlier.time) == (size, time):
                self.files[file.name] = earlier
                continue
            try:
                if digest := self._read(file):
                    self.files[file.name] = SeenFile(size, time, digest)
            except (OSError, AnnotatorError):
                self.arriving.append(file.name)

    def bundles_of(self, project: str) -> dict[str, Bundle]:
        """Raises if one of them needs a later version."""
        bundles = {name: bundle for name, bundle in self.bundles.items() if bundle.project == project}
        for name, bundle in bundles.items():
            require_readable(bundle.oldest_reader, f"{name} in the shared folder")
        return bundles

    def publish(self, bundle: Bundle) -> None:
        data = bundle.pack()
        digest = _digest(data)
        file = self.path / f"{digest}.bundle"
        with replacing(file) as temporary:
            temporary.write_bytes(data)
        self.files[file.name] = SeenFile(len(data), 0, digest)

    def _read(self, file: Path) -> str | None:
        """Returns a bundle's digest, or None for any other file."""
        with file.open("rb") as stream:
            start = stream.read(32)
            if not may_be_bundle(start):
                return None
            data = start + stream.read()
        digest = _digest(data)
        if digest not in self._known_digests:
            self.bundles[file.name] = unpack(data)
            self._known_digests.add(digest)
        return digest

    def _candidates(self) -> Iterator[tuple[Path, int, int]]:
        """Yields each file that may be a bundle, with its size and time."""
        try:
            files = sorted(self.path.iterdir())
        except OSError as error:
            raise StorageError(
                f"The folder {self.path} cannot be reached; your work is kept, and goes out when it is back."
            ) from error
        for file in files:
            with suppress(OSError):
                # A project is never opened with plain I/O.
                if not file.name.startswith(".") and ".annot" not in file.name and file.is_file():
                    status = file.stat()
                    yield file, status.st_size, status.st_mtime_ns


def digests_of(files: Mapping[str, SeenFile]) -> set[str]:
    return {file.digest for file in files.values()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
