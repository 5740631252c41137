"""Reads what is to be received: other copies of the project, and what comes back from pages and workbooks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.handouts import Medium
from annotator.core.ids import fold_name
from annotator.core.wording import printable, quoted
from annotator.project.context import Context
from annotator.project.library.inputs import Input, gathered
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.exchange import foreign
from annotator.store.exchange.bundle import Bundle, standing
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names
from annotator.store.viewpoint import Named

_SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True, slots=True)
class Arrived:
    """`bundle` is called inside the merge, after all that came before it. Only a copy has a `path`."""

    name: str
    bundle: Callable[[Connection], Bundle]
    path: Path | None = None
    # The rows of a workbook that cannot be used.
    unread: int = 0

    @classmethod
    def whole(cls, name: str, bundle: Bundle, path: Path | None = None) -> "Arrived":
        return cls(name, lambda _: bundle, path)


def read(context: Context, given: str | Path | Input, warnings: list[str]) -> list[Arrived]:
    """A folder or a zip archive stands for the replies and workbooks in it."""
    if isinstance(given, Input):
        return _returned(context, [given], warnings)
    path = Path(given)
    if context.database.is_at(path):
        raise AnnotatorError(f"{path.name} is this project itself; choose a file that came back.")
    if not _is_database(path):
        return _returned(context, gathered([path], holding="replies or workbooks"), warnings)
    bundle = foreign.read(path)
    if bundle.project != context.id:
        raise AnnotatorError(f"{path.name} is another project; to bring its papers in, export them and import that.")
    ours = sole_reviewer(context)
    if ours and bundle.reviewer and bundle.reviewer not in ours.ids and not _are_merged(bundle, ours):
        raise AnnotatorError(f"{path.name} was made for another reviewer; pass it on to the chair.")
    return [Arrived.whole(path.name, bundle, path)]


def sole_reviewer(context: Context) -> Named | None:
    with context.database.single() as connection:
        return names.by_id(connection, local.get(connection, "for", ""))


def _is_database(path: Path) -> bool:
    """One that is named as a project is never opened as a plain file, which would drop its locks."""
    if any(ending.lower().partition("-")[0] == Medium.PROJECT for ending in path.suffixes):
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE
    return False


def _returned(context: Context, items: Sequence[Input], warnings: list[str]) -> list[Arrived]:
    from annotator.project.teamwork.handouts import recognising, returns

    def remark(name: str, text: str) -> None:
        warnings.append(f"{name}: {text}")

    arrived, ours = [], sole_reviewer(context)
    for item in items:
        if item.optional and not recognising.is_returned(item):
            warnings.append(f"Left out {item.name}, which is no reply or reviewer’s workbook.")
            continue
        for returned in returns.read(item, partial(remark, item.name)):
            if returned.project != context.id:
                raise AnnotatorError(f"{item.name} is for another project; open the one that it was sent from.")
            if ours and returned.reviewer not in ours.ids:
                raise AnnotatorError(f"{item.name} is another reviewer’s; pass it on to the chair.")
            with context.database.single() as connection:
                if names.by_id(connection, returned.reviewer) is None:
                    raise AnnotatorError(
                        f"{item.name} is from {quoted(printable(returned.reviewer_name))}, who is unknown here; "
                        "receive the copy that it was sent from first."
                    )
            arrived.append(
                Arrived(item.name, partial(returned.bundle, partial(remark, item.name)), unread=returned.unread)
            )
    return arrived


def _are_merged(bundle: Bundle, ours: Named) -> bool:
    """Whether the file says that its reviewer and ours are one person, which this copy has yet to learn."""
    given = [fact for fact in standing(bundle.facts) if (fact.kind, fact.key) == (REVIEWER.name, "name") and fact.value]
    theirs = {fold_name(str(fact.value)) for fact in given if fact.subject == bundle.reviewer}
    return any(fact.subject in ours.ids and fold_name(str(fact.value)) in theirs for fact in given)
