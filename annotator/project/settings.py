"""What this user's computer remembers across projects."""

import json
import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

import platformdirs

from annotator.core.errors import StorageError
from annotator.store.files import replacing

_RECENT = 8


def _folder(standard: Path) -> Path:
    """ANNOTATOR_HOME puts settings, logs and the default project in one folder, such as on a USB stick."""
    return Path(os.environ.get("ANNOTATOR_HOME") or standard)


def data_folder() -> Path:
    folder = _folder(platformdirs.user_data_path("Annotator", appauthor=False))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"{folder} cannot be created; set ANNOTATOR_HOME to a folder you can write to.") from error
    return folder


def cache_folder() -> Path:
    """The folder of what can be worked out again, and so may be deleted. It may not exist yet."""
    return _folder(platformdirs.user_cache_path("Annotator", appauthor=False)) / "learned"


def default_project() -> Path:
    return data_folder() / "My papers.annot"


def unused_project(name: str, folder: Path | None = None) -> Path:
    """A new name in a folder, by default the data folder."""
    stems = chain([name], (f"{name} {number}" for number in count(2)))
    paths = ((folder or data_folder()) / f"{stem}.annot" for stem in stems)
    return next(path for path in paths if not path.exists())


def private_folder() -> Path:
    """Where the settings lie, and what it takes to log in to servers. It may not exist yet."""
    return _folder(platformdirs.user_config_path("Annotator", appauthor=False))


def _file() -> Path:
    return private_folder() / "settings.json"


def _load() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        if isinstance(stored := json.loads(_file().read_bytes()), dict):
            return stored
    return {}


def get(key: str, default: Any) -> Any:
    """The stored value if it has the default's type. Damaged settings never stop the program."""
    value = _load().get(key)
    return value if isinstance(value, type(default)) else default


def put(key: str, value: object) -> None:
    """Settings hold nobody's work, so failing to save them is not worth an error."""
    stored = _load()
    if stored.get(key) != value:
        with suppress(OSError, StorageError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            with replacing(_file()) as temporary:
                temporary.write_text(json.dumps({**stored, key: value}, indent=1), encoding="utf-8")


def remember_you(project_id: str, reviewer_id: str) -> None:
    put("you", {**get("you", {}), project_id: reviewer_id})


def recent_projects() -> list[Path]:
    """The recent projects that still exist, the last opened first."""
    return [Path(name) for name in get("recent", []) if isinstance(name, str) and os.path.isfile(name)]  # noqa: PTH113 - never raises


def missing_last_project() -> Path | None:
    """The project that was open last, if it is not there now."""
    last = next(iter(get("recent", [])), None)
    return Path(last) if isinstance(last, str) and not os.path.isfile(last) else None  # noqa: PTH113 - never raises


def remember_project(path: Path) -> None:
    others = [name for name in get("recent", []) if name != str(path)]
    put("recent", [str(path), *others][:_RECENT])


def remember_move(old: Path, new: Path) -> None:
    """The work goes on in `new`, so `old` is no longer offered."""
    put("moved", {**get("moved", {}), str(old): str(new)})
    put("recent", [name for name in get("recent", []) if name != str(old)])


def moved_to(old: Path) -> Path | None:
    new = get("moved", {}).get(str(old))
    return Path(new) if isinstance(new, str) and os.path.isfile(new) else None  # noqa: PTH113 - never raises
