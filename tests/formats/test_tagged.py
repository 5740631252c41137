"""Where tagged records and their fields begin and end."""

import pytest

from annotator.core.records import Record
from annotator.formats.options import Bring
from annotator.formats.reading import UnreadableError
from tests.formats.samples import DOI, OWLS, TEXTS, TIDES, entries, reading, records

TWO = [("Owls", OWLS), ("Tides", TIDES)]


@pytest.mark.parametrize("space", ["  ", " "])
@pytest.mark.parametrize(
    "line", ["ER-positive owls.", "ER - the receptor.", "ER", "ERK is a kinase.", "TY-1 cells grow."]
)
def test_a_line_that_merely_starts_like_a_tag_of_ris_is_text(line, space):
    text = f"TY  - JOUR\nAB  - First.\n{line}\nLast.\nDO  - {DOI}\nER  - \n".replace("  -", f"{space}-")
    assert records(text) == [Record(abstract=f"First.\n{line}\nLast.", doi=DOI)]


@pytest.mark.parametrize(
    ("format_", "record"),
    [
        ("medline", "OWN - ERIC\nTI  - {}\nAB  - {}\n\n"),
        ("medline", "OWN - ERIC\nTI  - {}\nAB  - {}\n"),
        ("medline", "TI  - {}\nJT  - Bird Notes\nAB  - {}\n\n"),
        ("ris", "TI  - {}\nAB  - {}\n\n"),
        ("ris", "TI  - {}\nAB  - {}\nER  -\n"),
        ("ris", "TY  - JOUR\n\nTI  - {}\n\nAB  - {}\n\nER\n\n"),
        ("refworks", "RT Journal Article\nT1 {}\n AB {}\n\n"),
        ("tagged", "Record #1 of 2\nID: CN-1\nAU: Lee A\nAU: Roy B\nTI: {}\nSO: Bird Notes\nAB: {}\n\n"),
        ("tagged", "SrcDatabase-来源库: 期刊\nTitle-题名: {}\nOrgan-单位: 北方学院\nSummary-摘要: {}\n\n"),
        ("tagged", "【篇名】{}\n【作者】甲一\n【摘要】{}\n\n"),
        ("tagged", "TI- {}\nAU- Lee, Ann\nAB- {}\n\n"),
        ("tagged", "title = {}\ntrack = Birds\nabstract = {}\n"),
        ("tagged", "Session: Night\nTitle: {}\nRoom: 4\n\n{}\n\n"),
    ],
)
def test_records_are_divided_also_without_the_usual_first_tag(format_, record):
    text = "".join(record.format(*paper) for paper in TWO)
    assert (reading(text).format, [(own.title, own.abstract) for own in records(text)]) == (format_, TWO)


def test_records_that_nothing_divides_are_doubted():
    file = reading("TI  - Owls\nPY  - 2020\nTI  - Tides\nPY  - 2021\n")
    assert len(list(file.items())) == 1 and "has 2 titles" in file.doubts[0]


def test_eric_has_its_doi_and_link_as_addresses():
    (entry,) = entries(
        f"OWN - ERIC\nTI  - Owls\nAID - http://dx.doi.org/{DOI}\nOID - EJ1\nLID - http://example.org/1\n"
    )
    assert (entry.record, entry.source_id) == (Record("Owls", doi=DOI, url="http://example.org/1"), "EJ1")


def test_a_line_of_refworks_that_starts_with_capitals_is_text():
    abstract = "We looked.\nCT scans were clear.\nRT PCR was negative.\nSo we stopped."
    assert records(f"RT Journal Article\nT1 Owls\nAB {abstract}\nvo 4\n") == [Record("Owls", abstract, volume="4")]


def test_the_headings_of_a_structured_abstract_stay_in_it():
    record = "Title: {}\nTrack: Birds\nAbstract: Background: Few know.\nMain outcome measures: Voles\nRoom: 4\n\n"
    found = entries(record.format("Owls") + record.format("Tides"))
    assert found[0].record.abstract == "Background: Few know.\n\nMain outcome measures: Voles"
    assert found[1].extra == {"Track": "Birds", "Room": "4"}


def test_structured_abstracts_by_themselves_are_plain_text():
    abstract = (
        "Hintergrund: Eulen jagen bei Nacht.\nMethoden: Wir haben lange gelauscht.\nErgebnis: Sie hören gut zu.\n\n"
    )
    assert reading(abstract * 3).format == "text"


def test_unknown_tags_are_refused_until_a_column_is_chosen_and_never_become_paragraphs():
    text = "XA 1\nXB Owls\nXC Lee\n\nXA 2\nXB Tides\nXC Roy\n"
    with pytest.raises(UnreadableError, match=r"found: XA, XB, XC.*which column"):
        records(text)
    assert [record.title for record in records(text, columns={"title": "XB"})] == ["Owls", "Tides"]


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("Bird Notes (2024) 3:2 (10-19). Date of Publication: 1 Mar 2024", ("3", "2", "10-19")),
        ("Bird Notes (2024) 3:2 Article Number: e7. Date of Publication: 2024", ("3", "2", "")),
        ("Bird Notes (2024) 3 Supplement 1 (S10). Date of Publication: 2024", ("3", "", "S10")),
    ],
)
def test_embases_source_is_a_whole_citation(source, parts):
    text = f"RECORD 1\nTITLE\n  Owls\nSOURCE\n  {source}\n"
    assert records(text) == [Record("Owls", "", (), 2024, "Bird Notes", *parts)]


def test_asreviews_notes_in_ris_are_its_columns():
    notes = ["ASReview_relevant", "Seen before", 'asreview_note: "Good.\\nVery."', "asreview_tag_bird_owl: 1"]
    notes += ["asreview_tag_bird_kite: 0", 'asreview_user_email: "ann@example.org"', 'asreview_time: "2024-03-01"']
    text = "TY  - JOUR\nTI  - Owls\nKW  - Strigiformes\n" + "".join(f"N1  - {note}\n" for note in notes) + "ER  - \n"
    work = entries(text, bring=frozenset(Bring))[0].work
    assert (work.tags, work.note, work.decision) == (("bird owl",), "Good.\nVery.\n\nSeen before", "include")


def test_a_search_strategy_is_refused():
    with pytest.raises(UnreadableError, match="search strategy"):
        records("1. exp Owls/\n2. vole*.ti,ab.\n3. 1 and 2\n")


def test_proquests_bare_title_may_have_a_colon():
    text = TEXTS["proquest"].replace("Owls in the café", "Owls at night: a study")
    assert records(text)[0].title == "Owls at night: a study"


@pytest.mark.parametrize("records_", [1, 3])
def test_a_wrapped_line_with_a_colon_stays_in_its_abstract(records_):
    abstract = "We ask two\nsimple questions: where and when. All is at the\nfollowing link: the end."
    text = f"Title: Owls\nTrack: Birds\nAbstract: {abstract}\n\n" + "Title: Tides\nTrack: Sea\n\n" * (records_ - 1)
    assert records(text)[0].abstract == abstract.replace("\n", " ")


def test_a_rare_year_and_doi_are_read_after_an_abstract_without_a_full_stop():
    first = records(TEXTS["tagged"].replace("frozen fields.", "frozen fields"))[0]
    assert (first.abstract[-13:], first.year, first.doi) == ("frozen fields", 2024, "10.1000/owl")
