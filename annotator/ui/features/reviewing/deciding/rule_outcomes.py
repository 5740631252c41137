"""Which outcomes a rule gives, where several count as the same decision."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from annotator.core.outcomes import Outcome
from annotator.core.verdicts import Decision
from annotator.core.wording import quoted
from annotator.project.reviewing.ranking import Proposal
from annotator.ui.widgets.dropdown import Dropdown


class RuleOutcomes:
    """It has a dropdown for the papers that a rule includes, and one for those that it excludes."""

    def __init__(self, picked: Callable[[str], object]) -> None:
        self.included, self.excluded = (Dropdown(f"Outcome of the {own}", picked) for own in ("included", "excluded"))
        self._boxes = {Decision.INCLUDE: self.included, Decision.EXCLUDE: self.excluded}
        self._outcomes: Sequence[Outcome] = ()
        for box in self._boxes.values():
            box.setMinimumWidth(150)

    def offer(self, outcomes: Sequence[Outcome]) -> None:
        """Outcomes are usually listed from the best to the worst, so the two in the middle are chosen at first."""
        self._outcomes = outcomes
        for word, box in self._boxes.items():
            titles = {own.name: f"as {own.name}" for own in outcomes if own.counts_as is word} or {"": ""}
            usual = list(titles)[-1 if word is Decision.INCLUDE else 0]
            box.offer(titles, box.value if box.count() and box.value in titles else usual)

    def show_choices(self, *, excludes: bool) -> None:
        self.included.setVisible(self.included.count() > 1)
        self.excluded.setVisible(self.excluded.count() > 1 and excludes)

    def name_for(self, word: Decision) -> str:
        """Empty in a round that has no outcome for this word."""
        box = self._boxes.get(word)
        return str(box.value) if box and box.count() else ""

    @property
    def names(self) -> list[str]:
        return [name for word in self._boxes if (name := self.name_for(word))]

    def over_quota(self, proposal: Proposal, papers: Mapping[str, int]) -> list[str]:
        """Warns of each outcome that the proposal would bring over its quota. `papers` counts those that have it."""
        more = Counter(map(self.name_for, proposal.values()))
        return [
            f"This rule would bring {quoted(own.name)} to {then:,}, over its quota of {own.quota:,}."
            for own in self._outcomes
            if own.quota is not None
            and more[own.name]
            and (then := papers.get(own.name, 0) + more[own.name]) > own.quota
        ]
