"""What a report says of the search that a source came from. The key says which part it is."""

from datetime import date

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT, TEXTS, WHOLE, Shape

DESCRIPTION: Kind = Kind(
    name="description",
    about=About.SOURCE,
    owned=False,
    value={
        "label": TEXT,
        "kind": TEXT,
        "searched": Shape(date),
        "strategy": TEXT,
        "update": WHOLE,  # which update of the review a person says that it belongs to; 0 is the first version
        "arrived": WHOLE,  # the same, as it seemed when it was imported
        "included_before": TEXTS,  # the ids of the records that the finished review included when it was imported
    },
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
    history=None,
)
