"""A person's word that two records are the "same" paper or "different" ones. It beats the detector's."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT


def _tell(past: PastFact) -> str:
    wording = {"same": "Merged with another paper", "different": "Kept apart from another paper"}
    return wording.get(past.value, "Withdrew a verdict on a pair")


LINK: Kind = Kind(
    name="link",
    about=About.PAIR,
    owned=False,
    value=TEXT,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.LINKS,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
