"""What an import did. The window is handed this by a job, and need not load the readers for it."""

from dataclasses import dataclass, field, replace

from annotator.core.changes import Changed
from annotator.core.wording import count

_ADDED_UP = "read", "added", "duplicates", "problems", "sources", "warnings", "pdfs"


@dataclass(frozen=True, slots=True)
class ImportReport:
    """`read = added + duplicates`. `problems` has a line for each skipped entry, and `sources` names the new ones.

    `warnings` say what was ambiguous or left out. `brought` is the step that added tags, notes and decisions.
    `pdfs` counts the files that were attached.
    """

    read: int
    added: int
    duplicates: int
    to_check: int
    papers: int
    problems: tuple[str, ...]
    sources: tuple[str, ...]
    changed: Changed
    warnings: tuple[str, ...] = ()
    brought: Changed = field(default_factory=Changed)
    pdfs: int = 0

    @property
    def skipped(self) -> int:
        return len(self.problems)

    def followed_by(self, later: "ImportReport") -> "ImportReport":
        """Both as one report."""
        sums = {name: getattr(self, name) + getattr(later, name) for name in _ADDED_UP}
        return replace(later, **sums, changed=self.changed or later.changed, brought=self.brought)

    def __str__(self) -> str:
        """A summary such as "57 read, 8 duplicates, 49 papers"."""
        parts = [f"{self.read:,} read", count(self.duplicates, "duplicate"), count(self.papers, "paper")]
        parts += [f"{count(self.pdfs, 'PDF')} attached"] if self.pdfs else []
        remarks = {"skipped": self.skipped, "to check": self.to_check}
        more = [f"{number:,} {what}" for what, number in remarks.items() if number]
        return ", ".join(parts) + (f" ({', '.join(more)})" if more else "")
