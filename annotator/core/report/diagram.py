"""Lays out the boxes of the flow diagram as the PRISMA 2020 templates do."""

from collections.abc import Mapping
from dataclasses import replace

from annotator.core.report import boxes
from annotator.core.report.boxes import Box, Row, Step
from annotator.core.report.prisma import Prisma
from annotator.core.report.shapes import Arrow, Fill, Point, Rectangle, Text, wrapped
from annotator.core.wording import printable

_MARGIN, _PHASE_WIDTH, _TITLE_HEIGHT = 8, 28, 28
_PAD, _LINE, _INDENT, _GAP = 9, 17, 12, 26
# With more than one arm the boxes are narrower, so that the diagram can still be read on a page.
_WIDE_BOX, _NARROW_BOX, _PREVIOUS_BOX = 330, 236, 170
_BELOW_BASELINE, _BETWEEN_TITLES = 4, 6
_LEAST_HEIGHT = 46
_LEAST_PHASE_HEIGHT = {"Identification": 104, "Screening": 84, "Included": 72}
_LONGEST_TEXT = 120


class Diagram:
    """Draw its `arrows`, then its `rectangles`, then its `texts`. `boxes` says which box each rectangle shows."""

    def __init__(self, prisma: Prisma) -> None:
        self.rectangles: list[Rectangle] = []
        self.texts: list[Text] = []
        self.arrows: list[Arrow] = []
        self.boxes: list[tuple[Rectangle, Box]] = []
        arms = [prisma.main, prisma.other] if prisma.other.identified else [prisma.main]
        self._box_width = _NARROW_BOX if len(arms) > 1 or prisma.update else _WIDE_BOX
        arm_width, first = 2 * self._box_width + _GAP, _MARGIN + _PHASE_WIDTH + _PAD
        start = first + (_PREVIOUS_BOX + _GAP if prisma.update else 0)
        columns = {start + at * (arm_width + _GAP): boxes.rows_of(prisma, arm) for at, arm in enumerate(arms)}
        self.width = max(columns) + arm_width + _MARGIN
        for left, title, fill in zip(columns, boxes.titles(prisma), (Fill.MAIN_TITLE, Fill.SIDE_TITLE), strict=False):
            self._add_title(title, Rectangle(left, _MARGIN, arm_width, _TITLE_HEIGHT, fill))
        top = _MARGIN + _TITLE_HEIGHT + _PAD + 3
        last: dict[int, Rectangle] = {}
        bottom = self._add_phase("Identification", top, self._add_step(Step.IDENTIFIED, columns, top, last))
        included_top = screening_top = bottom + _GAP
        for step in list(Step)[1:]:
            if any(step in rows for rows in columns.values()):
                included_top = self._add_step(step, columns, included_top, last) + _GAP
        included_top = self._add_phase("Screening", screening_top, included_top - _GAP) + _GAP
        included = self._add_included(prisma, list(last.values()), included_top)
        if prisma.update:
            included = self._add_previous(prisma, (first, top), included)
        bottom = self._add_phase("Included", included_top, included.bottom)
        self.height = round(self._add_remark(boxes.unfinished(prisma), (first, bottom)) + _MARGIN)

    @property
    def description(self) -> str:
        """All that it says, for those who cannot see it."""
        return "; ".join(printable(str(line)) for _, box in self.boxes for line in box.lines)

    def _add_step(
        self, step: Step, columns: Mapping[int, Mapping[Step, Row]], top: float, last: dict[int, Rectangle]
    ) -> float:
        """`last` has the lowest box of each column so far. Returns where the row ends."""
        bottom = top
        for left, rows in columns.items():
            if step in rows:
                box = self._add_box(rows[step].box, (left, top), self._box_width)
                if left in last:
                    self._add_arrow_down(last[left], box)
                last[left] = box
                bottom = max(bottom, self._add_asides(rows[step], box))
        return bottom

    def _add_asides(self, row: Row, main: Rectangle) -> float:
        """The first stands beside the main box. Any other branches off the arrow that leaves that."""
        left, bottom = main.right + _GAP, main.bottom
        for at, box in enumerate(row.asides):
            aside = self._add_box(box, (left, bottom + _PAD if at else main.top), self._box_width)
            level = aside.centre[1] if at else min(main.centre[1], aside.centre[1])
            self.arrows.append(Arrow([(main.centre[0] if at else main.right, level), (left, level)]))
            bottom = max(bottom, aside.bottom)
        return bottom

    def _add_included(self, prisma: Prisma, above: list[Rectangle], top: float) -> Rectangle:
        main, *others = above
        included = self._add_box(boxes.newly_included(prisma), (main.left, top), self._box_width, least_height=72)
        self._add_arrow_down(main, included)
        for other in others:
            x, level = other.centre[0], included.centre[1]
            self.arrows.append(Arrow([(x, other.bottom), (x, level), (included.right, level)]))
        return included

    def _add_previous(self, prisma: Prisma, corner: Point, new: Rectangle) -> Rectangle:
        """Returns the box with the totals."""
        self._add_title(
            "Previous studies", Rectangle(corner[0], _MARGIN, _PREVIOUS_BOX, _TITLE_HEIGHT, Fill.SIDE_TITLE)
        )
        previous = self._add_box(boxes.previously_included(prisma), corner, _PREVIOUS_BOX)
        total = self._add_box(boxes.included_in_all(prisma), (new.left, new.bottom + _GAP), self._box_width)
        self._add_arrow_down(new, total)
        x, level = previous.centre[0], total.centre[1]
        self.arrows.append(Arrow([(x, previous.bottom), (x, level), (total.left, level)]))
        return total

    def _add_box(self, box: Box, corner: Point, width: float, least_height: float = _LEAST_HEIGHT) -> Rectangle:
        left, top = corner
        lines = _set_lines(box, width)
        needed = lines[-1].at[1] + _BELOW_BASELINE
        height = max(needed + 2 * _PAD, least_height)
        start = top + (height - needed) / 2
        self.texts += [replace(line, at=(left + line.at[0], start + line.at[1])) for line in lines]
        rectangle = Rectangle(left, top, width, height, Fill.OPEN_BOX if box.is_open else Fill.BOX)
        self.rectangles.append(rectangle)
        self.boxes.append((rectangle, box))
        return rectangle

    def _add_arrow_down(self, upper: Rectangle, lower: Rectangle) -> None:
        self.arrows.append(Arrow([(upper.centre[0], upper.bottom), (upper.centre[0], lower.top)]))

    def _add_title(self, title: str, rectangle: Rectangle) -> None:
        x, y = rectangle.centre
        self.rectangles.append(rectangle)
        self.texts.append(Text((x, y + 4.5), title, is_bold=True, is_centred=True))

    def _add_phase(self, title: str, top: float, bottom: float) -> float:
        """Returns where it ends, which is lower than `bottom` if its title needs the room."""
        band = Rectangle(_MARGIN, top, _PHASE_WIDTH, max(bottom - top, _LEAST_PHASE_HEIGHT[title]), Fill.PHASE)
        x, y = band.centre
        self.rectangles.append(band)
        self.texts.append(Text((x + 4.5, y), title, is_bold=True, is_centred=True, is_upright=True))
        return band.bottom

    def _add_remark(self, remark: str, corner: Point) -> float:
        left, bottom = corner
        if not remark:
            return bottom
        lines = wrapped(remark.split(), self.width - left - _MARGIN, bold=True)
        self.texts += [Text((left, bottom + _PAD + at * _LINE), line, is_bold=True) for at, line in enumerate(lines, 1)]
        return bottom + _PAD + len(lines) * _LINE + 4


def _set_lines(box: Box, width: float) -> list[Text]:
    """Their places are from the box's left edge and from the top of its text."""
    texts: list[Text] = []
    baseline = -_BELOW_BASELINE
    for line in box.lines:
        is_title, indent = line.depth == 0, _PAD + _INDENT * max(line.depth - 1, 0)
        text = printable(line.text)
        words = (text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…").split()
        words += [] if line.number is None else [f"(n = {line.number:,})"]
        hanging = 0 if is_title else _INDENT / 2
        baseline += _BETWEEN_TITLES if is_title and texts else 0
        for at, part in enumerate(wrapped(words, width - indent - hanging - _PAD, bold=is_title)):
            baseline += _LINE
            texts.append(Text((indent + (hanging if at else 0), baseline), part, is_title))
    return texts
