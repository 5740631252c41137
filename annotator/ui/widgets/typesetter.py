"""Sets a paper as a rich text document. It is built from spans, so no imported text is ever parsed as HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication

from annotator.core import cells
from annotator.core.addresses import doi_address, own_address, search_address
from annotator.core.markup import Span, Style, plain, render
from annotator.core.markup.latex import WEB_ADDRESS
from annotator.core.markup.paragraphs import Paragraph, paragraphs
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.short_ids import SIGN
from annotator.ui.widgets import fonts
from annotator.ui.widgets.formula_browser import FormulaRange
from annotator.ui.widgets.offsets import to_qt
from annotator.ui.widgets.paper_page import CORRECT, PaperPage, Section, join_with_dots
from annotator.ui.widgets.theme import Theme

_AUTHORS_SHOWN = 12
_LEADING = 1.54  # line height, in font sizes


class Typesetter:
    """Use it in a `with` block, at whose end the document is laid out once."""

    def __init__(self, document: QTextDocument, theme: Theme, page: PaperPage) -> None:
        self._cursor = QTextCursor(document)
        self._theme = theme
        self._page = page
        self.formulas: list[FormulaRange] = []
        self._small_size = max(page.size * 0.8, QApplication.font().pointSizeF())

    def __enter__(self) -> Self:
        self._cursor.beginEditBlock()
        return self

    def __exit__(self, *_: object) -> None:
        self._cursor.endEditBlock()

    def set_head(self) -> tuple[int, int]:
        """Sets everything down to the abstract, and returns the positions at which that starts and ends."""
        paper = self._page.paper
        self._set_heading(paper)
        if paper.fields.authors:
            self._paragraph([Span(_authors(paper.fields.authors))], self._style(self._small_size, "text"), 8)
        number = Span(SIGN + paper.short_id if self._page.is_numbered else "", Style.BOLD)
        byline = join_with_dots([number, *_byline(paper, self._page.links)])
        self._paragraph(byline, self._style(self._small_size, "muted"), 2 if paper.fields.authors else 8)
        return self._set_abstract(paper.fields.abstract)

    def remove_from(self, position: int) -> None:
        self._cursor.setPosition(position)
        self._cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        self._cursor.removeSelectedText()

    def add_section(self, section: Section) -> int:
        """Returns the position at which it ends. Its title is also the name of an anchor."""
        title = self._style(self._small_size * 0.85, "muted")
        title.setFontLetterSpacing(105)
        title.setAnchor(True)
        title.setAnchorNames([section.title])
        self._paragraph([Span(section.title.upper(), Style.BOLD)], title, 28)
        for line in section.lines:
            style = self._style(self._small_size, line.colour)
            self._paragraph([], style, line.space_above)
            if line.quote:
                shaded = self._style(self._small_size, "text")
                shaded.setBackground(self._theme[line.shade])
                self._write([Span(line.quote)], shaded)
            self._write(line.spans, style)
        return self._cursor.position()

    def _set_heading(self, paper: Paper) -> None:
        """A title is bold. A derived heading is italic, after the name that it may start with."""
        name, colon, rest = paper.heading.partition(": ")
        if title := paper.fields.title:
            parts = [Span(title)] if self._page.original else render(title)
            spans = [replace(part, style=part.style | Style.BOLD) for part in parts]
        elif colon and name.count(" ") < 3:
            spans = [Span(name + colon, Style.BOLD), Span(rest, Style.ITALIC)]
        else:
            spans = [Span(paper.heading, Style.ITALIC)]
        style = self._style(self._page.size * 1.22, "text", family=self._theme.reading_family)
        self._cursor.setBlockFormat(_block_format(style, 0, leading=1.35))
        self._write(spans, style)

    def _set_abstract(self, source: str) -> tuple[int, int]:
        if not source:
            spans = [Span("This record came without an abstract. "), Span("Add one", link=CORRECT)]
            self._paragraph(spans, self._style(self._small_size, "muted"), 20)
            return self._cursor.position(), self._cursor.position()
        start = self._cursor.position() + 1
        if self._page.original:
            self._paragraph([Span(source)], self._style(self._page.size * 0.85, "text", family=fonts.FIXED), 20)
        else:
            for index, paragraph in enumerate(paragraphs(render(source)) or [Paragraph([])]):
                self._set_paragraph(paragraph, round(self._page.size * 0.8) if index else 20)
        return start, self._cursor.position()

    def _set_paragraph(self, paragraph: Paragraph, space_above: int) -> None:
        """Its label is run in. The capitals are a format, so that the text stays as it was written."""
        style = self._style(self._page.size, "text", family=self._theme.reading_family)
        block = _block_format(style, space_above)
        if paragraph.is_displayed:
            block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._cursor.insertBlock(block, style)
        if paragraph.label:
            label = self._style(self._page.size * 0.76, "muted")
            label.setFontCapitalization(QFont.Capitalization.AllUppercase)
            label.setFontLetterSpacing(105)
            self._write([Span(paragraph.label, Style.BOLD)], label)
        if paragraph.label and paragraph.spans:
            gap = QTextCharFormat(style)
            gap.setFontWordSpacing(self._page.size * 0.3)
            self._cursor.insertText(" ", gap)
        self._write(paragraph.spans, style)

    def _paragraph(self, spans: Iterable[Span], style: QTextCharFormat, space_above: int) -> None:
        self._cursor.insertBlock(_block_format(style, space_above), style)
        self._write(spans, style)

    def _write(self, spans: Iterable[Span], base: QTextCharFormat) -> None:
        for formula, group in groupby(spans, lambda span: span.formula):
            run, start = list(group), self._cursor.position()
            for span in run:
                self._cursor.insertText(span.text, self._styled(base, span) if span.style or span.link else base)
            if formula and (text := "".join(span.text for span in run)).strip():
                # The spaces at its ends stay, since they may be all that parts it from its neighbours.
                first, last = to_qt(text, len(text) - len(text.lstrip())), to_qt(text, len(text.rstrip()))
                style = self._styled(base, Span("", link=run[0].link))
                self.formulas.append(FormulaRange(formula, start + first, start + last, style))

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
            style.setFontFamilies([fonts.FIXED])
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


def _block_format(style: QTextCharFormat, space_above: int, leading: float = _LEADING) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setTopMargin(space_above)
    pixels = style.fontPointSize() * QApplication.primaryScreen().logicalDotsPerInchY() / 72
    # A fixed height keeps lines even where a superscript or a symbol from another font would push them apart.
    block.setLineHeight(round(pixels * leading), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
    return block


def _authors(authors: Sequence[str]) -> str:
    divider = "; " if any("," in name for name in authors) else ", "
    names = divider.join(plain(name) for name in authors[:_AUTHORS_SHOWN])
    more = len(authors) - _AUTHORS_SHOWN
    return f"{names} and {more:,} more" if more > 0 else names


def _byline(paper: Paper, links: Sequence[Span]) -> list[Span]:
    fields = paper.fields
    venue = cells.venue(paper)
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
    parts += links
    if not fields.title:
        parts += [Span("derived heading"), Span("edit", link=CORRECT)]
    return parts
