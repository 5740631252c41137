"""Tells from the gaps between a page's lines what is its running head and foot, and what is set apart."""

from collections.abc import Sequence
from itertools import pairwise

from annotator.core.pdfs.pages import Box

# Where a line starts in the page's text, and its box.
Lines = Sequence[tuple[int, Box]]
# The share of a page's height, at its top and at its bottom, in which a running head or foot may stand.
_MARGIN = 0.16


def body(lines: Lines, length: int, page_height: float) -> tuple[int, int]:
    """The start and end of the text without the lines that stand by themselves in the margins."""
    boxes = [box for _, box in lines]
    inner = [at for at, box in enumerate(boxes) if not _is_in_a_margin(box, boxes, page_height)]
    if not inner:
        return 0, length
    return lines[inner[0]][0], lines[inner[-1] + 1][0] if inner[-1] + 1 < len(lines) else length


def breaks(lines: Lines) -> list[int]:
    """Where a line follows a gap of most of a line, as a heading does and the text after it."""
    return [start for (_, above), (start, box) in pairwise(lines) if box.top - above.bottom > 0.7 * _height(box)]


def _is_in_a_margin(box: Box, boxes: Sequence[Box], page_height: float) -> bool:
    if box.bottom < _MARGIN * page_height:
        gaps = [other.top - box.bottom for other in boxes if not _is_beside(box, other)]
    elif box.top > (1 - _MARGIN) * page_height:
        gaps = [box.top - other.bottom for other in boxes if not _is_beside(box, other)]
    else:
        return False
    return min(gaps, default=0) > _height(box)


def _is_beside(box: Box, other: Box) -> bool:
    return box.top < other.bottom and other.top < box.bottom


def _height(box: Box) -> float:
    return box.bottom - box.top
