"""Writes a draft as an .eml file. Nothing in its subject, text or addresses can become a header of its own."""

import re
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage

from annotator.core.letters.drafts import Draft
from annotator.core.wording import printable

_LONGEST_LINE = 998  # bytes, by RFC 5322
_LONGEST_SUBJECT = 300
_TYPES = {
    # Not text/html, which some programs show as part of the message, without its script.
    "html": ("application", "octet-stream"),
    "xlsx": ("application", "vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
# What makes Outlook, Thunderbird and Apple Mail take a file for a message that is yet to be sent.
_DRAFT_MARKS = {
    "X-Unsent": "1",
    "X-Mozilla-Draft-Info": "internal/draft; vcard=0; receipt=0; DSN=0; uuencode=0",
    "X-Uniform-Type-Identifier": "com.apple.mail-draft",
}
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")


def eml(draft: Draft, attachment: tuple[str, bytes] | None = None) -> bytes:
    """An `attachment` is a file's name and its bytes. Without one, equal drafts give equal files."""
    # An address outside ASCII has no other spelling than UTF-8 (RFC 6532).
    is_ascii = all(address.isascii() for address in (*draft.to, draft.sender))
    message = EmailMessage(policy.SMTP if is_ascii else policy.SMTPUTF8)
    for name, value in _DRAFT_MARKS.items():
        message[name] = value
    if draft.sender:
        message["From"] = _address(draft.sender)
    if draft.to:
        message["To"] = [_address(address) for address in draft.to]
    subject = _one_line(draft.subject)
    message["Subject"] = subject if len(subject) <= _LONGEST_SUBJECT else subject[: _LONGEST_SUBJECT - 1] + "…"
    body = printable(_LINE_BREAK.sub("\n", draft.body))
    fits = all(len(line) <= _LONGEST_LINE for line in body.encode().splitlines())
    message.set_content(body, cte="8bit" if fits else "quoted-printable")
    if attachment is not None:
        name, data = attachment
        main_type, subtype = _TYPES.get(name.rpartition(".")[2], ("application", "octet-stream"))
        message.add_attachment(data, maintype=main_type, subtype=subtype, filename=_one_line(name))
    return message.as_bytes()


def _address(text: str) -> Address:
    user, _, domain = text.rpartition("@")
    return Address(username=user, domain=domain)


def _one_line(text: str) -> str:
    """The email package decodes what starts with `=?`, and with it any line breaks that were encoded there."""
    return " ".join(re.sub("[\x7f-\x9f]", " ", printable(text)).split()).replace("=?", "= ?")
