"""Who is reading, and in which round."""

from collections.abc import Mapping
from dataclasses import dataclass

from annotator.core.verdicts import Scale
from annotator.store.reads.names import Named


@dataclass(frozen=True, slots=True)
class Viewpoint:
    you: Named
    round: Named
    scales: Mapping[str, Scale]

    @property
    def scale(self) -> Scale:
        return self.scale_of(self.round.id)

    def scale_of(self, round_id: str) -> Scale:
        return self.scales.get(round_id, Scale())

    @property
    def parameters(self) -> dict[str, object]:
        """What SQL in the read layer may refer to as `:you`, `:round` and `:gap`."""
        return {"you": self.you.id, "round": self.round.id, "gap": self.scale.dispute_gap}
