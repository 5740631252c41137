"""A tag's name and colour. Putting it on a paper is a fact of the kind `tagging`."""

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Listing, Recipient, Sharing, Writer
from annotator.store.declaring.values import TEXT
from annotator.store.expressions import Condition, Rows
from annotator.store.tables.lasting import fact
from annotator.store.tables.text_indexes import text_indexes

tag_indexes = text_indexes("tag", "text", "tag UNINDEXED")


def _uses() -> Rows:
    use = fact.alias()
    return select(use.c.owner, use.c.key).where(use.c.kind == "tagging")


def _was_used_by_them(to: Recipient) -> Condition:
    """The names of other people's tags would show what they think."""
    return to.is_listed(to.fact.c.subject, Listing("tags", _uses))


TAG: Kind = Kind(
    name="tag",
    about=About.NAME,
    owned=False,
    value={"name": TEXT, "colour": TEXT},
    writer=Writer.CREATOR,
    sharing=Sharing(Audience.EVERYONE, only_if=_was_used_by_them, where_mentioned=("name",)),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NAMES,
    effects=Effect.TAGS,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
