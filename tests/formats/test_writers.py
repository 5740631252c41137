import io
from dataclasses import replace

import bibtexparser
import openpyxl
import pytest
import rispy
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.core.ids import tidy
from annotator.core.markup.html import without_html
from annotator.core.names import names_on_line
from annotator.core.papers import Note, Paper
from annotator.core.records import Record
from annotator.core.verdicts import Decision
from annotator.formats.options import Bring
from annotator.formats.writers import bibtex, citations, delimited, json_papers, ris, workbook
from annotator.project.library.export_tables import ExportKind, tables
from tests.formats.samples import entries

TABLE = tables([])[ExportKind.DECISIONS]
RECORD = Record(
    "Owls & $x^2$: 100% {sure}",
    "We find 5% more.\n\nER  - \n@misc{x, too} }",
    ("Müller, Ann", "Birds and Bees Trust"),
    2024,
    "Bird Notes",
    "3",
    "2",
    "10-19",
    "10.1000/a_b",
    "https://example.org/a%20b",
)


def paper(
    record, tags=("night, dark", "owls"), note="Read §2.\nThen stop.", decision=Decision.EXCLUDE, reason="Off topic"
):
    notes = (Note("Ann", note, True),) if note else ()
    heading = record.title or "Drawn"
    return Paper(1, "pabc", heading, record.abstract, record, False, (), tags, notes, (), (), decision, reason, (), ())


def written(write, papers):
    write(stream := io.StringIO(newline=""), papers)
    return stream.getvalue()


def as_table(delimiter):
    return lambda stream, papers: delimited.write(
        stream, [TABLE.header, *(row for p in papers for row in TABLE.rows(p))], delimiter
    )


WRITERS = {
    "csv": as_table(","),
    "semicolons": as_table(";"),
    "tsv": as_table("\t"),
    "ris": ris.write,
    "bibtex": bibtex.write,
    "csl": json_papers.write_csl,
    "jsonl": json_papers.write_lines,
    "xlsx": None,
}
_PIECES = [
    *"ab É蜜😀'\"{}\\$%&#_~^=+-@,;|<>",
    "\n",
    "\n\n",
    " and ",
    "TY  - ",
    "ER  - ",
    "$x_1$",
    "\\\\%",
    "{%}",
    "\\emph{a}",
    "1.",
    "<r>",
]
_text = st.lists(st.sampled_from(_PIECES), max_size=8).map("".join).map(lambda text: f"{text}x{text[::-1]}".strip())
# As a reader would have left them: without HTML, and names and tags without the sign that divides them.
_line = _text.map(tidy).filter(lambda text: without_html(text) == text)
_name = _line.map(lambda text: tidy(text.replace(";", "").replace("|", "")).strip(", ")).filter(
    lambda name: names_on_line(name) == (name,)
)
_records = st.builds(
    Record,
    st.just("") | _line,
    _text,
    st.lists(_name, max_size=3).map(tuple),
    st.none() | st.integers(1900, 2100),
    st.just("") | _line,
    st.sampled_from(["", "7"]),
    st.sampled_from(["", "S 2"]),
    st.sampled_from(["", "e12", "1-9", "S1-S9"]),
    st.sampled_from(["", "10.1000/a_(b)#c"]),
    st.sampled_from(["", "https://example.org/?a=b&c=%20"]),
)
_papers = st.builds(
    paper, _records, st.lists(_name, max_size=3, unique=True).map(tuple), _text, st.sampled_from(Decision), _line
)


@pytest.mark.parametrize("format_", WRITERS)
@settings(max_examples=60)
@given(papers=st.lists(_papers, min_size=1, max_size=2))
def test_what_we_write_reads_back_the_same(format_, papers, tmp_path):
    if format_ == "xlsx":
        workbook.write(tmp_path / "a.xlsx", {"a": TABLE.header}, [("a", r) for p in papers for r in TABLE.rows(p)])
        data = (tmp_path / "a.xlsx").read_bytes()
    else:
        data = written(WRITERS[format_], papers)
    for before, after in zip(papers, entries(data, bring=frozenset(Bring)), strict=True):
        assert after.source_id == before.id
        assert replace(after.record, abstract="") == replace(before.fields, abstract="")
        assert tidy(after.record.abstract) == tidy(before.fields.abstract)
        assert (after.work.tags, after.work.decision, after.work.reason) == (
            before.tags,
            before.decision,
            before.reason,
        )
        assert tidy(after.work.note) == tidy(before.notes[0].text)


def test_rispy_reads_our_ris():
    first, second = rispy.loads(written(ris.write, [paper(RECORD)] * 2).replace("\r\n", "\n"))
    assert first == second
    assert (first["title"], first["authors"], first["year"]) == (RECORD.title, list(RECORD.authors), "2024")
    assert (tidy(first["abstract"]), first["doi"]) == (tidy(RECORD.abstract), RECORD.doi)
    assert first["keywords"] == ["night, dark", "owls"]
    assert tidy(" ".join(first["notes"])).startswith("Read §2. Then stop. Decision: exclude Reason: Off topic")


def test_bibtexparser_reads_our_bibtex():
    library = bibtexparser.parse_string(
        written(bibtex.write, [paper(RECORD)]), append_middleware=[bibtexparser.middlewares.SeparateCoAuthors()]
    )
    (entry,) = library.entries
    assert (library.failed_blocks, entry.key, entry["pages"], entry["doi"]) == ([], "pabc", "10--19", RECORD.doi)
    assert entry["title"] == r"Owls \& $x^2$: 100\% \textbraceleft{}sure\textbraceright{}"
    assert entry["author"] == ["Müller, Ann", "{Birds and Bees Trust}"]
    assert (entry["keywords"], entry["annote"]) == ("{night, dark}, owls", "Read §2.\nThen stop.")


def test_no_text_breaks_a_workbook_or_becomes_a_formula(tmp_path):
    texts = ["=1+1", "{=A1}", "https://example.org", "<r><t>a</r>", "bell\x07\uffff", "😀" * 40_000]
    workbook.write(tmp_path / "a.xlsx", {"a": ["text", "n"]}, [("a", [text, 1.5]) for text in texts])
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["a"]
    cells = [row[0] for row in sheet.iter_rows(min_row=2)]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value.strip() for cell in cells[:4]] == texts[:4]
    assert len(cells[5].value.encode("utf-16-le")) <= 2 * 32_767 and cells[5].value.endswith("spreadsheet cell]")
    assert (sheet.freeze_panes, sheet["B2"].value, round(sheet.column_dimensions["A"].width)) == ("A2", 1.5, 61)


def test_citations_and_markdown():
    owls = paper(replace(RECORD, title="Owls", abstract="<img> *a*"), note="Good.\n# Very")
    assert citations.citation(owls) == (
        "Müller, Ann; Birds and Bees Trust (2024). Owls. Bird Notes, 3(2), 10–19. https://doi.org/10.1000/a_b"
    )
    assert citations.citation(paper(Record(abstract="Owls hunt."))) == "[Drawn]."
    text = citations.markdown(owls)
    assert text.startswith("## Owls\n\n") and text.endswith("> **Ann:** Good.\n> \\# Very")
    assert r"\<img\> \*a\*" in text and "- **Decision:** exclude (Off topic)" in text
