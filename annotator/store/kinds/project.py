"""What is set for the whole project. The key says which setting it is."""

from typing import TypedDict

from annotator.core.changes import Effect
from annotator.core.group.schedule import Series
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT, TEXTS, Shape, Whole


class _Series(TypedDict):
    start: str
    zone: str
    weeks: Whole
    skip: str
    length: Whole
    place: str


_SETTINGS = {
    "chair": TEXT,  # the id of a reviewer
    "purpose": TEXT,  # what the project is used for, if somebody has chosen
    "template": TEXT,  # what a new note starts with
    "green": TEXTS,  # words to mark in every abstract
    "red": TEXTS,
    "series": Shape(_Series, Series.from_json),  # how the meetings were last scheduled
}


PROJECT: Kind = Kind(
    name="project",
    about=About.PROJECT,
    owned=False,
    value=_SETTINGS,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE, in_every_bundle=tuple(_SETTINGS)),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NOTHING,
    effects=Effect.VIEWPOINT,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
