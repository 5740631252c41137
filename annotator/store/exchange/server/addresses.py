"""A server's connection address: reading what people paste, and saying how safely it must be reached."""

import ipaddress
import re
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted

EXAMPLE = "postgresql://name:password@host/database"
# How the names of the roles start that Annotator makes.
OUR_ROLES = "annotator_role_"
_SCHEME = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
# Hosts show their addresses as part of a command, or of a line for a file of settings.
_PASTED = re.compile(r"""\s*(?:psql\s+|(?:export\s+)?[A-Z_]+=)?(["']?)(.*?)\1\s*""", re.DOTALL)
_PARTS = ("host", "port", "dbname", "user", "password")
_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey", "channel_binding", "options")
# These say nothing of where the server is or whether it is the right one.
_IGNORED = ("application_name", "connect_timeout", "target_session_attrs", "gssencmode")
_VERIFIED = "verify-full"


@dataclass(frozen=True, slots=True)
class Address:
    """A `host` that starts with a slash is the folder of a socket, and an empty one is the usual such folder."""

    host: str
    port: int
    database: str
    user: str
    password: str = field(default="", repr=False, compare=False)
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return f"{quoted(self.database)} on {self.server}"

    @property
    def server(self) -> str:
        name = self.host if self.host and not self.host.startswith("/") else "this computer"
        return name if self.port == 5432 else f"{name}, port {self.port}"

    @property
    def is_local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() in ("", "localhost") or self.host.startswith("/")

    @property
    def url(self) -> str:
        """It has the password."""
        is_socket = self.host.startswith("/")
        host = "" if is_socket else f"[{self.host}]" if ":" in self.host else self.host
        login = quote(self.user, safe="") + (f":{quote(self.password, safe='')}" if self.password else "")
        query = urlencode([*([("host", self.host)] * is_socket), *self.options], quote_via=quote, safe="/")
        place = f"{host}:{self.port}/{quote(self.database, safe='')}"
        return f"postgresql://{login}{'@' * bool(login)}{place}{'?' * bool(query)}{query}"

    @property
    def public_url(self) -> str:
        return replace(self, password="").url

    def option(self, name: str) -> str:
        return dict(self.options).get(name, "")

    def with_options(self, **changes: str) -> "Address":
        """An empty value removes one."""
        options = dict(self.options) | changes
        return replace(self, options=tuple(sorted((name, value) for name, value in options.items() if value)))


def is_address(text: str) -> bool:
    """Whether it is meant as one, and not as the name of a file or folder."""
    return _SCHEME.match(_unwrapped(text)) is not None


def parse(text: str) -> Address:
    """No error repeats the text, which may hold a password."""
    text = _unwrapped(text)
    if not re.match(r"postgres(ql)?(\+\w+)?://", text, re.IGNORECASE):
        raise AnnotatorError(f"That is not the address of a PostgreSQL database, which looks like {EXAMPLE}.")
    # People paste passwords as they are, with signs that a URL would have to escape.
    login, _, place = text.partition("://")[2].rpartition("@")
    user, _, password = login.partition(":")
    try:
        parts = urlsplit(f"//{place}")
        query = {name: value for name, value in parse_qsl(parts.query.replace("+", "%2B")) if name not in _IGNORED}
        host = parts.netloc.partition(":")[0] if parts.netloc.startswith("%") else parts.hostname or ""
        host, port = query.get("host", unquote(host)), int(query.get("port") or parts.port or 5432)
        if "," in host or not 0 < port < 2**16 or "\0" in unquote(text):
            raise ValueError
    except ValueError:
        raise AnnotatorError(f"That address must name one host and one port, as in {EXAMPLE}.") from None
    if unknown := sorted(query.keys() - {*_PARTS, *_OPTIONS}):
        raise AnnotatorError(f"That address has the option {quoted(unknown[0])}, which is not supported; remove it.")
    user, password = query.get("user", unquote(user)), query.get("password", unquote(password))
    database = query.get("dbname", unquote(parts.path.removeprefix("/")))
    if not database:
        raise AnnotatorError(f"That address names no database; put its name at the end, as in {EXAMPLE}.")
    address = Address(host, port, database, user, password)
    return _secured(address.with_options(**{name: query.get(name, "") for name in _OPTIONS}))


def _secured(address: Address) -> Address:
    """Hosts hand out addresses that ask for TLS without checking the certificate. Those are checked all the same."""
    if address.is_local:
        return address
    if address.option("sslmode") == "disable":
        raise AnnotatorError(
            f"{address.server} is another computer, so the connection must be encrypted; remove sslmode=disable."
        )
    return address.with_options(sslmode=_VERIFIED)


def _unwrapped(text: str) -> str:
    match = _PASTED.fullmatch(text)
    return match[2] if match else text
