"""That a paper shows this record's value of a field, and not the longest. The key is the field."""

from annotator.core.changes import Effect
from annotator.core.records import FIELDS
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.kinds.correction import names_no_hidden_author

PREFERENCE: Kind = Kind(
    name="preference",
    about=About.RECORD,
    owned=False,
    value=dict.fromkeys(FIELDS, MARK),
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_REVIEWERS, only_if=names_no_hidden_author),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.FIELDS,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=lambda past: f"Chose which {past.key} to show",
)
