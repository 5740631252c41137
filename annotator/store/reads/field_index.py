"""The values of one field on all papers, as arrays that answer a filter, its counts and an order at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from annotator.core.fields import values
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Origin, Value, ValueType
from annotator.core.fields.literals import day_number, day_of_number, whole_if_possible
from annotator.core.query import Interval, Text
from annotator.core.words import words

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
# One item of a list, or a whole value of any other type.
Item = str | int | float | bool


@dataclass(frozen=True, eq=False)
class DistinctValues:
    """Values with their lists taken apart. The nth value has the next `sizes[n]` of the `codes` of the `items`."""

    items: list[Item]
    codes: Numbers
    sizes: Numbers

    @classmethod
    def of(cls, distinct: Iterable[Value | None]) -> "DistinctValues":
        code_of: dict[Item, int] = defaultdict(count().__next__)
        codes: list[int] = []
        sizes = []
        for value in distinct:
            own = value if isinstance(value, tuple) else () if value is None else (value,)
            codes += map(code_of.__getitem__, own)
            sizes.append(len(own))
        return cls(list(code_of), np.array(codes, np.int64), np.array(sizes, np.int64))


@dataclass(frozen=True, eq=False)
class FieldIndex:
    """Paper `papers[i]` has the item `items[codes[i]]`. No such pair is there twice, and they are in order of paper."""

    field: FieldDefinition
    items: Sequence[Item]
    papers: Numbers
    codes: Numbers

    @classmethod
    def of(cls, field: FieldDefinition, distinct: DistinctValues, papers: Numbers, places: Numbers) -> "FieldIndex":
        """Paper `papers[i]` has the value at `places[i]` among the `distinct` ones."""
        starts, repeats = np.cumsum(distinct.sizes) - distinct.sizes, distinct.sizes[places]
        within = np.arange(repeats.sum()) - np.repeat(np.cumsum(repeats) - repeats, repeats)
        items, codes = distinct.items, distinct.codes[np.repeat(starts[places], repeats) + within]
        if field.type.has_options:
            items, codes = _without_regard_to_case(items, codes)
        pairs = np.sort(np.repeat(papers, repeats) << 32 | codes)
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return cls(field, items, pairs >> 32, pairs & 0xFFFFFFFF)

    def having(self, wanted: Text | Interval | None, size: int) -> Mask:
        """For each paper number, whether it has the wanted value; or any, if that is None."""
        mask = np.zeros(size, bool)
        mask[self.papers if wanted is None else self.papers[self._fitting(wanted)[self.codes]]] = True
        return mask

    def counts(self, found: Mask, most: int | None, always: Sequence[str]) -> tuple[list[tuple[str, int]], int]:
        """The commonest choices on the papers that were found, with those in `always`; and how many there are."""
        counts = np.bincount(self.codes[found[self.papers]], minlength=len(self.items))
        present = np.flatnonzero(counts)
        least = np.partition(counts[present], -most)[-most] if most and most < len(present) else 0
        leading = present[counts[present] >= least]
        leading = leading[np.lexsort((self._ranks[leading], -counts[leading]))][:most]
        counted = {values.spell(self.items[code]): int(counts[code]) for code in leading.tolist()}
        for label in always:
            code = self._code_by_text.get(folded(label))
            counted |= {label: 0} if code is None else {values.spell(self.items[code]): int(counts[code])}
        places = {option.label: at for at, option in enumerate(self.field.options)}
        return sorted(counted.items(), key=lambda pair: places.get(pair[0], 0)), len(present)

    def extent(self, found: Mask) -> tuple[str, str] | None:
        """The least and the greatest number or date on the papers that were found."""
        present = self._numbers[self.codes[found[self.papers]]]
        if not len(present):
            return None
        low, high = float(present.min()), float(present.max())
        if self.field.type is ValueType.DATE:
            return day_of_number(low), day_of_number(high)
        return str(whole_if_possible(round(low, 6))), str(whole_if_possible(round(high, 6)))

    def divides(self, found: Mask) -> bool:
        """Whether some value is on some of these papers and not on all. A column needs two values for that to say
        more than which file a paper came from.
        """
        counts = np.bincount(self.codes[found[self.papers]])
        is_varied = self.field.is_editable or np.count_nonzero(counts) > 1
        return bool(is_varied and np.any((counts > 0) & (counts < np.count_nonzero(found))))

    def in_order(self, papers: Numbers, size: int, *, reverse: bool) -> Numbers:
        """Those without a value come last, and equals keep their order. A list goes by its first item in that order."""
        ranks = len(self.items) - 1 - self._ranks if reverse else self._ranks
        keys = np.full(size, len(self.items))
        np.minimum.at(keys, self.papers, ranks[self.codes])
        return papers[np.argsort(keys[papers], kind="stable")]

    def _fitting(self, wanted: Text | Interval) -> Mask:
        """A choice is found by its whole label. Words that are no label find the choices that have them."""
        if isinstance(wanted, Interval):
            return (self._numbers >= wanted.low) & (self._numbers <= wanted.high)
        text, fitting = folded(wanted.text), np.zeros(len(self.items), bool)
        if self.field.type in (ValueType.TEXT, ValueType.LINK):
            return np.fromiter((text in own for own in self._texts), bool, len(self.items))
        is_label = self.field.type is ValueType.YES_NO or text in map(folded, self.field.choices)
        if wanted.stem and text in self._code_by_text:
            fitting[self._code_by_text[text]] = True
        elif words(text) and not (wanted.stem and is_label):
            part = " " + " ".join(words(text)) + ("" if wanted.prefix else " ")
            fitting[[code for code, own in enumerate(self._spaced_words) if part in own]] = True
        return fitting

    @cached_property
    def _texts(self) -> list[str]:
        return [folded(values.spell(item)) for item in self.items]

    @cached_property
    def _code_by_text(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self._texts)}

    @cached_property
    def _spaced_words(self) -> list[str]:
        return [f" {' '.join(words(text))} " for text in self._texts]

    @cached_property
    def _numbers(self) -> NDArray[np.float64]:
        return np.array([day_number(item) if isinstance(item, str) else item for item in self.items], np.float64)

    @cached_property
    def _ranks(self) -> Numbers:
        """Choices that somebody listed keep that order, so that "Low" comes before "High"."""
        if self.field.type.is_numeric or self.field.type is ValueType.DATE:
            return np.unique(self._numbers, return_inverse=True)[1]
        has_own_order = self.field.type.has_options and self.field.origin is not Origin.IMPORTED
        places = {folded(option.label): at for at, option in enumerate(self.field.options) if has_own_order}
        keys = [(places.get(text, 0), text) for text in self._texts]
        rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
        return np.array([rank_of[key] for key in keys], np.int64)


def _without_regard_to_case(items: list[Item], codes: Numbers) -> tuple[list[Item], Numbers]:
    """Of "Deep Learning" and "deep learning", the commoner spelling stands for both."""
    commonest_first = np.argsort(-np.bincount(codes, minlength=len(items)), kind="stable").tolist()
    code_of: dict[str, int] = {}
    kept: list[Item] = []
    renumbered = np.zeros(len(items), np.int64)
    for old in commonest_first:
        renumbered[old] = code_of.setdefault(folded(str(items[old])), len(code_of))
        if len(code_of) > len(kept):
            kept.append(items[old])
    return kept, renumbered[codes]
