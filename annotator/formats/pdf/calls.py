"""What many calls of pdfium's C interface need: its texts, and its coordinates."""

import ctypes
from collections.abc import Callable

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs.pages import Box

# pdfium converts to whole pixels only, so it is asked about a page that has this many to the point.
_FINENESS = 100


def read_text(call: Callable[..., int], *arguments: object, encoding: str = "utf-16-le") -> str:
    """Such a call fills a buffer, and says how many bytes that needs."""
    size = call(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    call(*arguments, ctypes.cast(buffer, call.argtypes[-2]), size)  # type: ignore[attr-defined]
    return buffer.raw.decode(encoding, errors="replace").replace("\0", "")


class Frame:
    """Converts between a page's own coordinates and those of the page as it is shown: cropped, turned, and top down."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        width, height = (max(1, round(side * _FINENESS)) for side in page.get_size())

        def on_page(x: int, y: int) -> complex:
            found = ctypes.c_double(), ctypes.c_double()
            raw.FPDF_DeviceToPage(page, 0, 0, width, height, 0, x, y, *found)
            return complex(found[0].value, found[1].value)

        # As complex numbers, the page's top left corner and one point's step to the right of it.
        self._corner = on_page(0, 0)
        self._step = (on_page(width, 0) - self._corner) / (width / _FINENESS) or 1

    def shown(self, left: float, top: float, right: float, bottom: float) -> Box:
        a, b = (complex(left, top) - self._corner) / self._step, (complex(right, bottom) - self._corner) / self._step
        return Box(min(a.real, b.real), min(-a.imag, -b.imag), max(a.real, b.real), max(-a.imag, -b.imag))

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        point = self._corner + complex(x, -y) * self._step
        return point.real, point.imag
