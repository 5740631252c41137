"""Keeps the passwords of servers in the system's keyring, or else in a file that only this user can read.

An entry, even one with no password, also says that this user has asked for that server. A project that names any other
is somebody else's file, and makes no connection.
"""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from annotator.project import settings
from annotator.store.exchange.server.addresses import Address
from annotator.store.files import write_private

_SERVICE = "Annotator"
# A keyring may ask before each answer, and exchanges come three times a minute.
_from_keyring: dict[str, str] = {}


def saved(address: Address) -> Address | None:
    """The address with its password, if this user has connected to it before."""
    name = _name_of(address)
    entry = _in_file().get(name) or _from_keyring.get(name) or _ask_keyring(name)
    with suppress(ValueError, TypeError, KeyError):
        return replace(address, password=str(json.loads(entry or "")["password"]))
    return None


def save(address: Address) -> None:
    import keyring

    if (known := saved(address)) and known.password == address.password:
        return
    name, entry, in_file = _name_of(address), json.dumps({"password": address.password}), _in_file()
    try:
        keyring.set_password(_SERVICE, name, entry)
    except Exception:  # each system's keyring fails in its own way, and there may be none
        write_private(_file(), json.dumps(in_file | {name: entry}, indent=1))
        return
    _from_keyring[name] = entry
    if in_file.pop(name, None):
        write_private(_file(), json.dumps(in_file, indent=1))


def _ask_keyring(name: str) -> str | None:
    import keyring

    with suppress(Exception):  # as in `save`
        if entry := keyring.get_password(_SERVICE, name):
            _from_keyring[name] = entry
    return _from_keyring.get(name)


def _name_of(address: Address) -> str:
    """With its options, so that a project cannot have a password sent there under weaker ones."""
    return address.public_url


def _file() -> Path:
    return settings.private_folder() / "passwords.json"


def _in_file() -> dict[str, str]:
    with suppress(OSError, ValueError):
        if isinstance(stored := json.loads(_file().read_bytes()), dict):
            return stored
    return {}
