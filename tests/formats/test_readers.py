import gzip
import json
from dataclasses import asdict, replace

import pytest

from annotator.core.records import Record
from annotator.formats import limits
from annotator.formats.reading import UnreadableError
from tests.formats.samples import (
    AUTHORS,
    DOI,
    FILES,
    OWLS,
    TEXTS,
    TIDES,
    TITLES,
    entries,
    reading,
    records,
    skipped,
    workbook,
)

PAPERS = [Record(TITLES[0], OWLS, AUTHORS, 2024, "Bird Notes", doi=DOI), Record(TITLES[1], TIDES)]
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "fenced": lambda text: f"```data\n{text}\n```\n".encode(),
    "no-break": lambda text: (
        text.replace("  - ", "\xa0\xa0- ").replace("\nAB ", "\nAB\xa0").replace("\nRT ", "\nRT\xa0").encode()
    ),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def without_links(*file):
    return [replace(record, url="") for record in records(*file)]


@pytest.mark.parametrize("format_", FILES)
def test_each_format_is_recognised_whatever_the_file_is_called(format_):
    assert reading(FILES[format_], "misnamed.ris").format == format_
    assert without_links(FILES[format_], "misnamed.ris") == PAPERS


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them_give_the_same_papers(way):
    for text in TEXTS.values():
        assert without_links(SAVED[way](text)) == PAPERS


def test_the_real_exports_give_what_they_are_known_to_hold(real_data):
    def letters(text):
        return "".join(filter(str.isalnum, text.lower()))

    for known in json.loads((real_data / "formats" / "expected.json").read_bytes()):
        found = records((real_data / "formats" / known["file"]).read_bytes(), known["file"])
        assert (len(found), sum(bool(r.abstract) for r in found)) == (known["records"], known["with_abstract"]), known
        assert letters(found[0].title) == letters(known["first_title"] or ""), known
        assert found[0].doi.lower() == (known["first_doi"] or "").lower(), known
        assert known["first_year"] in (None, found[0].year), known


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nTitle;Year\nOwls, mostly;2025.0\n",
        "My search\n\n\n\t TITLE \tPublication Year\t\n\t\t\t\n\tOwls, mostly\t3 May 2025\t\n",
        'title,date\n"<b>Owls</b>,&nbsp;mostly",05/03/2025\ntitle,date\n',
    ],
)
def test_untidy_tables(text):
    assert [record.id for record in records(text, "a.csv")] == [Record("Owls, mostly", year=2025).id]


def test_json_under_a_comment_is_json():
    assert records("// made up\n" + TEXTS["json"]) == PAPERS


def test_a_single_column_needs_no_quotes():
    assert records("Abstract\nOwls hunt, mostly.\nTides flow.\n", "a.csv")[0].abstract == "Owls hunt, mostly."


def test_unknown_columns_are_kept_and_any_can_be_chosen():
    table = "Paper,Blurb,Track\nOwls,They hunt.,Birds\n"
    with pytest.raises(UnreadableError, match="found: Paper, Blurb, Track"):
        records(table)
    (entry,) = entries(table, columns={"title": "paper", "abstract": "2"})
    assert (entry.record, entry.extra) == (Record("Owls", "They hunt."), {"Track": "Birds"})
    with pytest.raises(UnreadableError, match="no column “Name”"):
        records(table, columns={"title": "Name"})


def test_what_is_ambiguous_is_said():
    file = reading("title,abstract,summary,date\nOwls,They hunt.,Hunting,5/3/25\n")
    assert [entry.record.year for entry in file.items()] == [2025]
    assert "could also be in “summary”" in file.doubts[0]
    assert "“5/3/25” on line 2 was read as the year 2025" in file.doubts[1]


def test_only_the_sheets_with_papers_are_read():
    book = workbook(About=[["Made up"]], Papers=[["Export"], [], ["Title", "Year"], ["Owls", 2025.0]])
    assert records(book) == [Record("Owls", year=2025)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('title,abstract\nOwls,"never closed\nTides,flow\n', 2, "quotation mark"),
        ("title,abstract\nOwls,a,b\nTides,flow\n", 2, "3 cells"),
        ("TY  - JOUR\nPY  - 2024\nER  - \nTY  - JOUR\nTI  - Tides\nER  - \n", 1, "no title"),
        ("\n@misc{a, title = {Owls,\n\n@misc{b, title = {Tides}}", 2, "brace"),
        ("@misc{a, title = {Owls} author = {Lee}}\n@misc{b, title = {Tides}}", 1, "comma"),
        ('{"title": "Tides"}\n{"title": "Owls\n', 2, "JSON"),
        ("<xml><records>\n<record><titles></record>\n<record><titles><title>Tides</title></titles></record>", 2, "XML"),
        ("title,abstract\nOwls," + "x" * (2**20 + 1) + "\nTides,flow\n", 2, "1 MB"),
        ('{"title": "Tides"}\n{"title": "Owls", "a": ' + "[" * 200 + "]" * 200 + "}", 2, "100 levels"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_record_is_named_and_never_blocks_the_rest(text, line, cause):
    ((found_line, found_cause),) = skipped(text)
    assert (found_line, cause in found_cause) == (line, True), found_cause
    assert [record.title for record in records(text)] == ["Tides"]


def test_a_file_beyond_the_limit_once_unpacked_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 10_000)
    with pytest.raises(UnreadableError, match="2 GB"):
        reading(gzip.compress(b"Owls. " * 10_000))


def test_xml_entities_are_never_expanded(write):
    secret = write("secret.txt", "hidden")
    text = f'<!DOCTYPE xml [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + TEXTS["endnote-xml"].replace("Owls", "&x;")
    with pytest.raises(UnreadableError, match="entit"):
        records(text)


def test_structured_abstracts_keep_their_parts():
    parts = '<AbstractText Label="AIM">Find owls.</AbstractText><AbstractText Label="RESULT">Two.</AbstractText>'
    text = TEXTS["pubmed-xml"].replace(f"<AbstractText>{OWLS}</AbstractText>", parts)
    assert records(text)[0].abstract.split() == ["AIM:", "Find", "owls.", "RESULT:", "Two."]


@pytest.mark.parametrize(
    ("encoding", "title", "abstract"),
    [
        ("cp1251", "Как охотятся совы", "Мы изучаем, как совы находят мышей под снегом в зимнем лесу."),
        ("gb18030", "猫头鹰如何捕食", "我们研究猫头鹰如何在雪下找到田鼠，并建立了一个简单的模型。"),
        ("cp932", "フクロウの狩り", "私たちはフクロウが雪の下のネズミをどのように見つけるかを調べた。"),
        ("cp949", "올빼미의 사냥", "우리는 올빼미가 눈 밑의 쥐를 어떻게 찾는지 연구하였다."),
        ("cp1252", "Café", "“Owls” hunt."),
    ],
)
def test_a_file_in_an_older_encoding_is_read_and_its_encoding_named(encoding, title, abstract):
    file = reading(f"TY  - JOUR\nTI  - {title}\nAB  - {abstract}\nER  - \n".encode(encoding))
    assert [entry.record for entry in file.items()] == [Record(title, abstract)]
    assert (file.choices["encoding"], "choose its encoding" in file.doubts[0]) == (encoding, True)


def test_an_encoding_that_was_named_and_does_not_fit_is_refused_by_its_line():
    with pytest.raises(UnreadableError, match="not valid UTF-8 on line 2"):
        reading("title\nCafé\n".encode("cp1252"), encoding="utf-8")


def test_a_file_that_is_named_western_is_read_with_every_byte():
    file = reading(b"title\nCaf\xe9 \xe2\x80\x9d\n", encoding="cp1252")
    assert [entry.record.title for entry in file.items()] == ["Café â€\x9d"]


def test_a_pasted_block_that_is_cut_off_inside_a_letter_is_read():
    text = "```\ntitle,abstract\n鳥の研究,これは鳥の研究についての要旨です。日本語の文章を書きます"
    assert [record.title for record in records(text.encode("cp932")[:-1])] == ["鳥の研究"]


def test_a_block_of_code_inside_a_record_is_kept():
    abstract = "We run this:\n```python\nhoot()\n```\nIt works."
    for text in (f'title,abstract\nOwls,"{abstract}"\n', f"TY  - JOUR\nTI  - Owls\nAB  - {abstract}\nER  - \n"):
        assert records(text) == records(f"Here it is:\n\n```\n{text}```\nAsk for more!") == [Record("Owls", abstract)]


def test_the_reported_files_give_their_right_values(real_data):
    for case in json.loads((real_data / "reported" / "cases.json").read_bytes()):
        if "commands" not in case:
            found = records((real_data / "reported" / case["file"]).read_bytes(), case["file"])
            values = asdict(found[0]) | {"papers": len(found), "authors": list(found[0].authors)}
            assert {name: values[name] for name in case["expect"]} == case["expect"], case["file"]
