"""Tags: applying them, and managing their names and colours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs, existing
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING
from annotator.store.reads import annotations, names, totals
from annotator.store.viewpoint import Named

COLOURS = ("blue", "teal", "green", "yellow", "orange", "red", "pink", "purple", "grey")
# Not red or green, which would look like a decision.
_FIRST_COLOURS = ("blue", "teal", "yellow", "orange", "pink", "purple")
_MOST_NAMED = 10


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
    tag = gesture.find_or_create(TAG, name)
    if not tag.listed:
        gesture.set(TAG, tag.id, "colour", first_colour(name))
    gesture.set_on_papers(TAGGING, papers, True, keys=tag.ids)
    return tag.id


class Tags(Subject):
    def all(self, *, counted: bool = True) -> list[Tag]:
        """A deleted tag stays for as long as somebody's use of it does. Under blinding, only visible uses count."""
        with self._context.reading() as (connection, view):
            counts = totals.by_tag(connection, view) if counted else {}
            colours = names.properties(connection, TAG, "colour")
            return [
                Tag(tag.name, colours[tag.id] if colours.get(tag.id) in COLOURS else "grey", counts.get(tag.id, 0))
                for tag in names.every(connection, TAG)
                if (tag.listed and not view.is_blinded) or tag.id in counts
            ]

    def spelling(self, name: str) -> str:
        """The name as the tag itself is spelled: "eeg" for "EEG"."""
        with self._context.reading() as (connection, _):
            return existing(connection, TAG, name).name

    def add(self, papers: PaperRefs, *tags: str) -> Changed:
        with self._context.gesture() as gesture:
            if not (numbers := gesture.numbers(papers)):
                return Changed()
            for name in _distinct(tags):
                write_tag(gesture, numbers, name)
            return gesture.commit(lambda some: f"Tagged {some} {_quote_all(tags)}")

    def remove(self, papers: PaperRefs, *tags: str) -> Changed:
        """Removes the tags, whoever applied them, as far as you can see them."""
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(papers)
            for name in _distinct(tags):
                if tag := names.by_name(gesture.connection, TAG, name):
                    _untag(gesture, numbers, tag)
            return gesture.commit(lambda some: f"Removed {_quote_all(tags)} from {some}")

    def rename(self, old: str, new: str) -> Changed:
        """Renaming onto the name of another tag merges the two."""
        with self._context.gesture() as gesture:
            target = names.by_name(gesture.connection, TAG, new)
            if target and target.listed:
                colour = names.properties(gesture.connection, TAG, "colour").get(target.id)
                gesture.set_property(TAG, existing(gesture.connection, TAG, old), "colour", colour)
            return gesture.rename(TAG, old, new)

    def set_colour(self, name: str, colour: str) -> Changed:
        if colour not in COLOURS:
            raise AnnotatorError(f"{quoted(colour)} is not a tag colour; choose from {', '.join(COLOURS)}.")
        with self._context.gesture() as gesture:
            gesture.set_property(TAG, existing(gesture.connection, TAG, name), "colour", colour)
            return gesture.commit(f"Made {quoted(name)} {colour}")

    def delete(self, name: str) -> Changed:
        with self._context.gesture() as gesture:
            tag = existing(gesture.connection, TAG, name)
            tagged = annotations.tagged_with(gesture.connection, gesture.view, tag.id)
            _untag(gesture, tagged, tag)
            gesture.set_property(TAG, tag, "name", None)
            return gesture.commit(lambda some: f"Deleted the tag {quoted(tag.name)} from {some}")


def _untag(gesture: Gesture, papers: Sequence[int], tag: Named) -> None:
    """Where blinding hides other people's tags, only your own is removed."""
    open_papers = annotations.open_papers(gesture.connection, gesture.view, papers)
    gesture.delete_for_everyone(TAGGING, open_papers, keys=tag.ids)
    gesture.set_on_papers(TAGGING, set(papers) - set(open_papers), None, keys=tag.ids)


def _distinct(tags: Iterable[str]) -> Iterable[str]:
    spellings: dict[str, str] = {}
    for name in tags:
        spellings.setdefault(fold_name(name), name)
    return spellings.values()


def _quote_all(tags: Iterable[str]) -> str:
    """A label travels with each of its change's facts, so it is kept short."""
    distinct = list(_distinct(tags))
    more = len(distinct) - _MOST_NAMED
    return ", ".join(map(quoted, distinct[:_MOST_NAMED])) + (f" and {more:,} more" if more > 0 else "")
