"""A page's marked region, which is ours to rewrite. Everything around it is the user's."""

import re
from collections.abc import Mapping
from datetime import date
from zlib import crc32

from annotator.formats.vault import front_matter

_END = "<!-- annotator:end -->"
# The paper, a checksum of the region as it was written, and the same for each property.
_BEGIN = re.compile(r"^<!-- annotator:begin (p[a-z2-7]{12}) (\w+) ([\w=,]*) -->[ \t]*$", re.MULTILINE)
_ID = re.compile(r"^id:[ \t]*[\"']?(p[a-z2-7]{12})\b", re.MULTILINE)


def id_of(page: str) -> str | None:
    found = _BEGIN.search(page) or _ID.search(front_matter.split(page)[0])
    return found[1] if found else None


def written(page: str, id_: str, properties: Mapping[str, object], region: str) -> tuple[str, bool]:
    """The page brought up to date, and whether an edit inside its region had to be saved below it."""
    head, body = front_matter.split(page)
    begin, old = _BEGIN.search(body), ""
    before, after = f"{body}\n" if body else "", "\n\n"
    if begin:
        old, ended, after = body[begin.end() :].partition(f"\n{_END}")
        before, after = body[: begin.start()], after if ended else "\n"
    else:  # a mark that was damaged leaves the old text to the user
        before = before.replace(_END, "")
    ours = set(region.split("\n"))
    is_edited = begin is not None and _checksum(old) != begin[2]
    edits = re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in old.split("\n") if not line or line not in ours))
    if is_edited := is_edited and bool(edits.strip()):
        after = f"\n\n## Your edits above, saved on {date.today()}\n\n{edits.strip(chr(10))}\n{after}"
    prints = dict(pair.partition("=")[::2] for pair in begin[3].split(",")) if begin else {}
    head = front_matter.updated(head, properties, prints)
    marks = ",".join(map("=".join, front_matter.fingerprints(properties).items()))
    marked = f"<!-- annotator:begin {id_} {_checksum(region)} {marks} -->\n{region}\n\n{_END}"
    return f"---\n{head}---\n{before}{marked}{after}", is_edited


def _checksum(region: str) -> str:
    """Blind to white space, which editors tidy."""
    return f"{crc32(''.join(region.split()).encode(errors='replace')):x}"
