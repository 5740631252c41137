"""Which column holds which field, by the words of its name and by its values."""

import csv
import io

import pytest

from tests.formats.samples import DOI, OWLS, TIDES, entries, reading, records, skipped, workbook

TITLE = "How owls hunt under snow"
LINK = "https://example.org/owls"
VALUES = {"title": TITLE, "abstract": OWLS, "authors": "Ann Lee; Bo Roy", "year": "2024", "venue": "Bird Notes"}
VALUES |= {"volume": "3", "issue": "2", "pages": "10-19", "doi": DOI, "url": LINK}


def table(*rows):
    csv.writer(stream := io.StringIO()).writerows(rows)
    return stream.getvalue()


def read(*rows, **options):
    file = reading(table(*rows), "a.csv", **options)
    return [entry.record for entry in file.items()], file.doubts


@pytest.mark.parametrize(
    ("field", "name"),
    [
        *(("title", name) for name in ["Title of your presentation", "Proposal title", "Q3: Talk title", "Title-题名"]),
        ("title", "What is the title of your talk? Please keep it short, as the session chair will read it out."),
        *(("title", name) for name in ["Title of abstract", "Titel des Vortrags", "Public title", "dc.title[en]"]),
        *(("abstract", name) for name in ["Brief Summary", "Please paste your abstract here (250 words)"]),
        *(("abstract", name) for name in ["Talk description", "Summary-摘要", "dc.description.abstract"]),
        *(("authors", name) for name in ["Speaker names", "authorships.author.display_name", "List of authors"]),
        *(("authors", name) for name in ["Presenting author", "Your name", "Name(s) of the author(s)"]),
        *(("venue", name) for name in ["Source", "Source title/Anthology title", "JO", "Name of journal"]),
        ("venue", "primary_location.source.display_name"),
        *(("year", name) for name in ["First Posted", "coverDate", "Year of first publication", "when"]),
        *(("volume", name) for name in ["Journal Volume", "biblio.volume"]),
        *(("issue", name) for name in ["Journal Issue", "biblio.issue"]),
        *(("pages", name) for name in ["Pagination", "pageInfo"]),
        *(("doi", name) for name in ["Item DOI", "DO", "handle"]),
        *(("url", name) for name in ["site", "Study URL", "Source Linkout", "where"]),
    ],
)
def test_a_column_is_known_by_its_words_or_by_its_values(field, name):
    other = "abstract" if field == "title" else "title"
    (record,), doubts = read([other, name], [VALUES[other], VALUES[field]])
    found = getattr(record, field)
    assert ("; ".join(found) if field == "authors" else str(found), doubts) == (VALUES[field], [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Session title", "Birds of the night and day"),
        ("Job title", "Keeper of the town’s owls"),
        ("Book Series Title", "Studies of birds at night"),
        ("Abstract type", "Oral presentation"),
        ("Upload your abstract", "owls.pdf"),
        ("Author Affiliations", "North College; South College"),
        ("Author Emails", "ann@example.org"),
        ("Primary Contact Author Email", "ann@example.org"),
        ("Source", "Scopus"),
        ("Source", "search-3.ris"),
        ("Conference location", "Lisbon"),
        ("Issue Date", "spring"),
        ("Page count", "12"),
        ("Times cited", "2019"),
        ("Cited DOI", DOI),
        ("CitesURL", LINK),
        ("Speaker photo", LINK),
    ],
)
def test_a_column_about_something_else_stays_a_column(name, value):
    main = "abstract" if "title" in name.lower() else "title"
    (entry,) = entries(table([main, name], [VALUES[main], value]), "a.csv")
    assert (entry.extra, entry.record) == ({name: value}, records(table([main], [VALUES[main]]), "a.csv")[0])


def test_a_form_gives_its_title_and_all_its_authors():
    header = ["Title", "Full name", "Title of your talk", "Co-authors", "Description", "Abstract (max 300 words)"]
    (record,), _ = read(header, ["Dr", "Ann Lee", TITLE, "Bo Roy, Cy Wu", "A talk for everybody", OWLS])
    assert (record.title, record.abstract, record.authors) == (TITLE, OWLS, ("Ann Lee", "Bo Roy", "Cy Wu"))


def test_a_column_of_dr_and_prof_gives_way_to_a_known_name():
    assert read(["Title", "Presentation title"], ["Dr", TITLE]) == (records(f"title\n{TITLE}", "a.csv"), [])


def test_a_form_is_a_table_whatever_its_file_is_called():
    text = table(["Timestamp", "Title of your talk, in full", "Your abstract"], ["3/2/2024", TITLE, OWLS])
    assert [record.title for record in records(text, "responses.txt")] == [TITLE]


def test_a_title_with_the_word_abstract_is_not_taken_for_the_header():
    rows = ["Your title", "Notes"], ["Abstract art and owls", "Journal"], ["Tides", "x"]
    assert [record.title for record in read(*rows)[0]] == ["Abstract art and owls", "Tides"]


def test_a_title_that_is_a_form_of_address_is_doubted():
    assert "“Dr” on line 2 is no paper’s title" in read(["Title", "Abstract"], ["Dr", OWLS])[1][0]


@pytest.mark.parametrize(
    ("header", "row", "field"),
    [
        (["Title", "Blurb"], [TITLE, OWLS], "abstract"),
        (["Abstract", "Paper"], [OWLS, TITLE], "title"),
        (["Title", "Who"], [TITLE, "Ann Lee; Bo Roy"], "authors"),
        (["Title", "Primary Contact Author Name"], [TITLE, "Ann Lee"], "authors"),
        (["Title", "Abstract", "Talk description"], [TITLE, "", OWLS], "abstract"),
    ],
)
def test_a_column_that_seems_to_hold_a_field_and_is_not_used_is_named(header, row, field):
    (doubt,) = read(header, row)[1]
    assert f"“{header[-1]}” seems to hold" in doubt and doubt.endswith(f"choose it for “{field}”")
    assert read(header, row, columns={field: header[-1]})[1] == []
    assert read(header, row, columns={field: ""})[1] == []


def test_numbers_of_submissions_are_no_years():
    rows = [[f"{TITLE} {number}", number] for number in range(2001, 2012)]
    assert {record.year for record in read(["Title", "Ticket"], *rows)[0]} == {None}


def test_a_placeholder_is_no_value():
    (record,), doubts = read(
        ["Title", "Year", "Volume", "Issue", "Pages", "Journal"], [TITLE, 0, 0, "0.0", "-", "NULL"]
    )
    assert (record, doubts) == (records(f"title\n{TITLE}", "a.csv")[0], [])


def test_cells_too_many_are_kept_if_every_field_lies_before_them():
    header = ["Title", "Year", "Abstract", "Funding Text 1", "EID"]
    (entry,) = entries(table(header, [TITLE, 2024, "They hunt © Press", "A grant.", "Another.", "2-s2.0-1"]))
    assert entry.extra == {"Funding Text 1": "A grant.; Another.", "EID": "2-s2.0-1"}


@pytest.mark.parametrize("row", ["Owls, mostly,2024,They hunt.,x", "Owls,2024,They hunt, mostly.,x"])
def test_a_comma_that_cuts_a_field_is_never_passed_over(row):
    assert skipped(f"Title,Year,Abstract,Track\n{row}\nTides,2020,They flow.,y\n")[0][0] == 2


def test_a_row_of_totals_is_no_paper_but_a_title_that_starts_so_is():
    text = table(["Title", "Citations"], ["Total recall", 4], ["Total", 4])
    assert ([record.title for record in records(text, "a.csv")], skipped(text, "a.csv")[0][0]) == (["Total recall"], 3)


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["SEARCH QUERY", "owls"],
            *(
                ["TITLE", TITLE],
                ["AUTHOR NAMES", "Lee A.", "Roy B."],
                ["PUBLICATION YEAR", 2024],
                ["ABSTRACT", OWLS],
                [],
            ),
            *(["TITLE", "Tides"], ["ABSTRACT", TIDES]),
        ],
        [["Title", TITLE, "Tides"], ["Authors", "Lee A.; Roy B.", ""], ["Year", 2024, ""], ["Abstract", OWLS, TIDES]],
    ],
)
def test_names_down_the_first_column(rows):
    for content in (table(*rows), workbook(Papers=rows)):
        found = [(record.title, record.authors, record.year, record.abstract) for record in records(content)]
        assert found == [(TITLE, ("Lee A.", "Roy B."), 2024, OWLS), ("Tides", (), None, TIDES)]


@pytest.mark.parametrize(
    "cell", ["Ann Lee\nBo Roy", "Ann Lee, Bo Roy, ...", "Ann Lee 1 ; Bo Roy 2 1 North College 2 South College"]
)
def test_a_cell_of_authors_gives_only_their_names(cell):
    assert read(["Title", "contributors"], [TITLE, cell])[0][0].authors == ("Ann Lee", "Bo Roy")
