"""Reads the letters of a page: as lines with their sizes, as flowing text, and with the place of each."""

import math
import re
import unicodedata
from array import array
from collections.abc import Iterator
from contextlib import closing
from statistics import median_high

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs.front_page import SOFT_HYPHEN, Line, keeps_hyphen
from annotator.core.pdfs.pages import PageText
from annotator.formats.pdf.calls import Frame

_LETTERS_MEASURED = 7
# pdfium marks a hyphen at a line's end with either of the first two, and puts no break after it.
_HYPHENS = dict.fromkeys([0x02, 0xFFFE], SOFT_HYPHEN)
# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚¸˝¯˙", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u030b\u0304\u0307", strict=True)
)
_IRREGULAR = re.compile(
    rf"(?P<hyphen>{SOFT_HYPHEN}\s*)|(?P<space>[\s\0-\x1f]{{2,}}|[^\S ]|[\0-\x1f])|(?P<ligature>[\ufb00-\ufb06])"
    rf"|(?P<accent>(?<=[^\W\d])[{''.join(_ACCENTS)}][A-Za-zı])|(?P<pair>[\ud800-\udbff][\udc00-\udfff])|[\ud800-\udfff]"
)


def plain_text(page: pdfium.PdfPage) -> str:
    with closing(page.get_textpage()) as text_page:
        return "".join(text for text, _ in _flowing(_characters(text_page)))


def page_text(page: pdfium.PdfPage, frame: Frame) -> PageText:
    parts, corners, box = [], array("f"), raw.FS_RECTF()
    with closing(page.get_textpage()) as text_page:
        for text, indexes in _flowing(_characters(text_page)):
            parts.append(text)
            for index in indexes:
                raw.FPDFText_GetLooseCharBox(text_page.raw, index, box)
                corners.extend(frame.shown(box.left, box.top, box.right, box.bottom))
    return PageText("".join(parts), corners)


def lines(page: pdfium.PdfPage) -> Iterator[Line]:
    """Text that runs up the margin, as arXiv's stamp does, is left out."""
    turn = math.radians(page.get_rotation())
    with closing(page.get_textpage()) as text_page:
        characters, matrix = _characters(text_page), raw.FS_MATRIX()
        for line in re.finditer(rf"[^\r\n{SOFT_HYPHEN}]+{SOFT_HYPHEN}?", characters):
            letters = [index for index in range(*line.span()) if characters[index].isalnum()]
            sizes = []
            for index in letters[:: len(letters) // _LETTERS_MEASURED + 1]:
                raw.FPDFText_GetMatrix(text_page.raw, index, matrix)
                if math.cos(math.atan2(matrix.b, matrix.a) - turn) > 0.9:
                    sizes.append(raw.FPDFText_GetFontSize(text_page.raw, index) * math.hypot(matrix.a, matrix.b))
            if sizes:
                text = "".join(text for text, _ in _flowing(line[0].removesuffix(SOFT_HYPHEN))).strip()
                yield Line(text + SOFT_HYPHEN * line[0].endswith(SOFT_HYPHEN), median_high(sizes))


def _characters(text_page: pdfium.PdfTextPage) -> str:
    """One for each index of pdfium's, which its own call for the whole text does not keep to."""
    read, handle = raw.FPDFText_GetUnicode, text_page.raw
    codes = (read(handle, index) for index in range(text_page.count_chars()))
    return "".join(chr(code) if code <= 0x10FFFF else " " for code in codes).translate(_HYPHENS)


def _flowing(characters: str) -> Iterator[tuple[str, range | list[int]]]:
    """Yields pieces of the text as people would type it, each with the index that each of its characters came from."""
    lowered, at = characters.lower(), 0
    for found in _IRREGULAR.finditer(characters):
        yield characters[at : found.start()], range(at, found.start())
        at = found.end()
        text = _regular(found, lowered)
        yield text, [at - 1 if found.lastgroup == "accent" else found.start()] * len(text)
    yield characters[at:], range(at, len(characters))


def _regular(found: re.Match[str], lowered: str) -> str:
    match found.lastgroup:
        case "hyphen":
            before = re.search(r"\w*\Z", found.string[max(0, found.start() - 30) : found.start()])
            after = re.match(r"\w*", found.string[found.end() : found.end() + 30])
            return "-" if before and after and keeps_hyphen(before[0], after[0], lowered) else ""
        case "space":
            return " "
        case "ligature":
            return unicodedata.normalize("NFKC", found[0])
        case "accent":
            return unicodedata.normalize("NFC", found[0][1].replace("ı", "i") + _ACCENTS[found[0][0]])
        case "pair":
            return found[0].encode("utf-16", "surrogatepass").decode("utf-16")
    return ""
