"""The value that a paper has in one of your own fields. The key is the field."""

from sqlalchemy import Index, Integer, Text, select

from annotator.core.changes import Effect
from annotator.store.declaring import field_values
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.expressions import Query
from annotator.store.kinds.field import FIELD
from annotator.store.tables.derived import derived_table

_table = derived_table(
    "own_value",
    {"paper": Integer, "field": Text, "value": Text},
    {"absence": Text},
    Index("own_value_field", "field"),
)


def _rows() -> Query:
    given = field_values.standing(OWN_VALUE)
    return select(given.c.paper, given.c.field, given.c.value, field_values.absence(given))


def _tell(past: PastFact) -> str:
    field, value = field_values.told(past)
    return f"Set {field} to {value}" if value else f"Cleared {field}"


OWN_VALUE: Kind = Kind(
    name="own_value",
    about=About.RECORD,
    owned=False,
    value=field_values.VALUE,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.TEAM),
    visibility=Visibility.UNLESS_CONFLICTED,
    is_work=True,
    derived=Derivation(_table, _rows, depends_on=(FIELD.name,), conflicts=field_values.to_check),
    effects=Effect.NONE,
    search=None,
    paper_part=PaperPart(
        lambda: field_values.shared_on_wanted_papers(OWN_VALUE),
        lambda view, rows: {"own_values": field_values.read_shared(view, rows)},
    ),
    export_columns={},
    noun="field value",
    history=_tell,
)
