"""What is set for the whole project: the note template, and the words to mark in every abstract."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.project.context import Subject
from annotator.store.kinds.project import PROJECT
from annotator.store.reads import slots


@dataclass(frozen=True, slots=True)
class Aids:
    """A word matches as in a search: by its stem, or with a `*` as a prefix."""

    template: str = ""
    green: tuple[str, ...] = ()
    red: tuple[str, ...] = ()


class Preferences(Subject):
    def aids(self) -> Aids:
        """Where two copies set different words, all of them are marked."""
        with self._context.reading() as (connection, view):
            templates, green, red = (
                slots.values(connection, view, PROJECT, key) for key in ("template", "green", "red")
            )
        return Aids("\n\n".join(templates), _all_words(green), _all_words(red))

    def set_template(self, text: str) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set(PROJECT, "", "template", text.replace("\0", "") if text.strip() else None)
            return gesture.commit("Changed the note template")

    def set_words(self, green: Iterable[str], red: Iterable[str]) -> Changed:
        with self._context.gesture() as gesture:
            for key, given in (("green", green), ("red", red)):
                tidied = (" ".join(word.replace("\0", "").split()) for word in given)
                gesture.set(PROJECT, "", key, list(dict.fromkeys(filter(None, tidied))) or None)
            return gesture.commit("Changed the words to mark")


def _all_words(lists: list[list[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for words in lists for word in words))
