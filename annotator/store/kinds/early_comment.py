"""A comment that a reviewer wrote before rating the paper. The rating takes it over. The key is the round."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import NOT_COUNTED
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT

EARLY_COMMENT: Kind = Kind(
    name="early_comment",
    about=About.RECORD,
    owned=True,
    value=TEXT,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.OWNER,
    is_work=True,
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=NOT_COUNTED,
    history=None,
)
