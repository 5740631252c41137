"""One of the choices of a field. The subject is the field, and the key is the option's id."""

from typing import NotRequired, TypedDict

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Mark, Shape, Whole
from annotator.store.kinds.field import is_about_a_question


class StoredOption(TypedDict):
    """One that is `removed` was so on purpose. Undoing its creation deletes it instead.

    `former` are the labels that it once had. One that was merged has the id of the option that it went `into`.
    """

    label: str
    place: Whole
    removed: NotRequired[Mark]
    former: NotRequired[list[str]]
    into: NotRequired[str]


OPTION: Kind = Kind(
    name="option",
    about=About.NAME,
    owned=False,
    value=Shape(StoredOption),
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE, only_if=is_about_a_question),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.DEFINITIONS,
    effects=Effect.VIEWPOINT,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
