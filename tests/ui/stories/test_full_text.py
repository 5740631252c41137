"""A review goes from its included records through the full texts to its report, and is then updated."""

import docx

from annotator import Project
from annotator.core.purposes import Purpose
from tests.made_up import ABSTRACTS


def test_from_the_included_records_to_the_report_and_an_update(start, path, write, tmp_path):
    with Project.open(path) as project:
        project.purposes.start(Purpose.REVIEW)
        project.decisions.set([1, 2, 3, 4], "include")
        project.decisions.set([5, 6], "exclude")
    user = start(path).picks("Steps").clicks("Start the full-text stage").presses("Return")
    assert (user.control("Reads full texts").isChecked(), user.sidebar["Without a PDF"]) == (True, 4)

    user.picks("My queue").presses("Shift+U", "X", "Esc")
    assert (user.sidebar["Not retrieved"], user.sidebar["My queue"]) == (1, 3)
    user.presses("X").types("2").presses("Return").presses("I", "I")
    user.picks("Disputes").clicks("Follow the votes")
    user.picks("Included").presses("Shift+R").presses("Return")
    assert "OTHER REPORTS OF THIS STUDY" in user.screen.reader.view.toPlainText()

    user.picks("Report").clicks("Describe the searches").fills("Label", "MEDLINE")
    user.fills("Date of the search", "May").presses("Return")
    assert "“May” is not a date" in user.refusal
    user.fills("Date of the search", "2026-05-02").presses("Return")
    drawn = user.control("Flow of records").accessibleDescription()
    for line in ("MEDLINE (n = 6)", "not retrieved (n = 1)", "Wrong population (n = 1)", "in review (n = 1)"):
        assert line in drawn
    user.clicks("Word report").names_file(tmp_path / "report")
    assert docx.Document(tmp_path / "report.docx").tables[0].cell(1, 2).text == "2026-05-02"

    later = write("later.txt", "Moths love lamps, and we ask why.\n\nCrows use tools to reach their food.")
    user.presses("Ctrl+I").names_file(later)
    if user.window.dialogs.sheet:
        user.presses("Return")
    assert "reported as an update" in user.notice
    user.clicks("Screen the 2 new records")
    assert (len(user.listed), user.services.session.overview.round.name) == (2, "Title and abstract")


def test_a_team_is_offered_to_screen_a_later_search_blind(start, path, write):
    with Project.open(path) as project:
        project.purposes.start(Purpose.REVIEW)
        for who in ("Ann", "chair"):
            project.reviewers.act_as(who)
            project.ratings.set(1, "include")
        project.rounds.change(blind=False)
    user = start(path).presses("Ctrl+I").names_file(write("later.txt", "Moths love lamps, and we ask why."))
    if user.window.dialogs.sheet:
        user.presses("Return")
    user.clicks("Screen the 1 new record").clicks("Make it blind")
    with user.reopens() as project:
        assert project.rounds.current().blind


def test_same_study_is_an_answer_only_in_a_literature_review(start, path):
    with Project.open(path) as project:
        project.sources.import_text(ABSTRACTS[1][:140])
    user = start(path).presses("D", "R")
    assert user.sidebar["Duplicates"] == 1
    user.picks("Literature review").presses("D", "R")
    with user.reopens() as project:
        assert (project.duplicates.questions(), len(project.papers.find("is:grouped"))) == ([], 2)
