"""Finds the PDFs that an export of Zotero, EndNote, Mendeley or JabRef names for an entry."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from annotator.formats.vocabulary import folded

# RIS, EndNote's XML and tagged text, BibTeX, and Zotero's tables and RDF.
_COLUMNS = frozenset(map(folded, ["L1", "pdf-urls", "%>", "file", "File Attachments"]))
_ENDNOTE = "internal-pdf://"
_END_OF_NAME = re.compile(r"(?<=\.pdf)(?::[\w/ -]*)?\s*(?:;|\n|\Z)\s*", re.IGNORECASE)
# A name on another computer, which looking for would be a use of the network.
_REMOTE = re.compile(r"[\\/]{2}|[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def names_in(columns: Mapping[str, str]) -> list[str]:
    """The PDFs as the entry spells them, without those on the web."""
    cells = (cell for name, cell in columns.items() if folded(name) in _COLUMNS)
    names = (name.strip() for cell in cells for name in _END_OF_NAME.split(cell))
    return [name for name in names if name.lower().endswith(".pdf") and not re.search(r"(?:https?|ftp)\\?://", name)]


def find(name: str, export: Path) -> Path | None:
    """The file that a name stands for, in an export that lies at this path.

    A Mac spells an accent apart from its letter, and other systems do not.
    """
    forms = dict.fromkeys([name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)])
    for path in (place for form in forms for place in _places(form, export)):
        with suppress(OSError, ValueError):
            if path.is_file():
                return path
    return None


def _places(name: str, export: Path) -> Iterator[Path]:
    folder = export.parent
    if _ENDNOTE in name:  # EndNote keeps them in the folder PDF of "My Library.Data"
        within = name.rpartition(_ENDNOTE)[2]
        for library in (*folder.glob("*.Data"), folder):
            yield from (library / "PDF" / spelled for spelled in (within, unquote(within)))
        return
    for spelled in _spellings(name):
        if not _REMOTE.match(spelled):
            yield folder / spelled
            # An export that has moved with its files still names the place where they were.
            parts = spelled.split("/")
            yield from (folder.joinpath(*parts[-depth:]) for depth in (3, 2, 1) if len(parts) > depth)


def _spellings(name: str) -> Iterator[str]:
    """BibTeX has a description and a colon before the path, and may have other kinds of file before that."""
    for part in dict.fromkeys([name, re.split(r"(?<!\\);\s*", name)[-1]]):
        if part.lower().startswith("file://"):
            path = re.sub(r"(?i)\Afile://(?:localhost)?(?:/?(?=[a-z]:)|(?=/))", "", part)
            yield from (spelled.replace("\\", "/") for spelled in (unquote(path), path))
            continue
        described = re.split(r"(?<!\\):", part, maxsplit=1)[-1].replace(r"$\backslash$", "\\")
        for path in (part, re.sub(r"\\([\\:;{}$])", r"\1", described)) if ":" in part else (part,):
            yield path.replace("\\", "/")
            if path is not part and not path.startswith(("/", "\\")):
                yield "/" + path.replace("\\", "/")  # Mendeley leaves out the first slash
