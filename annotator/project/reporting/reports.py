"""A review's flow diagram and its whole report. Their modules load on first use."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.errors import AnnotatorError
from annotator.project.context import Context, Subject
from annotator.project.library.exports import PICTURES, Exports
from annotator.project.library.papers import Papers
from annotator.project.library.sources import Source, Sources
from annotator.store import local
from annotator.store.reads.sources import shown_sightings

if TYPE_CHECKING:
    from annotator.core.report.diagram import Diagram
    from annotator.core.report.document import Block
    from annotator.core.report.prisma import Prisma

REPORTS = (*PICTURES, ".md", ".docx")
# Gives a diagram as the bytes of a file with the suffix ".png" or ".pdf". That takes Qt, so it is handed in.
Draw = Callable[["Diagram", str], bytes]


class Reports(Subject):
    def __init__(self, context: Context, papers: Papers, sources: Sources, exports: Exports) -> None:
        super().__init__(context)
        self._papers, self._sources, self._exports = papers, sources, exports

    def prisma(self) -> "Prisma":
        """What became of every paper. Its `figures()` are the numbers in the boxes."""
        from annotator.project.reporting import counting

        with self._context.reading() as (connection, view):
            return counting.prisma(connection, view)

    def shortcomings(self, prisma: "Prisma | None" = None) -> list[str]:
        """What a journal would still miss. Give the `prisma` if it is at hand."""
        from annotator.project.reporting.shortcomings import shortcomings

        with self._context.reading() as (connection, view):
            return list(shortcomings(connection, view, prisma or self.prisma(), self._searches()))

    def save(self, path: str | Path, draw: Draw | None = None) -> list[Path]:
        """Writes the diagram as .svg, .png or .pdf, or the whole report as .md or .docx. Returns the files.

        Markdown has its diagram in a second file. All but .svg and .md need `draw`.
        """
        from annotator.core.report.diagram import Diagram
        from annotator.formats.writers import report_markdown, svg

        path = Path(path)
        suffix = path.suffix.lower()
        if suffix not in REPORTS:
            raise AnnotatorError(f"{path.name} names no format of a report; end it in one of {', '.join(REPORTS)}.")
        with self._context.reading() as (connection, _):
            if local.get(connection, "for"):
                raise AnnotatorError(
                    "This copy has one reviewer’s share and no decisions; report from the whole project."
                )
            prisma = self.prisma()
            blocks = [] if suffix in PICTURES else self._blocks(prisma)
        if suffix == ".svg":
            files = {path: svg.svg(Diagram(prisma))}
        elif suffix == ".md":
            picture = path.with_name(f"{path.stem}-flow.svg")
            files = {picture: svg.svg(Diagram(prisma)), path: report_markdown.markdown(blocks, picture.name).encode()}
        elif draw is None:
            raise AnnotatorError(f"A {suffix} file needs a function that draws; give one, or write .svg or .md.")
        elif suffix == ".docx":
            from annotator.formats.writers import report_word  # loads python-docx

            files = {path: report_word.word(blocks, lambda diagram: draw(diagram, ".png"))}
        else:
            files = {path: draw(Diagram(prisma), suffix)}
        for name, data in files.items():
            self._exports.save_bytes(name, data, REPORTS)
        return list(reversed(files))

    def _blocks(self, prisma: "Prisma") -> "list[Block]":
        """A confidential question is not for publication."""
        from annotator.project.reporting.contents import LISTED, Contents
        from annotator.project.reporting.passes import passes

        with self._context.reading() as (connection, view):
            listed = [paper for paper in prisma.papers(*LISTED) if paper not in prisma.hidden]
            contents = Contents(
                title=f"{self._context.database.path.stem}: selection of studies",
                prisma=prisma,
                sources=self._searches(),
                passes=list(passes(connection, view, prisma)),
                papers={paper.number: paper for paper in self._papers.each(listed)},
                fields=[field for field in (*view.fields.own, *view.fields.questions) if not field.confidential],
            )
        return list(contents.blocks())

    def _searches(self) -> list[Source]:
        """A source in the trash counts with the records that work on them has kept, as it does in the diagram."""
        with self._context.reading() as (connection, _):
            every = self._sources.all()
            kept = dict(shown_sightings(connection)) if any(source.trashed for source in every) else {}
        counted = (source for source in every if not source.trashed or source.name in kept)
        return [replace(source, records=kept[source.name]) if source.trashed else source for source in counted]
