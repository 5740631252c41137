"""How a reviewer's queue is ordered in a round, and the sentence that says what they are looking for."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT

QUEUE: Kind = Kind(
    name="queue",
    about=About.ROUND,
    owned=True,
    value={"order": TEXT, "interest": TEXT},
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.OWNER,
    is_work=False,
    derived=Feeds.NOTHING,
    effects=Effect.VIEWPOINT,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
