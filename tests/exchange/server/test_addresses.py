"""Reading addresses and invitations, and keeping passwords. None of this connects to anything."""

import json
import sys

import pytest

from annotator import AnnotatorError
from annotator.project.remote import passwords
from annotator.project.teamwork.server import invitations
from annotator.store.exchange.server.addresses import parse

URL = "postgresql://ann:secret@db.example.org:5432/reviews?sslmode=verify-full"


@pytest.mark.parametrize(
    "pasted",
    [
        " postgres://ann:secret@db.example.org/reviews\n",
        "postgresql+psycopg://ann:secret@DB.example.org/reviews?sslmode=require&application_name=psql",
        "psql 'postgresql://ann:secret@db.example.org/reviews?sslmode=prefer'",
        'DATABASE_URL="postgresql://ann:secret@db.example.org/reviews"',
        "postgresql://localhost/other?host=db.example.org&user=ann&password=secret&dbname=reviews",
    ],
)
def test_an_address_is_read_as_hosts_show_it_and_another_computer_must_prove_itself(pasted):
    assert parse(pasted).url == URL


@pytest.mark.parametrize("password", ["p@ss/w:rd?#", "p%40ss%2Fw%3Ard%3F%23"])
def test_a_password_may_be_escaped_or_not_and_is_never_shown(password):
    address = parse(URL.replace("secret", password))
    assert (address.password, parse(address.url).password) == ("p@ss/w:rd?#",) * 2
    assert not any("rd" in shown.replace("password", "") for shown in (str(address), repr(address), address.public_url))


@pytest.mark.parametrize(
    "place", ["localhost/db", "127.0.0.1:6543/db", "[::1]/db", "/db?host=/run/pg", "%2Frun%2Fpg/db", "/db"]
)
def test_this_computer_needs_no_tls(place):
    address = parse(f"postgresql://ann@{place}")
    assert (address.is_local, address.options, parse(address.url)) == (True, (), address)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mysql://ann:secret@db.example.org/reviews", "not the address of a PostgreSQL database"),
        ("postgresql://ann:secret@db.example.org", "names no database"),
        ("postgresql://ann:secret@db.example.org:port/reviews", "one host and one port"),
        ("postgresql://ann:secret@localhost,db.example.org/reviews", "one host and one port"),
        ("postgresql://ann:secret@db.example.org/reviews?sslmode=disable", "must be encrypted"),
        ("postgresql://ann:secret@localhost/reviews?hostaddr=db.example.org", "“hostaddr”, which is not supported"),
    ],
)
def test_an_unfit_address_is_refused_without_being_repeated(text, cause):
    with pytest.raises(AnnotatorError, match=cause) as refusal:
        parse(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_invitation_is_known_under_any_name_however_it_was_saved(write, encoding):
    path = write(
        "attachment.txt",
        json.dumps({"url": URL, "of a later version": 1}, indent=1).replace("\n", "\r\n").encode(encoding),
    )
    assert (invitations.is_invitation(path), invitations.address_in(path).url) == (True, URL)


@pytest.mark.parametrize(
    "content", ["", '{"url": "postgresql://ann', "[]", '{"url": 7}', '{"url": "https://example.org"}']
)
def test_a_file_that_is_no_invitation_is_named(project, write, content):
    with pytest.raises(AnnotatorError, match=r"ann\.json is no invitation"):
        invitations.address_in(write("ann.json", content))


def test_a_password_goes_to_the_keyring_where_there_is_one(home, monkeypatch):
    keyring, kept = pytest.importorskip("keyring"), {}
    passwords.save(address := parse(URL))
    monkeypatch.setattr(passwords, "_from_keyring", {})
    monkeypatch.setattr(keyring, "set_password", lambda service, name, entry: kept.update({name: entry}))
    monkeypatch.setattr(keyring, "get_password", lambda service, name: kept.get(name))
    passwords.save(parse(URL.replace("secret", "changed")))
    passwords._from_keyring.clear()
    assert (passwords.saved(address).password, (home / "passwords.json").read_text(encoding="utf-8")) == (
        "changed",
        "{}",
    )


def test_without_the_extra_the_remedy_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(AnnotatorError, match="needs the extra “server”"):
        project.syncing.sync("postgresql://ann@localhost/reviews")
