"""What can be wrong with a PDF, in the words that people are told."""

from enum import Enum

from annotator.core.errors import AnnotatorError
from annotator.core.pdfs.attachments import LARGEST_PDF, MOST_PAGES


class Trouble(Enum):
    """Each value continues a sentence that starts with the file's name."""

    MISSING = "is missing"
    NOT_ON_SERVER = "is not on the server yet, or is not offered to you; try again once the chair has exchanged"
    UNREADABLE = "cannot be read; check your rights to it"
    EMPTY = "is empty; download it again"
    NOT_A_PDF = "is not a PDF"
    WEB_PAGE = "is a web page, not a PDF; the site may have asked for a login"
    DAMAGED = "is a PDF that is damaged or cut short; download it again"
    ENCRYPTED = "is encrypted, and needs a password"
    PROTECTED = "is encrypted in a way that only its publisher’s program can open"
    TOO_LARGE = f"is larger than the limit of {LARGEST_PDF // 2**20} MB"
    TOO_LONG = f"has more than the limit of {MOST_PAGES:,} pages"
    CRASHED = "made the PDF library crash, and is probably damaged; your work is safe"
    HUNG = "takes too long to read, and is probably damaged; your work is safe"
    NO_LIBRARY = "cannot be read, because the PDF library does not start; install Annotator again"


class PdfError(AnnotatorError):
    def __init__(self, trouble: Trouble, name: str = "The file") -> None:
        super().__init__(f"{name} {trouble.value}.")
        self.trouble = trouble
        self._name = name

    def __reduce__(self) -> tuple[type["PdfError"], tuple[Trouble, str]]:
        return PdfError, (self.trouble, self._name)
