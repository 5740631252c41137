"""Keeps a library's features outside its project, as plain arrays. Nothing here is read through pickle."""

import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from scipy import sparse

from annotator.core.errors import StorageError
from annotator.core.learning.features import VERSION, Vocabulary
from annotator.core.learning.vectors import Rows, Vectors
from annotator.store.files import replacing

_FILES_KEPT = 6
_FAULTS = (OSError, ValueError, KeyError, TypeError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, slots=True)
class Features:
    """`keys` hash the text of each row. The vocabulary was made from `fitted` papers, and `added` came since."""

    keys: Rows
    vocabulary: Vocabulary
    vectors: Vectors
    fitted: int
    added: int = 0


def load(path: Path) -> Features | None:
    """None for a file that is missing, damaged or of another version."""
    with suppress(*_FAULTS), path.open("rb") as stream, np.load(stream, allow_pickle=False) as stored:
        if stored["version"] == VERSION:
            vocabulary = Vocabulary(**{field.name: stored[field.name][()] for field in fields(Vocabulary)})
            keys, dense = stored["keys"], stored["dense"]
            terms = sparse.csr_array(
                (stored["data"], stored["indices"], stored["ends"]), (len(keys), len(vocabulary.terms))
            )
            terms.check_format()
            return Features(keys, vocabulary, Vectors(terms, dense), int(stored["fitted"]), int(stored["added"]))
    return None


def save(path: Path, features: Features) -> None:
    """A cache that cannot be written is no error. The files of the projects used longest ago are removed."""
    terms = features.vectors.terms
    with suppress(OSError, StorageError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary, temporary.open("wb") as stream:
            np.savez(
                stream,
                **{field.name: getattr(features.vocabulary, field.name) for field in fields(Vocabulary)},
                version=VERSION,
                keys=features.keys,
                fitted=features.fitted,
                added=features.added,
                data=terms.data,
                indices=terms.indices,
                ends=terms.indptr,
                dense=features.vectors.dense,
            )
        for old in sorted(path.parent.glob("*.npz"), key=lambda file: -file.stat().st_mtime)[_FILES_KEPT:]:
            old.unlink()
