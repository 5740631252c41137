"""The accepted papers as a programme, grouped by outcome."""

from collections import defaultdict
from pathlib import Path

from annotator.core import cells
from annotator.core.errors import AnnotatorError
from annotator.core.markup import Span, render
from annotator.core.outcomes import over_quota
from annotator.core.papers import Paper
from annotator.core.programme import Contribution, Programme, paragraphs
from annotator.project.authority import require_chair
from annotator.project.context import Context, Subject
from annotator.project.letters.composing import numbered, spell_authors
from annotator.project.letters.stationery import read_settings
from annotator.project.library.exports import Exports
from annotator.project.library.papers import Papers
from annotator.store.reads import decisions, papers, short_ids

SUFFIXES = (".html", ".docx")


class AcceptedPapers(Subject):
    def __init__(self, context: Context, papers: Papers, exports: Exports) -> None:
        super().__init__(context)
        self._papers = papers
        self._exports = exports

    def programme(self, *, abstracts: bool = True, show_authors: bool = False) -> Programme:
        """Papers stand in the order of importing, which says nothing of their ratings.

        Authors that the round hides are left out, unless the chair asks to `show_authors`.
        """
        with self._context.reading() as (connection, view):
            settings, numbers = read_settings(connection, view), self._papers.find("decision:include")
            if show_authors and view.hides_authors:
                require_chair(connection, view, "show the authors")
            loaded = papers.load(connection, settings.view if show_authors else view, numbers)
        if not numbers:
            raise AnnotatorError("No paper is accepted yet, so there is no programme; accept some first.")
        groups = defaultdict[str, list[Contribution]](list, {own.name: [] for own in view.settings.outcomes})
        for number in sorted(numbers, key=lambda number: not loaded[number].outcome):
            groups[loaded[number].outcome].append(_contribution(loaded[number], abstracts))
        filled = {name: own for name, own in groups.items() if own}
        plain = "Accepted papers" if len(filled) == 1 else "Also accepted"
        return Programme(settings.event, [(name or plain, own) for name, own in filled.items()], self.warnings())

    def warnings(self) -> list[str]:
        """What should be put right before the outcomes are made known."""
        with self._context.reading() as (connection, view):
            contested = sorted(short_ids.of_papers(connection, decisions.in_conflict(connection, view)).values())
            warnings = over_quota(view.settings.outcomes, decisions.count_round_outcomes(connection, view))
        if contested:
            warnings.append(f"Left out, since two copies decided them differently: {numbered(contested)}.")
        return warnings

    def save(self, path: str | Path, *, abstracts: bool = True, show_authors: bool = False) -> Programme:
        """Writes it as .html or .docx."""
        programme = self.programme(abstracts=abstracts, show_authors=show_authors)
        if Path(path).suffix.lower() == ".docx":
            from annotator.formats.writers.programme_word import word

            data = word(programme)
        else:
            from annotator.formats.writers.programme_page import page

            data = page(programme).encode()
        self._exports.save_bytes(path, data, SUFFIXES)
        return programme


def _contribution(paper: Paper, with_abstract: bool) -> Contribution:
    """A paper without a title has the heading that was drawn from its text."""
    title = render(" ".join(paper.fields.title.split())) or [Span(paper.heading)]
    abstract = paragraphs(render(paper.fields.abstract)) if with_abstract else []
    return Contribution(cells.short_id(paper), title, spell_authors(paper), abstract)
