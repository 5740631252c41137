"""What can go wrong with a server, in the words that people are told."""

from annotator.core.errors import AnnotatorError

KEPT = "Your work is kept in this copy"


class ServerError(AnnotatorError):
    """The exchange did not take place, or not to its end. Nothing is lost, and it can be tried again."""


class UnreachableError(ServerError):
    """It is likely to work later without anybody doing anything."""


class LoginError(ServerError):
    """It takes another password or invitation."""


def revoked() -> LoginError:
    return LoginError(
        f"This invitation was revoked, or replaced by a newer one. {KEPT}; ask the chair for a new invitation."
    )
