"""Tags: applying them, and managing their names and colours."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.wording import quoted
from annotator.project.context import Gesture, PaperRefs, Subject, existing, resolve
from annotator.store.kinds import Kind
from annotator.store.reads import names, totals, visible
from annotator.store.reads.names import Named
from annotator.store.sql import array

COLOURS = ("blue", "teal", "green", "yellow", "orange", "red", "pink", "purple", "grey")
# Not red or green, which would look like a decision.
_FIRST_COLOURS = ("blue", "teal", "yellow", "orange", "pink", "purple")


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    colour: str
    papers: int


def first_colour(name: str) -> str:
    """The colour that a tag starts with, the same on every computer."""
    return _FIRST_COLOURS[crc32(fold_name(name).encode()) % len(_FIRST_COLOURS)]


def write_tag(gesture: Gesture, papers: Iterable[int], name: str) -> str:
    """Creates the tag if it is new, so one gesture may do this only once for a name. Returns its id."""
    tag = gesture.named(Kind.TAG, name)
    if not tag.listed:
        gesture.set(Kind.TAG, tag.id, "colour", first_colour(name))
    gesture.set_on_papers(Kind.TAGGING, papers, True, keys=tag.ids, owners=gesture.view.you.ids)
    return tag.id


class Tags(Subject):
    def all(self, *, counted: bool = True) -> list[Tag]:
        """A deleted tag stays for as long as somebody's use of it does. Under blinding, only visible uses count."""
        with self._context.reading() as (sql, view):
            counts = totals.by_tag(sql, view) if counted else {}
            colours = names.properties(sql, Kind.TAG, "colour")
            return [
                Tag(tag.name, colours[tag.id] if colours.get(tag.id) in COLOURS else "grey", counts.get(tag.id, 0))
                for tag in names.every(sql, Kind.TAG)
                if (tag.listed and not view.is_blinded) or tag.id in counts
            ]

    def spelling(self, name: str) -> str:
        """The name as the tag itself is spelled: "eeg" for "EEG"."""
        with self._context.reading() as (sql, _):
            return existing(sql, Kind.TAG, name).name

    def add(self, papers: PaperRefs, *tags: str) -> Changed:
        with self._context.gesture() as gesture:
            if not (numbers := resolve(gesture.sql, papers)):
                return Changed()
            for name in _distinct(tags):
                write_tag(gesture, numbers, name)
            return gesture.commit(lambda some: f"Tagged {some} {_listed(tags)}")

    def remove(self, papers: PaperRefs, *tags: str) -> Changed:
        """Removes the tags, whoever applied them, as far as you can see them."""
        with self._context.gesture() as gesture:
            numbers = resolve(gesture.sql, papers)
            for name in _distinct(tags):
                if tag := names.by_name(gesture.sql, Kind.TAG, name):
                    _untag(gesture, numbers, tag)
            return gesture.commit(lambda some: f"Removed {_listed(tags)} from {some}")

    def rename(self, old: str, new: str) -> Changed:
        """Onto the name of another tag, this merges the two."""
        with self._context.gesture() as gesture:
            target = names.by_name(gesture.sql, Kind.TAG, new)
            if target and target.listed:
                colour = names.properties(gesture.sql, Kind.TAG, "colour").get(target.id)
                gesture.set_property(Kind.TAG, existing(gesture.sql, Kind.TAG, old), "colour", colour)
            return gesture.rename(Kind.TAG, old, new)

    def set_colour(self, name: str, colour: str) -> Changed:
        if colour not in COLOURS:
            raise AnnotatorError(f"{quoted(colour)} is not a tag colour; choose from {', '.join(COLOURS)}.")
        with self._context.gesture() as gesture:
            gesture.set_property(Kind.TAG, existing(gesture.sql, Kind.TAG, name), "colour", colour)
            return gesture.commit(f"Made {quoted(name)} {colour}")

    def delete(self, name: str) -> Changed:
        with self._context.gesture() as gesture:
            tag = existing(gesture.sql, Kind.TAG, name)
            tagged = gesture.sql.column("SELECT DISTINCT paper FROM tagging WHERE tag = :tag", tag=tag.id)
            _untag(gesture, tagged, tag)
            gesture.set_property(Kind.TAG, tag, "name", None)
            return gesture.commit(lambda some: f"Deleted the tag {quoted(tag.name)} from {some}")


def _untag(gesture: Gesture, papers: list[int], tag: Named) -> None:
    statement = f"SELECT j.value FROM json_each(:papers) j WHERE {visible.is_open('j.value')}"
    open_ = gesture.sql.column(statement, papers=array(papers), **gesture.view.parameters)
    gesture.set_on_papers(Kind.TAGGING, open_, None, keys=tag.ids, owners=None)
    gesture.set_on_papers(Kind.TAGGING, {*papers} - {*open_}, None, keys=tag.ids, owners=gesture.view.you.ids)


def _distinct(tags: Iterable[str]) -> Iterable[str]:
    spellings: dict[str, str] = {}
    for name in tags:
        spellings.setdefault(fold_name(name), name)
    return spellings.values()


def _listed(tags: Iterable[str]) -> str:
    return ", ".join(map(quoted, _distinct(tags)))
