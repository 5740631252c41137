"""Reads and writes an invitation: JSON whose `url` is one person's connection address, password included."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from annotator.core.errors import AnnotatorError
from annotator.core.wording import printable
from annotator.project import settings
from annotator.store.exchange.server import addresses
from annotator.store.exchange.server.addresses import Address
from annotator.store.files import write_private

SUFFIX = ".invitation"
_LARGEST = 2**20
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----")
_PROJECT = re.compile(r"\.annot(-wal|-shm|-journal)?\Z", re.IGNORECASE)
_ADVICE = "Open this file with Annotator. It holds your password, so pass it on to nobody."


@dataclass(frozen=True, slots=True)
class Invitation:
    """`certificate` is that of the server's own authority, if it has one. Only `url` decides what anybody gets."""

    url: str = ""
    name: str = ""
    event: str = ""
    chair: bool = False
    certificate: str = ""

    def __repr__(self) -> str:
        return f"Invitation({self.name!r})"

    @property
    def place(self) -> str:
        return str(addresses.parse(self.url))


def text_of(address: Address, name: str, event: str, *, is_chair: bool) -> str:
    """Files that the chair's address names are not on the other person's computer."""
    theirs = address.with_options(sslrootcert="", sslcert="", sslkey="")
    content = {"about": _ADVICE, "name": name, "event": event, "chair": is_chair, "url": theirs.url}
    certificate = _certificate_of(address)
    return json.dumps(content | ({"certificate": certificate} if certificate else {}), indent=1) + "\n"


def read(path: Path) -> Invitation:
    if found := _parsed(path):
        return found
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise AnnotatorError(f"There is no file {path}; check its name.")
    raise AnnotatorError(f"{path.name} is no invitation, or was cut short or altered; ask the chair for it again.")


def is_invitation(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or _parsed(path) is not None


def require_room_at(path: Path) -> None:
    """An invitation takes the place of an earlier one or an empty file, and of nothing else."""
    if _PROJECT.search(path.name):
        raise AnnotatorError(f"{path.name} is a project’s name, and this is no project; let it end in {SUFFIX}.")
    if os.path.lexists(path) and not (is_invitation(path) or (path.is_file() and not path.stat().st_size)):
        raise AnnotatorError(f"{path.name} exists already, and is no invitation; write elsewhere.")


def names_a_server(place: str | Path) -> bool:
    """Whether it is an address or a file, and so no folder."""
    is_file = os.path.isfile(place) or Path(place).suffix.lower() == SUFFIX  # noqa: PTH113 - never raises
    return is_file or (isinstance(place, str) and addresses.is_address(place))


def address_in(place: str | Path) -> Address:
    """Of an invitation or a pasted address. A certificate is copied to where it stays."""
    if isinstance(place, str) and addresses.is_address(place):
        address = addresses.parse(place)
        certificate = _certificate_of(address)
    else:
        invitation = read(Path(place))
        address, certificate = addresses.parse(invitation.url), invitation.certificate
    if not certificate:
        return address
    path = settings.private_folder() / f"authority {hashlib.sha256(certificate.encode()).hexdigest()[:12]}.pem"
    write_private(path, certificate)
    return address.with_options(sslrootcert=str(path.absolute()))


def _certificate_of(address: Address) -> str:
    """Only its certificates are taken from that file, which may also hold a key."""
    if (name := address.option("sslrootcert")) in ("", "system"):
        return ""
    with suppress(OSError):
        if found := _CERTIFICATE.findall(Path(name).expanduser().read_text(encoding="latin-1")):
            return "\n".join([*found, ""])
    raise AnnotatorError(
        f"{printable(name)} cannot be read, or holds no certificate; check sslrootcert in the address."
    )


def _parsed(path: Path) -> Invitation | None:
    if _PROJECT.search(path.name):  # it is never opened as a plain file
        return None
    with suppress(OSError, ValueError, RecursionError):
        if path.stat().st_size <= _LARGEST:
            found = msgspec.convert(json.loads(path.read_bytes()), Invitation)
            return found if found.url.strip().lower().startswith("postgres") else None
    return None
