"""The chair sends pages and workbooks from the window, and receives what comes back."""

import pytest
from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.core.purposes import Purpose
from annotator.formats.handouts import packing
from annotator.formats.handouts.replies import Reply
from annotator.formats.handouts.workbook_columns import Origin
from tests.handouts.looking import ratings
from tests.handouts.spreadsheet import Spreadsheet


@pytest.fixture
def chair(start, path, tmp_path):
    with Project.open(path) as project:
        project.purposes.start(Purpose.COMMITTEE)
        project.reviewers.add("Ann", "Bo")
        project.assignments.top_up(2)
    (tmp_path / "out").mkdir()
    return start(path)


def send(chair, folder, choice=None):
    chair.commands("send each")
    (chair.clicks(choice) if choice else chair).presses("Return").names_file(folder)


class PackedReply(Reply):
    version: int = packing.VERSION


def reply_of(sheet, point):
    """What the page of the workbook's reviewer would give for a rating of the first paper."""
    origin = packing.unpack(sheet.book["For Annotator"]["A2"].value, Origin, "")
    rating = "01", "01", "rating", next(iter(origin.rows)), origin.round, origin.ids[0], f'{{"value":{point}}}', []
    reply = PackedReply(origin.project, origin.ids[0], origin.name, [rating], [("01", origin.ids[0], "", origin.made)])
    return f"Here you are.\n[Annotator reply begins]\n{packing.pack(reply)}\n[Annotator reply ends]"


def test_each_gets_a_page_until_something_else_is_chosen_for_them(chair, tmp_path):
    chair.commands("send each").clicks("None").clicks("Bo").clicks("A workbook").presses("Return").names_file(
        tmp_path / "out"
    )
    chair.commands("send each").fills("Event", "Owl/Conf").presses("Return").names_file(tmp_path / "out")
    written = sorted(file.name for file in (tmp_path / "out").iterdir())
    assert written == ["Owl_Conf for Ann.html", "Owl_Conf for Bo.xlsx", "six for Bo.xlsx"]
    chair.commands("draft invitations").clicks("Write the drafts").names_file(tmp_path / "out")
    assert [b".xlsx" in file.read_bytes() for file in sorted((tmp_path / "out").glob("*.eml"))] == [False, True]


def test_what_is_dropped_or_pasted_is_previewed_merged_and_undone(chair, tmp_path, write):
    project = chair.services.project
    send(chair, tmp_path / "out", "A workbook")
    ann, bo = (Spreadsheet(tmp_path / "out" / f"six for {name}.xlsx") for name in ("Ann", "Bo"))
    chair.intake.take_files([ann.fills(2, {"Rating": 4}).saves(), write("signature.png", "")])
    assert [line[1:3] for line in chair.waits().control("Files to receive").lines] == [["Ann", "1 rating"]]
    assert "Left out signature.png" in chair.clicks("Merge").notice and ratings(project) == {2: 4}

    QApplication.clipboard().setText(reply_of(bo, 5))
    chair.presses("Esc", "Ctrl+V").clicks("Merge")
    assert ratings(project, "Bo") == {1: 5}
    chair.presses("Ctrl+Z")
    assert (ratings(project), ratings(project, "Bo")) == ({2: 4}, {})
    chair.commands("receive what").fills("Pasted replies", reply_of(bo, 5)).clicks("Read the text").clicks("Merge")
    assert ratings(project, "Bo") == {1: 5} and len(project.papers.find()) == 6


def test_a_page_that_comes_back_is_not_imported_and_the_chair_is_told_what_to_ask_for(chair, tmp_path):
    send(chair, tmp_path / "out")
    chair.intake.take_files([tmp_path / "out" / "six for Ann.html"])
    assert "ask them to press Send back" in chair.waits().notice


def test_a_stray_file_among_copies_and_workbooks_is_named_and_the_rest_is_received(chair, tmp_path, write):
    project, out = chair.services.project, tmp_path / "out"
    project.exchange.send(out / "ann.annot", "Ann")
    project.exchange.send(out / "bo.xlsx", "Bo")
    filled = Spreadsheet(out / "bo.xlsx").fills(2, {"Rating": 4}).saves()
    chair.intake.take_files([out / "ann.annot", write("signature.png", ""), filled])
    assert [line[1] for line in chair.waits().control("Files to receive").lines] == ["Ann", "Bo"]
    assert "Left out signature.png" in chair.clicks("Merge").notice and ratings(project, "Bo") == {2: 4}
