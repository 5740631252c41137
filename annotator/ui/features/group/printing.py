"""Sets a page of our own HTML as a PDF."""

from PySide6.QtCore import QBuffer, QLocale
from PySide6.QtGui import QGuiApplication, QPageSize, QPdfWriter, QTextDocument


def to_pdf(html: str) -> bytes:
    """Call it on the GUI thread. It works without a window too."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["annotator", "-platform", "offscreen"])  # Qt keeps it
    buffer, document = QBuffer(), QTextDocument()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    is_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
    document.setHtml(html)
    document.print_(writer)
    return bytes(buffer.data().data())
