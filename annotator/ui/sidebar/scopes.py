"""The parts of a project that the list can show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.core.query import field_query
from annotator.core.verdicts import Decision
from annotator.project.learning.findings import Topic
from annotator.ui.parts import verdict_marks


@dataclass(frozen=True, slots=True)
class Scope:
    """`purpose` is what the list says when it is empty. One with `papers` has just those, in that order."""

    title: str
    query: str
    icon: str
    purpose: str
    is_queue: bool = False
    papers: Sequence[int] | None = field(default=None, compare=False)

    @property
    def key(self) -> str:
        return "queue" if self.is_queue else self.query if self.papers is None else f"papers {self.title}"


ALL = Scope("All papers", "", "files", "Drop files of abstracts here, or paste abstracts with Ctrl+V.")
QUEUE = Scope("My queue", "", "tray", "The papers you have left to rate appear here.", is_queue=True)
RATED = Scope("Rated by me", "is:rated", "star", "Papers you rate appear here, where you can change your answer.")
DECIDED = {
    decision: Scope(
        verdict_marks.WORDS[decision],
        f"decision:{decision}",
        verdict_marks.ICONS[decision],
        f"Press {verdict_marks.KEYS[decision]} on a paper to put it here.",
    )
    for decision in Decision
}
CONFLICTS = Scope("Conflicts", "is:conflict", "warning", "Papers with two versions of one value appear here.")
DISCUSSED = Scope("Discussed", "is:discussed", "chats", "Press Shift+D on a paper that the group has discussed.")
TRASH = Scope("Trash", "is:trashed", "trash", "Papers you delete wait here, and can be restored at any time.")


def of_tag(name: str) -> Scope:
    return Scope(name, field_query("tag", name), "tag", "Press T on a paper to give it this tag.")


def of_round(name: str) -> Scope:
    return Scope("This round", field_query("round", name), "funnel", "This round’s papers are all in the trash.")


def of_shortlist(name: str) -> Scope:
    return Scope(name, field_query("round", name), "list-bullets", "Press Shift+S on a paper to nominate it.")


def of_source(name: str) -> Scope:
    return Scope(name, field_query("source", name), "file-text", "This source’s papers are all in the trash.")


def of_papers(title: str, papers: Sequence[int], icon: str = "sparkle") -> Scope:
    return Scope(title, "", icon, "No other paper in the library is close enough.", papers=papers)


def of_topic(topic: Topic) -> Scope:
    return of_papers(topic.name, topic.papers, "circles-three")
