"""What can go wrong with a server, in the words that people are told."""

from collections.abc import Iterator
from contextlib import contextmanager

from annotator.core.errors import AnnotatorError

KEPT = "Your work is kept in this copy"
LATER = f"{KEPT} until an exchange gets through."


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


@contextmanager
def with_no_work_at_stake() -> Iterator[None]:
    """For testing an address, joining and fetching a PDF, where there is nothing to reassure anybody of."""
    try:
        yield
    except ServerError as error:
        said = str(error).replace(LATER, "Check the address and the network, or try again later.")
        raise type(error)(said.replace(f". {KEPT};", ";").replace(f" {KEPT}.", "")) from None
