"""Templates of mail: a subject and a text, with placeholders such as {title}."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted

# Two braces on each side are taken too, since many programs for mail merge write them so.
_PLACEHOLDER = re.compile(r"\\(?P<brace>[{}])|\{(?P<second>\{)?(?P<name>[^{}\n]{1,80})\}(?(second)\})")
_SUBJECT = re.compile(r"\A\s*subject:(?P<subject>.*)\n*", re.IGNORECASE)
_GAP = re.compile(r"\n(?:[ \t]*\n){2,}")


@dataclass(frozen=True, slots=True)
class Template:
    subject: str
    body: str

    @classmethod
    def parse(cls, text: str, usual_subject: str) -> "Template":
        """Only a first line that starts with "Subject:" is special. Whatever else looks like a header is text."""
        text = re.sub(r"\r\n?", "\n", text).replace("\0", "")
        found = _SUBJECT.match(text)
        subject, body = (found["subject"], text[found.end() :]) if found else ("", text)
        return cls(subject.strip() or usual_subject, body.strip())

    def __str__(self) -> str:
        return f"Subject: {' '.join(self.subject.split())}\n\n{self.body}"

    @property
    def placeholders(self) -> set[str]:
        return {_key(found) for found in _PLACEHOLDER.finditer(str(self)) if found["name"]}

    def require_known(self, known: Collection[str], title: str) -> None:
        """`title` says which template it is, as in "The letter for Oral"."""
        if not self.body.strip():
            raise AnnotatorError(f"{title} has no text; write some, or go back to the usual one.")
        for name in sorted(self.placeholders.difference(known)):
            close = get_close_matches(name, known, 1)
            listed = ", ".join(f"{{{own}}}" for own in close or known if close or not own.startswith("@"))
            remedy = f"did you mean {listed}?" if close else f"choose from {listed}, or write \\{{ for a brace."
            raise AnnotatorError(f"{title} has the unknown placeholder {quoted('{' + name + '}')}; {remedy}")

    def fill(self, values: Mapping[str, str]) -> tuple[str, str]:
        """The subject, on one line, and the text. Braces in what is filled in are never placeholders."""

        def value(found: re.Match[str]) -> str:
            return found["brace"] or values[_key(found)]

        subject, body = (_PLACEHOLDER.sub(value, text) for text in (self.subject, self.body))
        return " ".join(subject.split()), _GAP.sub("\n\n", body).strip() + "\n"


def _key(placeholder: re.Match[str]) -> str:
    return "_".join(placeholder["name"].casefold().split())
