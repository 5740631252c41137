"""One of your own fields, or a question on a form. The key says which of its settings it is."""

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.core.verdicts import Scale
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import FOR_EVERYONE, Audience, Listing, Recipient, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, TEXTS, WHOLE, Shape
from annotator.store.expressions import Condition, Rows
from annotator.store.kinds.round import LABELS
from annotator.store.tables.lasting import fact

SETTINGS = {
    "name": TEXT,
    "former": TEXTS,  # the names that it once had
    "round": TEXT,  # the id of the round whose form asks it
    "place": WHOLE,
    "type": TEXT,  # one that only a later version knows is read as text
    "scale": Shape(str, Scale.parse),
    "labels": LABELS,
    "help": TEXT,
    "section": TEXT,
    "long": MARK,
    "shown": MARK,
    "required": MARK,
    "confidential": MARK,
    "removed": MARK,  # on purpose; undoing a field's creation deletes its name instead
}
# The settings that say what its values mean.
MEANING = ("type", "scale")


def _questions() -> Rows:
    setting = fact.alias()
    return select(FOR_EVERYONE, setting.c.subject).where(FIELD.is_kind_of(setting), setting.c.key == "round")


def is_about_a_question(to: Recipient) -> Condition:
    """Your own fields are shared like decisions, so a reviewer gets none."""
    return to.is_listed(to.fact.c.subject, Listing("questions", _questions))


FIELD: Kind = Kind(
    name="field",
    about=About.NAME,
    owned=False,
    value=SETTINGS,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE, only_if=is_about_a_question),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.DEFINITIONS,
    effects=Effect.VIEWPOINT,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
