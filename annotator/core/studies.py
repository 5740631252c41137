"""Which papers are reports of one study."""

from collections import defaultdict
from collections.abc import Iterable


class Grouping:
    """Papers that share an id are one study, and so are those that a chain of shared ids connects."""

    def __init__(self, ties: Iterable[tuple[int, str]]) -> None:
        """Takes each paper with each of its ids."""
        self._ties = list(ties)
        by_id = defaultdict(list)
        for paper, id_ in self._ties:
            by_id[id_].append(paper)
        self._studies: dict[int, frozenset[int]] = {}
        for papers in by_id.values():
            joined = frozenset[int]().union(*{self.reports(paper) for paper in papers})
            self._studies |= dict.fromkeys(joined, joined)

    def reports(self, paper: int) -> frozenset[int]:
        """All the papers of its study, itself included."""
        return self._studies.get(paper, frozenset([paper]))

    def studies(self, papers: Iterable[int]) -> list[list[int]]:
        """Sorts these papers by study, and keeps their order."""
        by_study = defaultdict(list)
        for paper in papers:
            by_study[self.reports(paper)].append(paper)
        return list(by_study.values())

    def ids_of(self, papers: Iterable[int]) -> list[str]:
        wanted = set(papers)
        return sorted({id_ for paper, id_ in self._ties if paper in wanted})

    def without(self, papers: Iterable[int]) -> "Grouping":
        gone = set(papers)
        return Grouping(tie for tie in self._ties if tie[0] not in gone)
