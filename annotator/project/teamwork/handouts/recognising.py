"""Tells what has come back from a reviewer from what is to be imported."""

from contextlib import suppress
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.formats.handouts import signs
from annotator.project.library.inputs import Input

_LARGEST = 2**25
_ENDINGS = ("", ".txt", ".eml", ".xlsx", ".ods", ".html")


def is_returned(item: Input) -> bool:
    """A page that is given by itself counts, so that its sender can be told what to do."""
    if item.size > _LARGEST or Path(item.name).suffix.lower() not in _ENDINGS:
        return False
    with suppress(AnnotatorError):
        return any(has_work(content) or (signs.is_page(content) and not item.optional) for content in contents(item))
    return False


def has_work(content: bytes) -> bool:
    return signs.is_workbook(content) or (signs.has_reply(content) and not signs.is_page(content))


def contents(item: Input) -> list[bytes]:
    """A saved email has its text, and the files that are attached to it."""
    if not item.name.lower().endswith(".eml"):
        return [item.load()]
    from annotator.formats.handouts.replies import parts_of_mail

    return list(parts_of_mail(item.load()))
