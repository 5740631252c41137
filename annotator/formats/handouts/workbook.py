"""Writes the workbook in which a reviewer works, with its choices as drop-down lists. Every text in it is text."""

import io
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.handouts import HandedPaper, Handout, Recipient
from annotator.core.markup import plain
from annotator.core.papers import Absence, Paper
from annotator.core.wording import count, printable
from annotator.formats.handouts import packing
from annotator.formats.handouts.describing import address, byline, deadline, other_reviews
from annotator.formats.handouts.signs import ORIGIN_SHEET
from annotator.formats.handouts.workbook_columns import (
    READ_ONLY,
    Origin,
    SentRow,
    cells_of,
    columns_of,
)
from annotator.formats.writers.workbook import fitted

_CHOICES_SHEET = "Choices"
_STEP = 30_000  # characters in a cell of the hidden sheet
# Widths are in characters, and heights in points. Excel has limits on a row's height and on a cell's prompt.
_TITLE_WIDTH, _ABSTRACT_WIDTH, _TEXT_WIDTH, _LINE_HEIGHT, _TALLEST, _LONGEST_PROMPT = 22, 70, 38, 14.4, 409, 255
_CHANGING = "If you change your mind, send it again. To take back what you have sent, type none in its cell."
_READERS = (
    "The authors may be sent your rating, comment and answers, without your name, unless it says otherwise below."
)
_DISCUSSING = "The sheet Discussion has what the others say. Answer them, or change your review, on the sheet Papers."
_CELL = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#dfe2e8"}
_HEADER = _CELL | {"bold": True, "bg_color": "#f0f1f4"}
_TO_FILL = _CELL | {"bg_color": "#fffbe8", "align": "left"}
_STYLES = {
    "plain": _CELL,
    "bold": _CELL | {"bold": True},
    "header": _HEADER,
    "open header": _HEADER | {"bg_color": "#dfe8fb"},
    "required header": _HEADER | {"bg_color": "#2756c4", "font_color": "#ffffff"},
    "remarked": _CELL | {"bg_color": "#ffddb8"},
    "number": _TO_FILL,
    # What is typed into a cell of this format is never taken for a formula or a date.
    "text": _TO_FILL | {"num_format": "@"},
    "closed": _CELL | {"bg_color": "#f0f1f4"},
    "title": {"bold": True, "font_size": 15},
    "prose": {"valign": "top", "text_wrap": True},
    "label": {"valign": "top", "text_wrap": True, "bold": True},
}


def write(handout: Handout) -> bytes:
    from xlsxwriter import Workbook

    assert handout.recipient is not None
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        _Writer(book, handout, handout.recipient).write()
    return packed.getvalue()


class _Writer:
    def __init__(self, book: Any, handout: Handout, recipient: Recipient) -> None:
        self._book, self._handout, self._recipient = book, handout, recipient
        self._styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        self._columns = columns_of(handout, recipient)
        self._sent: dict[str, SentRow] = {}

    def write(self) -> None:
        self._write_introduction(self._book.add_worksheet("Read me"))
        self._write_papers(papers := self._book.add_worksheet("Papers"))
        if self._handout.round.in_discussion:
            self._write_discussion(self._book.add_worksheet("Discussion"))
        self._write_choices(self._book.add_worksheet(_CHOICES_SHEET), papers)
        self._write_origin(self._book.add_worksheet(ORIGIN_SHEET))

    def _put(self, sheet: Any, row: int, column: int, text: str, style: str) -> None:
        if text:
            sheet.write_string(row, column, _storable(text), self._styles[style])
        else:
            sheet.write_blank(row, column, None, self._styles[style])

    def _write_introduction(self, sheet: Any) -> None:
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _TITLE_WIDTH)
        sheet.set_column(1, 1, _ABSTRACT_WIDTH + 10)
        sheet.set_row(0, 2 * _LINE_HEIGHT)
        self._put(sheet, 0, 0, self._handout.title, "title")
        for row, (name, text) in enumerate(_introduction(self._handout, self._recipient, self._columns), 2):
            self._put(sheet, row, 0, name, "label")
            self._put(sheet, row, 1, text, "prose")
            sheet.set_row(row, _height((name, _TITLE_WIDTH), (text, _ABSTRACT_WIDTH + 10)))

    def _write_papers(self, sheet: Any) -> None:
        first = len(READ_ONLY)
        # The id lies between columns that show, so that sorting any selection takes it along.
        for at, width in enumerate((6, _TITLE_WIDTH, 0, 0, _ABSTRACT_WIDTH)):
            sheet.set_column(at, at, width or 15, None, {"hidden": not width})
            self._put(sheet, 0, at, READ_ONLY[at], "header")
        for at, column in enumerate(self._columns, first):
            sheet.set_column(at, at, _width(column))
            self._put(sheet, 0, at, column.name, "required header" if column.required else "open header")
        sheet.set_row(0, _height(*((column.name, _width(column) - 4) for column in self._columns)))
        for row, handed in enumerate(self._handout.papers, 1):
            self._write_paper(sheet, row, handed)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(self._sent), first + len(self._columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def _write_paper(self, sheet: Any, row: int, handed: HandedPaper) -> None:
        paper = handed.paper
        about = "\n".join(filter(None, (byline(self._handout, paper), address(self._handout, paper))))
        remarks = _remarks(handed)
        abstract = "\n\n".join(filter(None, (remarks, paper.text, about)))
        for at, text in enumerate((paper.short_id, paper.heading, paper.id, self._recipient.name, abstract)):
            self._put(sheet, row, at, text, "bold" if at < 2 else "remarked" if remarks else "plain")
        given = cells_of(self._handout, self._recipient, handed)
        cells = {column.id: _storable(given[column.id]) for column in self._columns if column.id in given}
        self._sent[paper.id] = SentRow(paper.short_id, list(handed.records), cells)
        for at, column in enumerate(self._columns, len(READ_ONLY)):
            if column.id not in cells:
                self._put(sheet, row, at, "", "closed")
            elif column.type.is_numeric and cells[column.id]:
                sheet.write_number(row, at, float(cells[column.id]), self._styles["number"])
            else:
                self._put(sheet, row, at, cells[column.id], "number" if column.type.is_numeric else "text")
        sheet.set_row(row, _height((paper.heading, _TITLE_WIDTH - 4), (abstract, _ABSTRACT_WIDTH), ("\n" * 3, 1)))

    def _write_choices(self, sheet: Any, papers: Any) -> None:
        """A list that is written into the rule itself could have no comma, and only 255 characters."""
        from xlsxwriter.utility import xl_range_abs

        sheet.hide()
        for at, column in enumerate(self._columns):
            rule: dict[str, object] = {"validate": "any", "input_message": _storable(_advice(column))[:_LONGEST_PROMPT]}
            if choices := _choices(column):
                for row, choice in enumerate(choices):
                    if isinstance(choice, int):
                        sheet.write_number(row, at, choice)
                    else:
                        self._put(sheet, row, at, choice, "plain")
                source = f"={_CHOICES_SHEET}!{xl_range_abs(0, at, len(choices) - 1, at)}"
                rule |= {"validate": "list", "source": source, "show_error": column.type is not ValueType.CHOICES}
                # It asks and does not refuse, since "none" takes a value back.
                rule |= {"error_type": "warning", "error_message": "That is not in the list. Keep it all the same?"}
            place = at + len(READ_ONLY)
            if choices or rule["input_message"]:
                papers.data_validation(1, place, max(len(self._sent), 1), place, rule)

    def _write_discussion(self, sheet: Any) -> None:
        names = {"No.": 6, "Title": _TITLE_WIDTH, "Who": 18, "What": 11, "New": 7, "Text": _ABSTRACT_WIDTH}
        for at, (name, width) in enumerate(names.items()):
            sheet.set_column(at, at, width)
            self._put(sheet, 0, at, name, "header")
        lines = [
            (handed.paper, *line) for handed in self._handout.papers for line in _said(self._handout, handed.paper)
        ]
        for row, (paper, who, what, is_new, text) in enumerate(lines, 1):
            for at, cell in enumerate((paper.short_id, paper.heading, who, what, "new" if is_new else "", text)):
                self._put(sheet, row, at, cell, "bold" if at in (0, 4) else "plain")
            sheet.set_row(row, _height((paper.heading, _TITLE_WIDTH), (text, _ABSTRACT_WIDTH)))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(lines), len(names) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:A1048576"})

    def _write_origin(self, sheet: Any) -> None:
        recipient = self._recipient
        origin = Origin(
            version=packing.VERSION,
            id=secrets.token_hex(8),
            made=recipient.made,
            project=recipient.project,
            name=recipient.name,
            ids=list(recipient.ids),
            round=recipient.round_id,
            scale=str(self._handout.round.scale),
            columns=self._columns,
            rows=self._sent,
            facts=msgspec.convert(recipient.facts, list[packing.FactRow]),
            changes=msgspec.convert(recipient.changes, list[packing.ChangeRow]),
        )
        packed = packing.pack(origin)
        sheet.hide()
        sheet.write_string(0, 0, "Annotator needs this sheet to read your work. Please leave it as it is.")
        for row, start in enumerate(range(0, len(packed), _STEP), 1):
            sheet.write_string(row, 0, packed[start : start + _STEP])


def _introduction(
    handout: Handout, recipient: Recipient, columns: Sequence[FieldDefinition]
) -> Iterator[tuple[str, str]]:
    papers = count(sum(handed.asked for handed in handout.papers), "paper")
    job = f"Say which of {papers} you would like to review" if recipient.asks_bids else f"Review {papers}"
    yield "For", recipient.name
    if due := deadline(handout):
        yield "Due", due
    yield "What to do", f"{job}: fill in the yellow cells on the sheet Papers. You may sort and filter the rows."
    if not recipient.asks_bids:
        yield "Required", "The columns with a dark heading."
    if recipient.reaches_authors and not recipient.asks_bids:
        yield "Who reads it", _READERS
    if handout.round.in_discussion:
        yield "Discussion", _DISCUSSING
    returning = f"Save this file as a workbook, not as CSV, and send it to {recipient.leader}."
    yield (
        "When you are done",
        f"{returning} {_CHANGING}",
    )
    if handout.round.criteria:
        yield "Criteria", "\n".join(map(plain, handout.round.criteria.splitlines()))
    yield "", ""
    yield from ((column.name, _advice(column) or values.allowed(column)) for column in columns)


def _advice(column: FieldDefinition) -> str:
    takes = {
        ValueType.SCALE: values.allowed(column),
        ValueType.CHOICES: "Choose one, or type several, divided by semicolons.",
        ValueType.DATE: values.allowed(column),
    }
    marks = ["Required."] * column.required + ["For the committee, not the authors."] * column.confidential
    return " ".join(filter(None, (*marks, column.help, takes.get(column.type))))


def _choices(column: FieldDefinition) -> Sequence[int | str]:
    if column.type is ValueType.SCALE:
        return column.scale.points
    if column.type is ValueType.YES_NO:
        return values.YES, values.NO
    return column.choices if column.type.has_options else ()


def _remarks(handed: HandedPaper) -> str:
    paper = handed.paper
    remarks = ["This paper is no longer asked of you."] * (not handed.asked) + [
        "You are the lead reviewer."
    ] * paper.you_lead
    own = [("Rating", rating.value, rating.absence) for rating in paper.ratings if rating.yours and rating.current]
    answers = [(answer.field.name, answer.value, answer.absence) for answer in paper.answers if answer.yours]
    doubts: dict[str, list[str]] = {}
    for name, value, absence in (*own, *answers):
        if absence in (Absence.CONFLICT, Absence.OFF_SCALE, Absence.CHANGED):
            doubts.setdefault(name, []).append(values.spell(value)[:30])
    return " ".join(
        [*remarks, *(f"{name}: you gave {' and '.join(given)}; give it again." for name, given in doubts.items())]
    )


def _said(handout: Handout, paper: Paper) -> Iterator[tuple[str, str, bool, str]]:
    """Who said what sort of thing, whether it is new, and its text. New is what follows the reviewer's last comment."""
    comments = [comment for comment in paper.comments if comment.current]
    last = max((comment.time for comment in comments if comment.yours), default="")
    for review in other_reviews(handout, paper):
        text = "\n".join(f"{part.name}: {part.text}" if part.name else part.text for part in review.parts)
        yield review.reviewer, "Review", review.time >= last, text
    for summary in paper.summaries:
        if summary.current and not summary.yours:
            yield summary.reviewer, "Summary", not last, summary.text
    for comment in comments:
        yield (
            comment.reviewer,
            f"Comment, {comment.time[:10]}",
            not comment.yours and comment.time >= last,
            comment.text,
        )


def _width(column: FieldDefinition) -> int:
    if column.type is ValueType.TEXT:
        return _TEXT_WIDTH if column.is_long else _TITLE_WIDTH
    return min(max(12, *(len(word) + 4 for word in (*column.name.split(), *column.choices))), _TITLE_WIDTH)


def _height(*cells: tuple[str, int]) -> float:
    """A spreadsheet does not fit a row to wrapped text until it is edited. Each cell is its text and its width."""
    lines = max(sum(len(line) // width + 1 for line in text.split("\n")) for text, width in cells)
    return min(lines * _LINE_HEIGHT + 6, _TALLEST)


def _storable(text: str) -> str:
    return fitted(printable(text.replace("\r\n", "\n")))
