"""What is set for the whole project: the note template, and the words to mark in every abstract."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from annotator.core.changes import Changed
from annotator.project.context import Subject
from annotator.store import facts
from annotator.store.kinds import Kind


@dataclass(frozen=True, slots=True)
class Aids:
    """A word matches as in a search: by its stem, or with a `*` as a prefix."""

    template: str = ""
    green: tuple[str, ...] = ()
    red: tuple[str, ...] = ()


class Preferences(Subject):
    def aids(self) -> Aids:
        """Where two copies set different words, all of them are marked."""
        with self._context.reading() as (sql, _):
            stored: dict[str, list[Any]] = {
                k: facts.values(sql, Kind.PROJECT, "", k) for k in ("template", "green", "red")
            }
        green, red = (tuple(dict.fromkeys(word for own in stored[key] for word in own)) for key in ("green", "red"))
        return Aids("\n\n".join(stored["template"]), green, red)

    def set_template(self, text: str) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set(Kind.PROJECT, "", "template", text.replace("\0", "") if text.strip() else None)
            return gesture.commit("Changed the note template")

    def set_words(self, green: Iterable[str], red: Iterable[str]) -> Changed:
        with self._context.gesture() as gesture:
            for key, given in (("green", green), ("red", red)):
                tidied = (" ".join(word.replace("\0", "").split()) for word in given)
                gesture.set(Kind.PROJECT, "", key, list(dict.fromkeys(filter(None, tidied))) or None)
            return gesture.commit("Changed the words to mark")
