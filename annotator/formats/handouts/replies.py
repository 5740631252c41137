"""Finds what a page's Send back gave: in its file, in pasted text, or in a saved email."""

import email
import email.policy
import re
from collections.abc import Iterator

import msgspec

from annotator.formats.decoding import Text
from annotator.formats.handouts import packing
from annotator.formats.handouts.signs import REPLY_START
from annotator.formats.reading import UnreadableError

_END = re.compile(r"\[Annotator[\s>]+reply[\s>]+ends\]")
_DAMAGED = "has a reply that was cut short or altered; ask for it again, as a file"


class Reply(msgspec.Struct):
    """All of a reviewer's work that their browser knew of. `reviewer` is their id."""

    project: str
    reviewer: str
    name: str
    facts: list[packing.FactRow]
    changes: list[packing.ChangeRow]


def read(data: bytes) -> Iterator[Reply]:
    """A text may have several, among any other words."""
    for after_start in REPLY_START.split("".join(Text(data, holding="reviews").chunks()))[1:]:
        packed, *rest = _END.split(after_start, maxsplit=1)
        if not rest:
            raise UnreadableError(_DAMAGED)
        yield packing.unpack(packed, Reply, _DAMAGED)


def parts_of_mail(data: bytes) -> Iterator[bytes]:
    """The text of a message and the files that are attached to it, also inside a message that it forwards."""
    for part in email.message_from_bytes(data, policy=email.policy.default).walk():
        repeats_text = part.get_content_type() == "text/html" and not part.get_filename()
        if not repeats_text and isinstance(content := part.get_payload(decode=True), bytes) and content.strip():
            yield content
