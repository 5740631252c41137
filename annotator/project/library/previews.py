"""How an input would be read, shown before anything is imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from annotator.core.errors import AnnotatorError
from annotator.core.records import Entry, Work
from annotator.formats.options import Bring, Format
from annotator.formats.reading import Skipped, UnreadableError
from annotator.project.library.inputs import Input

_MOST_ITEMS = 500


@dataclass(frozen=True, slots=True)
class Preview:
    """`entries` are the first ones, before any is joined or dropped, with all the work that they could bring.

    `choices` says what was recognised or chosen, and `mapping` which of the `columns` fills each field. `error` is
    why the input would be refused; whatever was found until then is there too.
    """

    format: Format | None = None
    heading: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    mapping: Mapping[str, str] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    problems: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    complete: bool = True
    error: str = ""
    offers: frozenset[Bring] = frozenset()


def preview(item: Input) -> Preview:
    from annotator.formats.recognition import Reading  # the readers are slow to load

    options = replace(item.options, join=frozenset(), drop=frozenset(), bring=frozenset(Bring))
    try:
        reading = Reading(item.load(), item.name, options)
    except UnreadableError as error:
        return Preview(error=f"{item.name} {error}.")
    except AnnotatorError as error:
        return Preview(error=str(error))
    entries: list[Entry] = []
    problems: list[str] = []
    refusal, complete = "", True
    try:
        for found in reading.items():
            if len(entries) == _MOST_ITEMS:
                complete = False
                break
            if not isinstance(found, Skipped):
                entries.append(found)
            elif len(problems) < _MOST_ITEMS:
                problems.append(f"line {found.line:,}: {found.cause}")
    except UnreadableError as error:
        refusal = f"{item.name} {error}."
    return Preview(
        reading.format,
        reading.heading,
        reading.choices,
        reading.sheets,
        tuple(reading.mapper.names),
        reading.mapper.used,
        tuple(entries),
        tuple(problems),
        tuple(reading.doubts),
        complete,
        refusal,
        frozenset(kind for entry in entries if entry.work for kind in _kinds(entry.work)),
    )


def _kinds(work: Work) -> list[Bring]:
    parts = {Bring.TAGS: work.tags, Bring.NOTES: work.note, Bring.DECISIONS: work.decision}
    return [kind for kind, part in parts.items() if part]
