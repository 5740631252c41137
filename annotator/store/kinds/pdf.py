"""The path of a PDF that a reviewer has linked to a paper. It means nothing on another computer."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT

PDF: Kind = Kind(
    name="pdf",
    about=About.RECORD,
    owned=True,
    value=TEXT,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.NOBODY),
    visibility=Visibility.OWNER,
    is_work=False,
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
