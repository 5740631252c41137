"""The recipes for ids. They are part of the file format: golden tests freeze them."""

import base64
import hashlib
import secrets
import unicodedata

# This many characters tell 100,000 papers apart in all but one project of 200.
_TELLING = 9


def content_id(prefix: str, content: bytes) -> str:
    """The prefix and the first 60 bits of the content's SHA-256, in lower-case base32."""
    return prefix + base64.b32encode(hashlib.sha256(content).digest()[:10]).decode()[:12].lower()


def start_of(record_id: str) -> str:
    """It stands in for the short number of a paper that has none, as in a file that version 0.1.0 sent."""
    return record_id[:_TELLING]


def tidy(text: str) -> str:
    """The text in NFC with its white space collapsed."""
    if text.isprintable() and "  " not in text:  # no other white space is printable
        return unicodedata.normalize("NFC", text.strip())
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold_name(name: str) -> str:
    """What two spellings of one tag, reviewer or round have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def random_name_id() -> str:
    return content_id("n", secrets.token_bytes(16))


def name_id(kind: str, name: str, generation: int = 0) -> str:
    """The id of a reviewer or round that is first called `name`.

    A later `generation` serves when that id's holder has since been given another name.
    """
    return content_id("n", f"{kind}\0{fold_name(name)}\0{generation}".encode())


def without_names(source_id: str) -> str:
    """An id from the user's file, unless it has room for a name or initials, as a BibTeX key does. "S-12" has none."""
    letters = [character for character in source_id if character.isalpha()]
    return source_id if len(letters) <= 1 and source_id.isascii() else ""
