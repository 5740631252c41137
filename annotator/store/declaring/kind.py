"""Everything that must be said about a kind of fact. Nothing has a default, so nothing can be forgotten."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import FromClause, Subquery, and_, false, func, not_, or_, select, true

from annotator.core.cells import Cell
from annotator.core.changes import Effect
from annotator.core.papers import Paper
from annotator.store.clauses import first_id_in, present_id
from annotator.store.declaring import values
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation, Feeds
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Sharing, Writer
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Condition, CrossJoin, Rows, Value, among, constant, without_index
from annotator.store.tables.derived import head, member
from annotator.store.tables.scratch import stale
from annotator.store.viewpoint import YOU, YOUR_IDS


class About(Enum):
    """What the subject of a fact is."""

    PROJECT = auto()  # the subject is empty
    NAME = auto()  # a tag, reviewer, round or saved search, which exists through facts of this kind
    ROUND = auto()
    SOURCE = auto()
    RECORD = auto()
    PAIR = auto()  # a record, with a second record as the key


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Kind:
    # What the file calls it. A kind never changes its name or its meaning.
    name: str
    about: About
    # Whether each reviewer has a slot of their own.
    owned: bool
    # The shape of every value, or a shape for each key.
    value: Shape | Mapping[str, Shape]
    writer: Writer
    sharing: Sharing
    visibility: Visibility
    # Whether it is somebody's work, which keeps its record when the record's source is taken away.
    is_work: bool
    derived: Derivation | Feeds
    # What an open window must read again after a change, besides the papers that were written to.
    effects: Effect
    search: Search | None
    paper_part: PaperPart | None
    # Its columns in the export of decisions.
    export_columns: Mapping[str, Callable[[Paper], Cell]]
    # What a report of a received file counts it as.
    noun: str
    # Its line in a paper's history.
    history: Callable[[PastFact], str] | None

    def __repr__(self) -> str:
        return self.name

    def shape_of(self, key: str) -> Shape | None:
        """None for a key that this version does not know."""
        return self.value if isinstance(self.value, Shape) else self.value.get(key)

    def misfit(self, key: str, stored: str) -> str:
        """Says why a value cannot be one of this kind, or is empty. Writing and receiving both ask here."""
        return values.misfit(self.shape_of(key) or values.ANYTHING, stored)

    def is_kind_of(self, facts: FromClause) -> Condition:
        """For a row of `fact`, `head` or any table with the column `kind`."""
        return facts.c.kind == constant(self.name)

    def standing_on_stale_papers(self, reviewer: Value = head.c.owner) -> Subquery:
        """What a derivation starts from: the values on the records of the stale papers.

        It has the columns `paper`, `key`, `fact`, `value`, and `reviewer` for the present id of the given one.
        """
        records = CrossJoin(stale, member, member.c.paper == stale.c.paper)
        return (
            select(member.c.paper, head.c.key, head.c.fact, head.c.value, present_id(reviewer).label("reviewer"))
            .select_from(records.cross_join(head, and_(self.is_kind_of(head), head.c.subject == member.c.id)))
            .where(head.c.value.is_not(None))
            .subquery()
        )

    def visible_rows(self) -> Subquery:
        """Its derived table, without what the reader may not see."""
        assert isinstance(self.derived, Derivation)
        rows = self.derived.table.alias()
        is_yours = rows.c.reviewer == YOU if self.owned else false()
        visible = select(rows).where(
            self.is_kind_of(rows) if "kind" in rows.c else true(),
            self.visibility.shows(is_yours=is_yours, paper=rows.c.paper, round_id=rows.c.get("round")),
        )
        if self.sharing.private_key is not None:
            visible = visible.where(or_(not_(rows.c.private), is_yours))
        return visible.subquery()

    def count_stored_rows(self) -> Rows:
        """Counts the rows of its derived table, hidden ones included."""
        assert isinstance(self.derived, Derivation)
        return select(func.count()).select_from(self.derived.table)

    def shows(self, facts: FromClause, paper: Value) -> Condition:
        """Whether a row of `fact` or `head` on a paper is of this kind, and one that the reader may see."""
        is_yours = among(without_index(facts.c.owner), YOUR_IDS)
        shown = and_(
            self.is_kind_of(facts),
            self.visibility.shows(is_yours=is_yours, paper=paper, round_id=first_id_in(facts.c.key)),
        )
        if self.sharing.private_key is None:
            return shown
        return and_(shown, or_(facts.c.key != self.sharing.private_key, is_yours))
