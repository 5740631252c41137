"""A search that was saved under a name."""

from typing import NotRequired, TypedDict

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT, Mark, Shape


class StoredTable(TypedDict):
    """The ids of the fields that are its columns, and of the one that it is sorted by."""

    columns: list[str]
    sort: NotRequired[str]
    reverse: NotRequired[Mark]


SAVED_SEARCH: Kind = Kind(
    name="search",
    about=About.NAME,
    owned=False,
    value={"name": TEXT, "query": TEXT, "table": Shape(StoredTable)},
    writer=Writer.TEAM,
    sharing=Sharing(Audience.TEAM),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NAMES,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
