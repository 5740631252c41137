"""How well raters agree. A figure that the ratings do not define is None."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

# One paper's ratings, by reviewer.
Unit = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class PairAgreement:
    a: str
    b: str
    papers: int
    percent: float
    kappa: float | None


@dataclass(frozen=True, slots=True)
class Agreement:
    """Over the `papers` with two ratings or more. `cohen` is the mean of the pairs' kappas."""

    papers: int
    percent: float | None
    alpha: float | None
    fleiss: float | None
    cohen: float | None
    pairs: Sequence[PairAgreement]


def agreement(units: Iterable[Unit], *, ordinal: bool) -> Agreement:
    shared = [unit for unit in units if len(unit) > 1]
    tallies = [Counter(unit.values()) for unit in shared]
    totals = Counter(value for unit in shared for value in unit.values())
    pairs = _pairs(shared)
    kappas = [pair.kappa for pair in pairs if pair.kappa is not None]
    if not shared:
        return Agreement(0, None, None, None, None, ())
    observed = sum(sum(n * (n - 1) for n in t.values()) / (t.total() * (t.total() - 1)) for t in tallies) / len(shared)
    fleiss = _kappa(observed, sum(n * n for n in totals.values()) / totals.total() ** 2)
    cohen = sum(kappas) / len(kappas) if kappas else None
    return Agreement(len(shared), 100 * observed, _alpha(tallies, totals, ordinal), fleiss, cohen, pairs)


def _kappa(observed: float, by_chance: float) -> float | None:
    return None if by_chance == 1 else (observed - by_chance) / (1 - by_chance)


def _pairs(units: Sequence[Unit]) -> list[PairAgreement]:
    both: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for unit in units:
        for a, b in combinations(sorted(unit), 2):
            both[a, b].append((unit[a], unit[b]))
    found = []
    for (a, b), ratings in sorted(both.items()):
        size, firsts, seconds = len(ratings), Counter(x for x, _ in ratings), Counter(y for _, y in ratings)
        observed = sum(x == y for x, y in ratings) / size
        by_chance = sum(firsts[value] * seconds[value] for value in firsts) / size**2
        found.append(PairAgreement(a, b, size, 100 * observed, _kappa(observed, by_chance) if size > 1 else None))
    return found


def _alpha(tallies: Sequence[Counter[int]], totals: Counter[int], ordinal: bool) -> float | None:
    """Krippendorff's alpha. The ordinal distance between two values is that of their mean ranks."""
    ranks, below = {}, 0
    for value in sorted(totals):
        ranks[value], below = below + totals[value] / 2, below + totals[value]

    def spread(tally: Counter[int]) -> float:
        """The distances of all pairs, summed without listing them, since a question may have thousands of values."""
        size = tally.total()
        if not ordinal:
            return (size**2 - sum(n * n for n in tally.values())) / (size - 1)
        mean = sum(ranks[value] * n for value, n in tally.items()) / size
        return 2 * size * sum(n * (ranks[value] - mean) ** 2 for value, n in tally.items()) / (size - 1)

    expected = spread(totals)
    return 1 - sum(map(spread, tallies)) / expected if expected else None
