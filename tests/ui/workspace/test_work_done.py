"""Guards on the window's speed that need no clock: what it draws, renders and loads."""

import pickle
import subprocess
import sys

from annotator import Project
from annotator.ui.features.annotating.notes.section import NotesSection
from annotator.ui.features.annotating.tags.chips import TagChips
from annotator.ui.workspace.listing.delegate import PaperDelegate


def test_a_row_is_drawn_again_only_when_its_marks_change(start, tmp_path, monkeypatch):
    with Project.create(path := tmp_path / "a.annot") as project:
        project.sources.import_text("Lanterns mislead moths at night.\n\nLanterns guide boats to harbours.")
    user, drawn, draw = start(path).presses("/").types("lan").waits(), [], PaperDelegate._draw
    user.window.grab()
    monkeypatch.setattr(PaperDelegate, "_draw", lambda own, *row: drawn.append(row[0].number) or draw(own, *row))
    user.types("terns").waits().window.grab()
    assert drawn == []
    user.types(" mis").waits().window.grab()
    assert 1 in drawn and len(user.listed) == 1


def test_moving_among_tagged_papers_makes_no_new_chips_and_each_removes_its_present_tag(start, path):
    with Project.open(path) as project:
        project.tags.add(1, "owls", "voles")
        project.tags.add(2, "tides")
    user = start(path)
    chips = user.sees(TagChips).children()
    assert user.presses("J").sees(TagChips).children() == chips
    assert user.clicks("Remove the tag tides").selection.current.tags == ()
    shown = [chip.accessibleName() for chip in user.presses("K").sees(TagChips).children() if chip.isVisible()]
    assert shown == ["Remove the tag owls", "Remove the tag voles"]


def test_a_very_long_note_is_shown_as_it_was_typed(start, path):
    note = "A **long** paragraph of a note.\n\n" * 4000 + "The end."
    with Project.open(path) as project:
        project.notes.set(2, note)
    user = start(path).presses("J")
    box = user.sees(NotesSection).box
    assert box.rendered.toPlainText() == "" and box.currentWidget().stored_text() == note
    with user.presses("N").types(" More.").presses("Esc").reopens() as project:
        assert project.papers.get(2).notes[0].text == note + " More."


def test_the_report_of_an_import_is_unpacked_without_loading_the_readers(project):
    report = pickle.dumps(project.sources.import_text("Owls hunt by ear."))
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); print('annotator.formats.recognition' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], input=report).split() == [b"False"]
