"""Who is reading, and in which round."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.store.kinds import Kind
from annotator.store.reads import names
from annotator.store.reads.names import Named
from annotator.store.sql import Sql, array

_PROPERTIES = ("scale", "labels", "criteria", "reasons", "blind", "hides_authors", "limited", "per_paper", "shortlist")


@dataclass(frozen=True)
class Viewpoint:
    """`rounds` has every round by id, oldest first."""

    you: Named
    round: Named
    rounds: Mapping[str, Round]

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
        """What SQL in the read layer may refer to."""
        blind = {id_: round_ for id_, round_ in self.rounds.items() if round_.blind}
        return {
            "you": self.you.id,
            "round": self.round.id,
            "gap": self.scale.dispute_gap,
            "whole": self.settings.whole,
            "blind": bool(blind),
            "blind_rounds": array(blind),
            "all_blind": any(round_.whole for round_ in blind.values()),
        }


def rounds(sql: Sql) -> dict[str, Round]:
    stored = {key: names.properties(sql, Kind.ROUND, key) for key in _PROPERTIES}
    found = {}
    for named in sorted(names.every(sql, Kind.ROUND), key=lambda named: (named.rank, named.id)):
        own = {key: values[named.id] for key, values in stored.items() if named.id in values}
        found[named.id] = Round(
            named.name,
            Scale.parse(own.get("scale", "1-5")),
            {int(point): text for point, text in own.get("labels", {}).items()},
            own.get("criteria", ""),
            tuple(own.get("reasons", ())),
            own.get("blind", False),
            own.get("hides_authors", False),
            not own.get("limited"),
            own.get("per_paper", 0),
            bool(own.get("shortlist")),
        )
    return found
