import io

import docx
import pytest
from docx.oxml import OxmlElement

from annotator.core.records import Record
from annotator.formats.reading import UnreadableError
from tests.formats.samples import OWLS, TIDES, document, entries, reading, records

PAPERS = [Record("How owls hunt", OWLS, ("Ann Lee", "Bo Roy")), Record("Tides And Mills", TIDES, ("Cy Wu",))]
WELCOME = "Welcome to our yearly meeting. We hope that you will enjoy the talks, the posters and the walks by the sea."


def book(title_look, section_look="Heading 1"):
    return document(
        ("Bird Days", "Title"),
        WELCOME,
        ("Night", section_look),
        ("P1", "bold"),
        (PAPERS[0].title, title_look),
        ("Ann Lee, Bo Roy", "bold"),
        "Department of Birds, North University",
        ("Abstract", "bold"),
        OWLS,
        "Keywords: owls, voles",
        ("Day", section_look),
        (f"P2 {PAPERS[1].title}", title_look),
        "Cy Wu",
        TIDES,
    )


@pytest.mark.parametrize("look", ["Heading 2", "Heading 3", "bold"])
def test_a_book_of_abstracts_is_divided_at_its_titles(look):
    file = reading(book(look))
    found = list(file.items())
    assert [(entry.source_id, entry.record) for entry in found] == [("1", PAPERS[0]), ("2", PAPERS[1])]
    assert found[0].extra == {"affiliations": "Department of Birds, North University", "keywords": "owls, voles"}
    assert file.doubts == ["what starts with “Bird Days” was taken to be no paper"]


def test_a_document_without_titles_is_read_as_plain_text():
    assert records(document(OWLS, "", TIDES)) == [Record(abstract=OWLS), Record(abstract=TIDES)]


def test_a_form_for_each_paper():
    forms = ([["Title", p.title], ["Authors", ", ".join(p.authors)], ["Abstract", p.abstract]] for p in PAPERS)
    assert records(document(*forms)) == PAPERS


def test_raised_numbers_leave_the_names_and_a_tracked_insertion_is_text():
    word = docx.Document()
    word.add_heading("How owls hunt", 2)
    names = word.add_paragraph()
    for text in ("Ann Lee", "1,2", ", Bo Roy", "2"):
        names.add_run(text).font.superscript = text[0].isdigit()
    abstract, inserted = word.add_paragraph(OWLS[:20]), OxmlElement("w:ins")
    inserted.append(abstract.add_run(OWLS[20:])._r)
    abstract._p.append(inserted)
    word.save(stream := io.BytesIO())
    assert [entry.record for entry in entries(stream.getvalue())] == PAPERS[:1]


def test_a_damaged_document_is_refused():
    with pytest.raises(UnreadableError, match="damaged Word document"):
        records(document(OWLS)[:-300])


def test_a_raised_number_in_an_abstract_stays_raised():
    word = docx.Document()
    paragraph = word.add_paragraph(f"{OWLS} They eat 10")
    paragraph.add_run("6").font.superscript = True
    word.save(stream := io.BytesIO())
    assert records(stream.getvalue())[0].abstract.endswith("10⁶")
