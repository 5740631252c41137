"""That a reviewer rated a paper when the queue offered it. The key is the round.

The numbers of these facts give the order of reading, on which the test for stopping rests.
"""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import NOT_COUNTED
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK

TURN: Kind = Kind(
    name="turn",
    about=About.RECORD,
    owned=True,
    value=MARK,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.OWNER,
    is_work=False,
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=NOT_COUNTED,
    history=None,
)
