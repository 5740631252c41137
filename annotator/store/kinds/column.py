"""How an imported column is read and shown. The subject is made of the column's name, and the key is the setting."""

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, TEXTS

SETTINGS = {
    "name": TEXT,
    "former": TEXTS,  # the names that it once had
    "type": TEXT,  # in place of the inferred one
    "shown": MARK,
    "hidden": MARK,
    "role": TEXT,  # the field of a record that it stands in for
}

COLUMN: Kind = Kind(
    name="column",
    about=About.NAME,
    owned=False,
    value=SETTINGS,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.COLUMNS,
    effects=Effect.VIEWPOINT,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
