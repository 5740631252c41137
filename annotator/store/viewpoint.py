"""Who is reading and in which round, and the parameters through which a statement knows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sqlalchemy import Integer, Text, bindparam

from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.store import reason_rule
from annotator.store.expressions import json_list

# A statement that uses any of these is run with `Viewpoint.parameters`.
YOU = bindparam("you", type_=Text)
YOUR_IDS = bindparam("your_ids", type_=Text)
YOU_ARE_CHAIR = bindparam("you_are_chair", type_=Integer)
THIS_ROUND = bindparam("this_round", type_=Text)
ROUND_IS_WHOLE = bindparam("round_is_whole", type_=Integer)
DISPUTE_GAP = bindparam("dispute_gap", type_=Integer)
MIDDLE = bindparam("middle", type_=Integer)
REASON_RULE = bindparam("reason_rule", type_=Text)
BLIND_ROUNDS = bindparam("blind_rounds", type_=Text)
ANY_PAPER_IS_BLIND = bindparam("any_paper_is_blind", type_=Integer)
EVERY_PAPER_IS_BLIND = bindparam("every_paper_is_blind", type_=Integer)


@dataclass(frozen=True, slots=True)
class Named:
    """A tag, reviewer, round or saved search.

    `ids` are all that share the name, the present one first. One that was deleted is not `listed`.
    """

    name: str
    ids: tuple[str, ...]
    listed: bool = False
    rank: int = 0

    @property
    def id(self) -> str:
        return self.ids[0]


@dataclass(frozen=True)
class Viewpoint:
    """`rounds` has every round by id, oldest first. `chairs` are the ids of those who may change them.

    `file` is the project's, beside which its PDFs lie.
    """

    you: Named
    round: Named
    rounds: Mapping[str, Round]
    chairs: frozenset[str]
    fields: Catalogue = field(default_factory=lambda: NO_FIELDS)
    file: Path = Path("project")

    @cached_property
    def hides_authors(self) -> bool:
        """Once a round hides the authors of all papers, only the chair can see them by going back to an earlier one."""
        later = [] if self.is_chair else list(self.rounds.values())[list(self.rounds).index(self.round.id) :]
        return self.settings.hides_authors or any(round_.hides_authors and round_.whole for round_ in later)

    def gives_authors(self, *, is_asked: bool) -> bool:
        """Whether a reviewer gets a paper's. One that only their work brings may be of a round that hides them."""
        return not self.hides_authors and (is_asked or not any(own.hides_authors for own in self.rounds.values()))

    @property
    def is_chair(self) -> bool:
        return not self.chairs or not self.chairs.isdisjoint(self.you.ids)

    @property
    def settings(self) -> Round:
        return self.rounds[self.round.id]

    @property
    def scale(self) -> Scale:
        return self.settings.scale

    @property
    def is_blinded(self) -> bool:
        return any(round_.blind for round_ in self.rounds.values())

    def scale_of(self, round_id: str) -> Scale:
        return self.rounds[round_id].scale if round_id in self.rounds else Scale()

    @cached_property
    def parameters(self) -> dict[str, object]:
        blind = {id_: round_ for id_, round_ in self.rounds.items() if round_.blind}
        return {
            YOU.key: self.you.id,
            YOUR_IDS.key: json_list(self.you.ids),
            YOU_ARE_CHAIR.key: self.is_chair,
            THIS_ROUND.key: self.round.id,
            ROUND_IS_WHOLE.key: self.settings.whole,
            DISPUTE_GAP.key: self.scale.dispute_gap,
            MIDDLE.key: self.scale.middle,
            REASON_RULE.key: reason_rule.of(self.settings),
            BLIND_ROUNDS.key: json_list(blind),
            ANY_PAPER_IS_BLIND.key: bool(blind),
            EVERY_PAPER_IS_BLIND.key: any(round_.whole for round_ in blind.values()),
        }
