"""That a paper is in the trash."""

from functools import cache

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Rows, constant
from annotator.store.tables.derived import State, paper


@cache
def trashed() -> Rows:
    return select(paper.c.n).where(paper.c.state == constant(State.TRASH))


TRASH: Kind = Kind(
    name="trash",
    about=About.RECORD,
    owned=False,
    value=MARK,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.TRASH,
    effects=Effect.NONE,
    search=Search(states={"trashed": trashed}),
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=lambda past: "Moved to the trash" if past.value else "Restored from the trash",
)
