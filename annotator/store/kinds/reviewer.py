"""A person in the project. The key says which of their details it is."""

from sqlalchemy import and_, or_, select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import THEIR_IDS, Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, TEXTS, WHOLE
from annotator.store.expressions import Condition, among, json_part
from annotator.store.kinds.project import PROJECT
from annotator.store.tables.derived import head
from annotator.store.tables.lasting import fact

_DETAILS = {
    "name": TEXT,
    "assignable": MARK,  # true once they were added by name, and false once they have retired
    "email": TEXT,
    "capacity": WHOLE,  # the most papers that they take in a round
    "profile": TEXTS,  # texts that show what they know
}


def _is_theirs_or_the_chairs_name() -> Condition:
    chairs = select(json_part(head.c.value)).where(PROJECT.is_kind_of(head), head.c.key == "chair")
    return or_(among(fact.c.subject, THEIR_IDS), and_(fact.c.key == "name", fact.c.subject.in_(chairs)))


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
