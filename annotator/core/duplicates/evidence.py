"""What two records agree and disagree on. True is agreement, False a conflict, and None says nothing."""

from functools import cached_property

from annotator.core.duplicates import authors
from annotator.core.duplicates.abstracts import SAME, UNRELATED, Overlap
from annotator.core.duplicates.places import same_venue
from annotator.core.duplicates.profile import Profile


class Evidence:
    """Most pairs are settled by their titles, so the costly parts are worked out only when asked for."""

    def __init__(self, a: Profile, b: Profile) -> None:
        self._a, self._b = a, b
        both = [(kind, value == b.identifiers[kind]) for kind, value in a.identifiers.items() if kind in b.identifiers]
        # The name of an identifier that is the same, and of one that differs.
        self.identifier = next((kind for kind, same in both if same), "")
        self.other_identifier = next((kind for kind, same in both if not same), "")
        self.years_apart = abs(a.record.year - b.record.year) if a.record.year and b.record.year else None
        self.both_paged = bool(a.record.pages and b.record.pages)

    @cached_property
    def authors(self) -> bool | None:
        share = authors.shared(self._a.authors, self._b.authors)
        return None if share is None or 0.25 < share < 0.6 else share >= 0.6

    @cached_property
    def abstracts(self) -> Overlap | None:
        a, b = self._a, self._b
        have_both = a.record.abstract and b.record.abstract and a.abstract and b.abstract
        return Overlap.of(a.abstract, b.abstract) if have_both else None

    @property
    def same_abstract(self) -> bool:
        return self.abstracts is not None and self.abstracts.contained >= SAME

    @property
    def other_abstract(self) -> bool:
        return self.abstracts is not None and self.abstracts.contained < UNRELATED

    @cached_property
    def venue(self) -> bool | None:
        a, b = self._a.place.venue, self._b.place.venue
        return same_venue(a, b) if a and b else None

    @property
    def volume(self) -> bool | None:
        a, b = self._a.place.volume, self._b.place.volume
        return a == b if a and b else None

    @property
    def issue(self) -> bool | None:
        a, b = self._a.place.issue, self._b.place.issue
        return a == b if a and b else None

    @cached_property
    def pages(self) -> bool | None:
        if not self.both_paged:
            return None
        a, b = self._a.place.pages, self._b.place.pages
        if not a.firsts.isdisjoint(b.firsts):
            return True if a.firsts != {1} or a.last == b.last else None
        if a.last and a.last == b.last:
            return True if a.firsts and b.firsts and abs(min(a.firsts) - min(b.firsts)) < 3 else None
        return False if a.is_sound and b.is_sound and (a.prefix == "e") == (b.prefix == "e") else None

    @property
    def is_long(self) -> bool:
        """Whether one has more pages than a letter or a meeting's abstract, of which a page holds several."""
        return max(self._a.place.pages.length, self._b.place.pages.length) > 2

    @property
    def same_range(self) -> bool:
        a, b = self._a.place.pages, self._b.place.pages
        return bool(self.pages) and min(a.length, b.length) > 2 and a.last == b.last

    @cached_property
    def stages(self) -> bool:
        """Whether one is a preprint or from a meeting, and the other is not."""
        a, b = self._a.place, self._b.place
        shorter, longer = sorted((a.pages.length, b.pages.length))
        if 0 < shorter <= 2 and longer > 4 and not self.pages:
            return True
        if a.is_preprint != b.is_preprint:
            return bool((b if a.is_preprint else a).venue or self.other_identifier)
        if self.venue and a.is_supplement != b.is_supplement:
            return self._is_article(self._b if a.is_supplement else self._a)
        return self.venue is False and (a.is_supplement != b.is_supplement or a.is_meeting != b.is_meeting)

    def _is_article(self, unmarked: Profile) -> bool:
        """Whether the record that is not marked as from a meeting shows that it is not. Most merely lack the mark."""
        place, ours, theirs = unmarked.place, self._a.record, self._b.record
        if self.years_apart != 0 or self.conflicts or self.other_abstract:
            return True
        if place.is_meeting or (ours.pages and ours.pages == theirs.pages):
            return False
        is_online_first = "DOI" in unmarked.identifiers and not place.volume and not self.identifier
        return place.pages.length > 2 or is_online_first

    @cached_property
    def same_pages(self) -> bool:
        """Whether both point to one page of one publication."""
        if not self.pages or (self.years_apart or 0) > 1:
            return bool(self.pages and self.volume and self.venue)
        same_year = self.years_apart == 0
        return bool(
            self.volume or ((self.volume is None or same_year) and (self.venue or (self.same_range and same_year)))
        )

    @property
    def place(self) -> str:
        """The name of what ties both to one place, if anything does."""
        return self.identifier or (f"{'volume' if self.volume else 'year'} and pages" if self.same_pages else "")

    @property
    def is_compatible(self) -> bool:
        """Whether nothing but perhaps the authors conflicts."""
        is_near = not self.other_identifier and (self.years_apart or 0) <= 1
        return is_near and False not in (self.venue, self.volume, self.issue, self.pages)

    @cached_property
    def conflicts(self) -> list[str]:
        found = {
            f"{self.other_identifier}s": bool(self.other_identifier),
            "authors": self.authors is False,
            "years": (self.years_apart or 0) > 1,
            "venues": self.venue is False,
            "volumes": self.volume is False,
            "issues": self.issue is False,
            "pages": self.pages is False,
        }
        return [name for name, differs in found.items() if differs]
