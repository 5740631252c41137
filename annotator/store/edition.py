"""What marks a file as a project, and which format this version writes."""

import re

from annotator.core.errors import AnnotatorError
from annotator.version import VERSION

APPLICATION_ID = 0x414E4E4F  # "ANNO"
MARK_AS_PROJECT = "PRAGMA application_id = 0x414E4E4F"  # a pragma takes no parameters
REVISION = "0001"
# The oldest version of the application that can read what this one writes.
OLDEST_READER = "0.1.0"
# An older version would pass over fields and answers, and count unfinished reviews as done. It puts this text into
# "… needs Annotator … or later", and reads only the digits as the version.
OLDEST_READER_OF_FIELDS = "0.2.0 (for its fields and forms)"


def require_readable(needed: object, name: str) -> None:
    if is_later(needed):
        raise AnnotatorError(f"{name} needs Annotator {needed} or later and this is {VERSION}; update Annotator.")


def is_later(version: object, than: str = "") -> bool:
    """By default than this one."""
    return _version_numbers(version) > _version_numbers(than or VERSION)


def _version_numbers(version: object) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(version))]
