"""A paper's place in a reading group's programme: picked, pinned or reserve. The key is the shortlist."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT


def _tell(past: PastFact) -> str:
    return f"Made it {past.value} in the programme" if past.value else "Took it out of the programme"


PICK: Kind = Kind(
    name="pick",
    about=About.RECORD,
    owned=False,
    value=TEXT,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.TEAM),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
