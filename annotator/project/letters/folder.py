"""Brings a folder of drafts up to date, so that none which is out of date can be sent by mistake.

A hidden list in the folder says what was written there. Only a file that is still as it was written is ever deleted.
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import msgspec

from annotator.core.errors import StorageError
from annotator.core.wording import first_few
from annotator.store.files import replacing

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class File:
    """It is `about` a paper or a person, and `says` something of them that the next writing can compare."""

    name: str
    data: bytes
    about: str = ""
    says: str = ""


class Listed(msgspec.Struct, frozen=True):
    digest: str
    about: str = ""
    says: str = ""


@dataclass(frozen=True, slots=True)
class Update:
    """`before` is what the folder's last list had. The other three are names of files."""

    before: Sequence[Listed]
    kept: Sequence[str]
    set_aside: Sequence[str]
    strangers: Sequence[str]

    @property
    def warnings(self) -> list[str]:
        said = {
            "Kept as you edited them, since what they are made from is unchanged": self.kept,
            "Set aside as .outdated, since they were edited or not written here": self.set_aside,
            "The folder has other drafts too, which may be out of date": self.strangers,
        }
        return [f"{text}: {first_few(files, _MOST_NAMED)}." for text, files in said.items() if files]


def update_folder(folder: Path, owner: str, files: Iterable[File]) -> Update:
    """Afterwards the folder has these files, and no other that was written for the same `owner`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _update(folder, folder / f".annotator-{owner}.json", list(files))
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else (error.strerror or str(error)).lower()
        raise StorageError(f"{error.filename or folder} cannot be written ({cause}); choose another folder.") from error


def _update(folder: Path, list_path: Path, files: Sequence[File]) -> Update:
    """What is out of date goes first, so that a failure halfway leaves letters missing, and none wrong."""
    before, now = _read_list(list_path), {own.name: Listed(_digest(own.data), own.about, own.says) for own in files}
    kept, set_aside, strangers, in_place = [], [], [], set()
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        old, new = before.get(path.name), now.get(path.name)
        if old is None and new is None:
            strangers += [path.name] if path.suffix.lower() == ".eml" else []
        elif (digest := _digest(path.read_bytes())) == (new and new.digest):
            in_place.add(path.name)
        elif old and digest == old.digest:
            path.unlink()
        elif old == new:
            kept.append(path.name)
        else:
            names = chain([f"{path.name}.outdated"], (f"{path.name}.{number}.outdated" for number in count(2)))
            path.rename(next(folder / name for name in names if not (folder / name).exists()))
            set_aside.append(path.name)
    _write(list_path, msgspec.json.encode(now))
    for file in files:
        if file.name not in in_place and file.name not in kept:
            _write(folder / file.name, file.data)
    return Update(list(before.values()), kept, set_aside, strangers)


def _read_list(path: Path) -> dict[str, Listed]:
    """Without a readable list, every file counts as somebody else's."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Listed])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def _write(path: Path, data: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
