"""The errors that are shown to users. Any other exception is a bug."""


class AnnotatorError(Exception):
    """A request was refused and nothing changed. The message gives the cause and the remedy."""


class StorageError(AnnotatorError):
    """The machine refused: a full disk, a read-only folder, a locked or damaged file."""


class UnsavedError(StorageError):
    """The project cannot be written to just now. The same request may succeed later."""


class DiskError(UnsavedError):
    """The disk is full, or has failed."""


class ReplacedError(UnsavedError):
    """Another file has taken the open project's place."""


class DamagedError(StorageError):
    """A project file is damaged."""


class CancelledError(AnnotatorError):
    """The user stopped a long job before it changed anything."""

    def __init__(self, message: str = "Cancelled. Nothing was changed.") -> None:
        super().__init__(message)
