"""Reads the trials that the WHO's registry platform, ICTRP, exports as XML."""

from xml.etree.ElementTree import Element

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import xml_records
from annotator.formats.reading import Cells, Table
from annotator.formats.vocabulary import Vocabulary

RECORD = xml_records.record_start("Trial")
# A trial has no authors, and what there is to screen it by stands in several elements.
_SUMMARY = ("Condition", "Intervention", "Inclusion Criteria", "Exclusion Criteria", "Primary outcome")
_VOCABULARY = Vocabulary(
    {
        "title": "Public_title Scientific_title",
        "abstract": "summary",
        "year": "Date_registration3 Date_registration",
        "venue": "Source_Register",
        "url": "web_address",
        "id": "TrialID",
    }
)


def read(text: Text, _: ReadOptions) -> Table:
    return Table(xml_records.rows(text, RECORD, _cells), _VOCABULARY)


def _cells(trial: Element) -> Cells:
    cells: dict[str, list[str]] = {}
    for element in trial:
        if said := " ".join(" ".join(element.itertext()).replace("<br>", " ").split()):
            cells.setdefault(element.tag.replace("_", " "), []).append(said)
    parts = [f"{name}: {'; '.join(cells.pop(name))}" for name in _SUMMARY if name in cells]
    return {**cells, "summary": parts}
