"""Sets a paper as a rich text document. It is built from spans, so no imported text is ever parsed as HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QFont, QFontDatabase, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication

from annotator.core.addresses import doi_address, own_address, search_address
from annotator.core.changes import Event
from annotator.core.markup import Span, Style, plain, render
from annotator.core.markup.latex import WEB_ADDRESS
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.wording import local_time, quoted
from annotator.project.learning.findings import Insight
from annotator.ui.theme import Theme

# Links that the window itself puts in the document. Imported text can only make http and https ones.
CORRECT = "annotator:correct"
COPIES = "annotator:copies"
LIKES = "annotator:likes"
WORDS = "annotator:words"
PDF = "annotator:pdf"
HIGHLIGHT = "annotator:highlight/"
# The name of the place where the history starts.
HISTORY = "History"

_AUTHORS_SHOWN = 12
_LONGEST_VALUE = 600
_LEADING = 1.54  # line height, in font sizes


@dataclass(frozen=True, slots=True)
class Page:
    """What the reader shows. `history` is None unless asked for. `links` are the ids and headings that link here."""

    paper: Paper
    original: bool
    size: float
    history: Sequence[Event] | None = None
    highlights: Sequence[Highlight] = ()
    links: Sequence[tuple[str, str]] = ()
    has_pdf: bool = False

    @property
    def key(self) -> object:
        """Equal for pages that look the same: a rating or a tag does not set the text again."""
        paper = self.paper
        return (
            paper.id,
            paper.fields,
            paper.sightings,
            self.original,
            self.size,
            self.history,
            self.highlights,
            self.links,
            self.has_pdf,
        )


class Typesetter:
    def __init__(self, document: QTextDocument, theme: Theme, page: Page) -> None:
        self._cursor = QTextCursor(document)
        self._theme = theme
        self._page = page
        self._started = False
        self._body = self._style(page.size, "text", family=theme.reading_family)
        self._small = self._style(max(page.size * 0.8, QApplication.font().pointSizeF()), "muted")

    def set(self) -> tuple[int, int, int]:
        """Returns the positions at which the abstract starts and ends, and where `insert_insight` may write."""
        page = self._page
        self._cursor.beginEditBlock()
        self._heading(page.paper)
        extent = self._abstract(page.paper)
        self._notes(page)
        self._copies(page.paper)
        place = self._cursor.position()
        self._columns(page.paper)
        if page.history is not None:
            self._history(page.history)
        self._cursor.endEditBlock()
        return *extent, place

    def insert_insight(self, insight: Insight, start: int, end: int) -> int:
        """In place of what stands between two positions. Returns where it ends."""
        self._started = True
        self._cursor.beginEditBlock()
        self._cursor.setPosition(start)
        self._cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self._cursor.removeSelectedText()
        strong = self._style(self._small.fontPointSize(), "text")
        if insight.words:
            self._section("Why this paper")
            self._paragraph([Span(", ".join(insight.words) + " · "), Span("mark in the text", link=WORDS)], strong, 2)
        self._section("Similar papers")
        for similar in insight.similar:
            self._paragraph([Span(similar.heading[:200], link=PAPER + similar.id)], strong, 4)
        self._paragraph(
            [Span("More like this" if insight.similar else "Find similar papers", Style.BOLD, LIKES)], strong, 6
        )
        self._cursor.endEditBlock()
        return self._cursor.position()

    def _heading(self, paper: Paper) -> None:
        fields, style = (paper.fields, self._style(self._page.size * 1.22, "text", family=self._theme.reading_family))
        if fields.title:
            spans = [Span(fields.title)] if self._page.original else render(fields.title)
            self._paragraph([Span(s.text, s.style | Style.BOLD, s.link) for s in spans], style, 0, leading=1.35)
        else:
            name, colon, rest = paper.heading.partition(": ")
            named = colon and name.count(" ") < 3
            spans = (
                [Span(name + colon, Style.BOLD), Span(rest, Style.ITALIC)]
                if named
                else [Span(paper.heading, Style.ITALIC)]
            )
            self._paragraph(spans, style, 0, leading=1.35)
        if fields.authors:
            more = len(fields.authors) - _AUTHORS_SHOWN
            divider = "; " if any("," in name for name in fields.authors) else ", "
            names = divider.join(map(plain, fields.authors[:_AUTHORS_SHOWN])) + (
                f" and {more:,} more" if more > 0 else ""
            )
            self._paragraph([Span(names)], self._style(self._small.fontPointSize(), "text"), 8)
        self._paragraph(_dotted(_byline(paper, self._page.has_pdf)), self._small, 2 if fields.authors else 8)

    def _abstract(self, paper: Paper) -> tuple[int, int]:
        source = paper.fields.abstract
        if not source:
            self._paragraph(
                [Span("This record came without an abstract. "), Span("Add one", link=CORRECT)], self._small, 20
            )
            return self._cursor.position(), self._cursor.position()
        style = self._body
        if self._page.original:
            style = self._style(self._page.size * 0.85, "text", family=_fixed_family())
        self._paragraph([], style, 20)
        start = self._cursor.position()
        self._write([Span(source)] if self._page.original else render(source), style)
        return start, self._cursor.position()

    def _notes(self, page: Page) -> None:
        strong = self._style(self._small.fontPointSize(), "text")
        if page.highlights:
            self._section("Your highlights")
        for at, highlight in enumerate(page.highlights):
            shaded = QTextCharFormat(strong)
            shaded.setBackground(self._theme[f"highlight_{highlight.colour}"])
            self._paragraph([], strong, 4)
            self._write([Span(quoted(highlight.passage.quote, 90))], shaded)
            edit = Span("edit" if highlight.remarks else "comment", link=f"{HIGHLIGHT}{at}")
            self._write([Span(" "), *_dotted([Span(highlight.colour), Span(highlight.remarks), edit])], self._small)
        if page.links:
            self._section("Linked from the notes on")
        for id_, heading in page.links[:50]:
            self._paragraph([Span(heading[:200], link=PAPER + id_)], strong, 4)

    def _copies(self, paper: Paper) -> None:
        self._section("Where it came from")
        for sighting in paper.sightings[:50]:
            place = f"id {sighting.source_id}" if sighting.source_id else f"entry {sighting.position:,}"
            self._paragraph([Span(f"{sighting.source}, {place}")], self._small, 2)
        if len(paper.sightings) > 50:
            self._paragraph([Span(f"and {len(paper.sightings) - 50:,} more")], self._small, 2)
        if len({sighting.record for sighting in paper.sightings}) > 1:
            self._paragraph([Span("Compare these copies, or separate one", link=COPIES)], self._small, 2)

    def _columns(self, paper: Paper) -> None:
        columns = dict.fromkeys(pair for sighting in paper.sightings[:50] for pair in sighting.extra.items())
        if columns:
            self._section("Other columns")
        for name, value in columns:
            shown = " ".join(value.split())
            shown = shown if len(shown) <= _LONGEST_VALUE else shown[:_LONGEST_VALUE] + "…"
            self._paragraph([Span(f"{name}  ", Style.BOLD), Span(shown)], self._small, 2)

    def _history(self, events: Sequence[Event]) -> None:
        self._section(HISTORY)
        for event in reversed(events):
            self._paragraph([Span(event.text)], self._style(self._small.fontPointSize(), "text"), 6)
            self._paragraph([Span(f"{event.reviewer} · {local_time(event.time)}")], self._small, 0)

    def _section(self, title: str) -> None:
        style = self._style(self._small.fontPointSize() * 0.85, "muted")
        style.setFontLetterSpacing(105)
        style.setAnchor(True)
        style.setAnchorNames([title])
        self._paragraph([Span(title.upper(), Style.BOLD)], style, 28)

    def _paragraph(self, spans: Iterable[Span], style: QTextCharFormat, above: int, leading: float = _LEADING) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(above)
        pixels = style.fontPointSize() * QApplication.primaryScreen().logicalDotsPerInchY() / 72
        # A fixed height keeps lines even where a superscript or a symbol from another font would push them apart.
        block.setLineHeight(round(pixels * leading), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        if self._started:
            self._cursor.insertBlock(block, style)
        else:
            self._cursor.setBlockFormat(block)
        self._started = True
        self._write(spans, style)

    def _write(self, spans: Iterable[Span], base: QTextCharFormat) -> None:
        for span in spans:
            self._cursor.insertText(span.text, self._styled(base, span) if span.style or span.link else base)

    def _style(self, size: float, colour: str, family: str = "") -> QTextCharFormat:
        style = QTextCharFormat()
        style.setFontFamilies([family or QApplication.font().family()])
        style.setFontPointSize(size)
        style.setForeground(self._theme[colour])
        return style

    def _styled(self, base: QTextCharFormat, span: Span) -> QTextCharFormat:
        style = QTextCharFormat(base)
        style.setFontWeight(QFont.Weight.DemiBold if Style.BOLD in span.style else QFont.Weight.Normal)
        style.setFontItalic(Style.ITALIC in span.style)
        style.setFontUnderline(Style.UNDERLINE in span.style or (bool(span.link) and not span.link.startswith(PAPER)))
        style.setFontStrikeOut(Style.STRIKE in span.style)
        if Style.SMALL_CAPS in span.style:
            style.setFontCapitalization(QFont.Capitalization.SmallCaps)
        if Style.CODE in span.style:
            style.setFontFamilies([_fixed_family()])
            style.setFontPointSize(base.fontPointSize() * 0.9)
        if span.style & (Style.SUB | Style.SUP):
            raised = Style.SUP in span.style
            alignment = QTextCharFormat.VerticalAlignment
            style.setVerticalAlignment(alignment.AlignSuperScript if raised else alignment.AlignSubScript)
            style.setSuperScriptBaseline(32)
        if span.link:
            style.setAnchor(True)
            style.setAnchorHref(span.link)
            style.setForeground(self._theme["accent"])
            style.setUnderlineColor(self._theme["outline"])
        return style


def _fixed_family() -> str:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()


def _byline(paper: Paper, has_pdf: bool) -> list[Span]:
    fields = paper.fields
    venue = plain(fields.venue) or next((s.source_heading for s in paper.sightings if s.source_heading), "")
    numbers = fields.volume + (f"({fields.issue})" if fields.issue else "")
    where = ", ".join(filter(None, (venue, numbers, plain(fields.pages))))
    year = str(fields.year) if fields.year and str(fields.year) not in venue else ""
    parts = [Span(where), Span(year), Span(f"seen {len(paper.sightings):,} times" if len(paper.sightings) > 1 else "")]
    if fields.doi:
        parts.append(Span(f"doi:{fields.doi}", link=doi_address(fields.doi)))
    if WEB_ADDRESS.match(fields.url):
        parts.append(Span(fields.url.split("/")[2] or "link", link=fields.url))
    if not own_address(paper):
        parts.append(Span("search the web", link=search_address(paper)))
    if has_pdf:
        parts.append(Span("PDF", link=PDF))
    if not fields.title:
        parts += [Span("derived heading"), Span("edit", link=CORRECT)]
    return parts


def _dotted(parts: Iterable[Span]) -> list[Span]:
    return [span for part in parts if part.text for span in (Span(" · "), part)][1:]
