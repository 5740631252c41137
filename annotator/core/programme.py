"""The accepted papers of a committee, as they are published."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotator.core.markup import Span
from annotator.core.wording import count


@dataclass(frozen=True, slots=True)
class Contribution:
    """It holds all that a programme may say of a paper. The `abstract` is a list of paragraphs."""

    number: str
    title: Sequence[Span]
    authors: str
    abstract: Sequence[Sequence[Span]]


@dataclass(frozen=True, slots=True)
class Programme:
    """`groups` are the names of outcomes, each with its papers."""

    title: str
    groups: Sequence[tuple[str, Sequence[Contribution]]]
    # For the chair, and no part of what is published.
    warnings: Sequence[str] = ()

    @property
    def size(self) -> int:
        return sum(len(papers) for _, papers in self.groups)

    @property
    def subtitle(self) -> str:
        return f"Programme · {count(self.size, 'accepted paper')}"


def paragraphs(spans: Sequence[Span]) -> list[list[Span]]:
    """Divides rendered text at its line breaks."""
    divided: list[list[Span]] = [[]]
    for span in spans:
        for at, text in enumerate(span.text.split("\n")):
            if at:
                divided.append([])
            if text:
                divided[-1].append(replace(span, text=text))
    return [paragraph for paragraph in divided if paragraph]
