"""A diagram as SVG. Its text stays text, so that it can be edited and searched."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from annotator.core.report.diagram import Diagram
from annotator.core.report.shapes import FONT_SIZE, PRINTED, Fill, Point


def svg(diagram: Diagram) -> bytes:
    size = {"width": str(diagram.width), "height": str(diagram.height)}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {diagram.width} {diagram.height}")
    # It is a size smaller than the lines were broken for, so that they also fit in a wide font such as DejaVu Sans.
    root.attrib |= {"font-family": "Arial, Helvetica, 'Liberation Sans', sans-serif", "font-size": str(FONT_SIZE - 1)}
    SubElement(root, "title").text = "PRISMA 2020 flow diagram"
    SubElement(root, "desc").text = diagram.description
    SubElement(root, "rect", size, fill="white")
    for arrow in diagram.arrows:
        SubElement(root, "polyline", points=_points(arrow.points), fill="none", stroke="black")
        SubElement(root, "polygon", points=_points(arrow.head))
    for own in diagram.rectangles:
        place = {"x": own.left, "y": own.top, "width": own.width, "height": own.height}
        shape = SubElement(root, "rect", {name: f"{value:g}" for name, value in place.items()}, fill=PRINTED[own.fill])
        shape.attrib |= {"rx": "6"} if own.is_rounded else {"stroke": "black"}
        if own.fill is Fill.OPEN_BOX:
            shape.set("stroke-dasharray", "5 3")
    for text in diagram.texts:
        x, y = (f"{value:g}" for value in text.at)
        line = SubElement(root, "text", x=x, y=y)
        line.text = text.text
        if text.is_bold:
            line.set("font-weight", "bold")
        if text.is_centred:
            line.set("text-anchor", "middle")
        if text.is_upright:
            line.set("transform", f"rotate(-90 {x} {y})")
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
