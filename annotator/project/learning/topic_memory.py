"""Remembers a project's topics in the cache folder, so that the window and the commands name them alike next time."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from annotator.core.errors import StorageError
from annotator.core.learning.steady_topics import Grouping
from annotator.project import settings
from annotator.project.learning.meaning import text_key
from annotator.store.files import replacing

_FILES_KEPT = 50


def path_for(project_id: str, query: str, number: int) -> Path:
    return settings.cache_folder() / f"topics-{text_key(f'{project_id} {number} {query}') % 2**64:016x}.json"


def load(path: Path) -> Grouping | None:
    """None for a file that is missing or damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(path.read_bytes())
        keys, groups = ([int(value) for value in stored[part]] for part in ("keys", "groups"))
        phrases = [[str(phrase) for phrase in own] for own in stored["phrases"]]
        if len(keys) == len(groups) and set(groups) == set(range(len(phrases))):
            with suppress(OSError):
                path.touch()  # what is in use is the last to be removed
            return Grouping(keys, groups, phrases, bool(stored["used_meaning"]))
    return None


def save(path: Path, grouping: Grouping) -> None:
    """A cache that cannot be written is no error."""
    with suppress(OSError, StorageError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, durable=False) as temporary:
            temporary.write_text(json.dumps(asdict(grouping)), encoding="utf-8")
        for old in sorted(path.parent.glob("topics-*.json"), key=lambda file: -file.stat().st_mtime)[_FILES_KEPT:]:
            old.unlink()
