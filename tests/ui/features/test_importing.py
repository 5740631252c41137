import rispy
from PySide6.QtWidgets import QApplication, QRadioButton

from tests.formats.samples import FILES, TITLES, zipped
from tests.made_up import ABSTRACTS, papers


def offered(user, *files):
    user.intake.take_files(files)
    return user.waits().intake.sheet


def test_a_clean_file_needs_one_key_and_cancelling_makes_no_project(start, write, home):
    user = start()
    assert offered(user, write("a.txt", FILES["ris"])).summary.text() == "RIS: 2 papers"
    assert (user.presses("Esc").screen, list(home.rglob("*.annot"))) == (None, [])
    offered(user, write("a.txt", FILES["ris"]))
    assert user.presses("Return").listed == TITLES


def test_columns_and_the_encoding_can_be_chosen(start, write):
    user = start()
    sheet = offered(user, write("a.csv", "Paper,Track\nСовы,Птицы\n".encode("cp1251")))
    assert "found: Paper, Track" in sheet.remarks.text()
    assert user.presses("Return").screen is None
    user.sets("Column for title", "Paper").sets("Encoding", "Cyrillic")
    assert user.clicks("Import").listed == ["Совы"]


def test_paragraphs_are_joined_and_dropped(start):
    user = start()
    QApplication.clipboard().setText("\n\n".join(ABSTRACTS[:4]))
    user.presses("Ctrl+V", "J", "+", "J", "Del")
    assert user.intake.sheet.summary.text() == "Plain text: 2 papers"
    with user.presses("Return").reopens() as project:
        assert [paper.fields.abstract for paper in papers(project)] == ["\n\n".join(ABSTRACTS[:2]), ABSTRACTS[3]]


def test_a_refused_file_is_left_out_and_earlier_work_comes_when_ticked(user, write):
    offered(user, write("a.pdf", "%PDF-1.4"), write("b.csv", "title,decision,tags\nMoths,include,night\n,,x\n"))
    user.clicks("Bring decisions").clicks("Import")
    assert user.notice.endswith("7 papers (1 skipped). Brought in earlier work on 1 paper.")
    assert (user.sidebar["Included"], "night" in user.sidebar) == (1, False)


def test_each_file_of_a_zip_archive_is_offered_and_imported(user, write):
    offered(user, write("a.zip", zipped({"found/a.docx": FILES["docx"], "found/b.txt": "Moths love lamps."})))
    user.clicks("Import")
    assert (user.sidebar["a.docx"], user.sidebar["b.txt"]) == (2, 1)


def test_the_notebook_exports_its_notes_as_one_document(user, tmp_path):
    heading = user.presses("T").types("owls").presses("Return", "Esc").heading
    user.presses("N").types("A **good** <b>one</b>").presses("Esc", "J", "Shift+N").types("Secret").presses("Esc")
    user.picks("Notebook").clicks("Export the notes").presses("Return").names_file(tmp_path / "notes")
    _, *blocks = (tmp_path / "notes.md").read_text(encoding="utf-8").strip().split("\n\n")
    assert blocks == [f"## {heading}", "Tags: owls", r"A **good** \<b>one\</b>"]
    assert "Wrote the notes on 1 paper" in user.notice


def test_assignments_are_not_offered_for_export_to_somebody_who_takes_notes(user):
    sheet = user.presses("Ctrl+E").services.dialogs.sheet
    assert [own.text() for own in sheet.findChildren(QRadioButton)][:3] == ["Decisions", "Ratings", "Records"]


def test_exporting_references_and_copying_citations(user, tmp_path):
    user.presses("Ctrl+E").sets("Format", "RIS").presses("Return").names_file(tmp_path / "out")
    assert len(rispy.load(tmp_path / "out.ris", encoding="utf-8")) == 6
    user.presses("Shift+J", "Ctrl+Shift+M")
    assert QApplication.clipboard().text().count("## ") == 2
    assert user.presses("J", "Ctrl+Shift+C") and QApplication.clipboard().text() == f"[{user.heading}]."
