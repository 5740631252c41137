"""Sets a page of our own HTML as a PDF."""

from PySide6.QtCore import QBuffer, QLocale
from PySide6.QtGui import QGuiApplication, QPageSize, QPdfWriter, QTextDocument


def to_pdf(html: str) -> bytes:
    """Works without a window too."""
    application = QGuiApplication.instance() or QGuiApplication(["annotator", "-platform", "offscreen"])
    buffer, document = QBuffer(application), QTextDocument()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    is_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
    document.setHtml(html)
    document.print_(writer)
    buffer.deleteLater()
    return bytes(buffer.data().data())
