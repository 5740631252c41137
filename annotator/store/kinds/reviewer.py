"""A person in the project. The key says which of their details it is."""

from sqlalchemy import and_, or_, select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import FOR_EVERYONE, Audience, Listing, Recipient, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, TEXTS, WHOLE
from annotator.store.expressions import Condition, Rows, json_part
from annotator.store.kinds.project import PROJECT
from annotator.store.tables.derived import head

_DETAILS = {
    "name": TEXT,
    "assignable": MARK,  # true once they were added by name, and false once they have retired
    "email": TEXT,
    "capacity": WHOLE,  # the most papers that they take in a round
    "profile": TEXTS,  # texts that show what they know
}


def _chairs() -> Rows:
    is_chair = PROJECT.is_kind_of(head), head.c.key == "chair", head.c.value.is_not(None)
    return select(FOR_EVERYONE, json_part(head.c.value)).where(*is_chair)


def _is_theirs_or_the_chairs_name(to: Recipient) -> Condition:
    is_chairs = to.is_listed(to.fact.c.subject, Listing("chairs", _chairs))
    return or_(to.is_them(to.fact.c.subject), and_(to.fact.c.key == "name", is_chairs))


REVIEWER: Kind = Kind(
    name="reviewer",
    about=About.NAME,
    owned=False,
    value=_DETAILS,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE, only_if=_is_theirs_or_the_chairs_name, in_every_bundle=("name",)),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NAMES,
    # Merging two reviewers changes whose tags blinding hides.
    effects=Effect.TAGS,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
