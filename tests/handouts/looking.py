"""Looks at a reviewer's work in a project, and at everything that a file holds."""

import base64
import email
import email.policy
import gzip
import io
import re
import zipfile
from contextlib import contextmanager


@contextmanager
def acting_as(project, reviewer):
    project.reviewers.act_as(reviewer)
    try:
        yield project
    finally:
        project.reviewers.act_as("chair")


def seen_by(project, reviewer, number):
    with acting_as(project, reviewer):
        return project.papers.get(number)


def ratings(project, reviewer="Ann"):
    """By paper. A conflict gives a list."""
    found = {}
    for number in project.papers.find():
        if own := [rating.value for rating in seen_by(project, reviewer, number).ratings if rating.yours]:
            found[number] = own[0] if len(own) == 1 else own
    return found


def answers(project, number, reviewer="Ann"):
    return {own.field.name: own.value for own in seen_by(project, reviewer, number).answers if own.yours}


def all_in(data):
    """The bytes, and whatever is zipped, attached or packed inside them."""
    inner = []
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        inner = [archive.read(name) for name in archive.namelist()]
    elif b"X-Unsent" in data[:2000]:
        message = email.message_from_bytes(data, policy=email.policy.default)
        inner = [part.get_payload(decode=True) for part in message.walk() if not part.is_multipart()]
        inner.append("\n".join(message.values()).encode())
    else:
        inner = [gzip.decompress(base64.b64decode(packed)) for packed in re.findall(rb"H4sI[\w+/]{40,}=*", data)]
    return b"\n".join([data, *map(all_in, inner)])
