"""The ways in which text names its fields: those of NoteExpress, Embase and ProQuest, and any other."""

import re

from annotator.formats.decoding import Text
from annotator.formats.options import Format, ReadOptions
from annotator.formats.readers.labelled_records import Style, Survey, fields_of, is_section
from annotator.formats.readers.text_pieces import LABEL
from annotator.formats.reading import Table

_NAME = r"[^\W\d_][\w/()&.'’#-]{0,30}+(?: [\w/()&.'’#-]{1,30}+){0,5}"
_COLON = re.compile(rf"(?!https?:)({_NAME}) ?(?::(?=\s|\Z)|：)")

NAMED = {
    Format.NOTEEXPRESS: Style(
        re.compile(r"\s*+\{([^{}\n]{1,60})\}[:：]"),
        re.compile(r"^[ \t]*+\{(?:Reference Type|Title)\}[:：]", re.MULTILINE),
    ),
    Format.EMBASE: Style(
        re.compile(r"(?!RECORD \d)([A-Z][A-Zi][A-Z/(), -]{1,60})(?=\s*\Z)"),
        re.compile(r"^(?:RECORD \d+\s*\n)?TITLE *\n[ \t]+\S", re.MULTILINE),
    ),
    Format.PROQUEST: Style(
        _COLON,
        re.compile(r"\A(?=(?s:.*)^(?:ProQuest document ID|Document URL): )(?=(?s:.*)^_{30})", re.MULTILINE),
        True,
    ),
}
_OTHERS = (
    Style(_COLON, is_plain=True),  # CNKI's own format too: "Title-题名: …"
    Style(re.compile(rf"({_NAME})(?:[ \t]*+=| +-(?= )|\t)"), is_plain=True),
    Style(re.compile(r"([A-Z][A-Z0-9]{1,3})(?:-(?= )|(?= \S))")),
    Style(re.compile(r"\s*+[\[【]([^\W\d][^\[\]【】\n]{0,40})[\]】](?!\()[:：]?")),
    Style(re.compile(r"[%$@.#]([A-Za-z][\w-]{0,20})[:=]?(?=\s)")),
    NAMED[Format.EMBASE],
)


def is_tagged(opening: str) -> bool:
    return _style_of(opening) is not None


def read_any(text: Text, options: ReadOptions) -> Table:
    return (_style_of(text.opening) or _OTHERS[0]).read(text, options)


def _style_of(opening: str) -> Style | None:
    surveys = {style: style.survey(opening) for style in _OTHERS}
    fitting = [style for style, survey in surveys.items() if _is_of_records(survey)]
    return max(fitting, key=lambda style: surveys[style].labels.total(), default=None)


def _is_of_records(survey: Survey) -> bool:
    """Text with only the few labels that people type is left to the layouts of plain text."""
    records = survey.labels[survey.main_label]
    usual = [name for name in survey.labels if survey.is_usual(name) or (records == 1 and survey.is_well_formed(name))]
    usual = [name for name in usual if not is_section(name)]
    brief = [name for name in usual if survey.sentences[name] * 2 <= survey.labels[name]]
    fields = {field for name in usual for field in fields_of(name)}
    if "title" in fields:
        unusual = [name for name in usual if not LABEL.match(f"{name}:") and (name in brief or fields_of(name))]
        return bool(unusual) and len(usual) >= (2 if records > 1 else 3) and survey.other_lines < 60 * records
    is_all_labelled = survey.other_lines * 4 < survey.labels.total()
    return records > 1 and len(usual) >= 3 and len(brief) >= 2 and is_all_labelled
