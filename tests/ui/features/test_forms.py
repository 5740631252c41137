"""Building a form, filling it in, and settling its answers, in the window."""

import pytest

from annotator import Project
from annotator.core.purposes import Purpose
from annotator.ui.features.fields.sections import FormSection
from tests.ui.app.test_access import faults


@pytest.fixture
def committee(project):
    project.purposes.start(Purpose.COMMITTEE)
    project.rounds.change(blind=False)
    project.fields.define("Summary", form=True, long=True, required=True)
    project.fields.define("Novelty", scale="1-5", form=True, required=True)
    project.fields.define("Sample", "number", form=True)
    project.reviewers.add("Ann", "Bo")
    project.assignments.add([1, 2], "chair")
    return project


@pytest.fixture
def reviewed(committee):
    for who, novelty, sample in (("Ann", 2, 40), ("Bo", 5, 44)):
        committee.reviewers.act_as(who)
        committee.answers.set_each(
            [(1, "Novelty", novelty), (1, "Sample", sample), (2, "Novelty", 3), (2, "Sample", sample)]
        )
    committee.reviewers.act_as("chair")
    return committee


def answers(project, paper=1):
    return {answer.field.name: answer.value for answer in project.papers.get(paper).answers if answer.yours}


def test_a_form_is_built_from_a_template_previewed_and_saved_as_one_step(user):
    user.commands("Set up the review form").clicks("From a template").types("risk").presses("Return")
    user.clicks("Add a question").types("Year of trial").sets("Type", "Number").clicks("Move up")
    assert [box.field.name for box in user.page.preview.boxes][:2] == ["Year of trial", "Allocation"]
    assert faults(user.presses("Esc").commands("Set up the review form").presses("J"), user.page) == []
    form = user.services.project.forms.current()
    assert (len(form.questions), form.questions[0].type, form.asks_rating) == (8, "number", False)
    assert user.presses("Esc", "Ctrl+Z").services.project.forms.current().questions == ()


def test_a_form_that_is_refused_stays_as_it_was_typed(start, committee):
    user = start(committee.path).picks("Form").clicks("Add a question").types("Novelty").clicks("Save")
    assert "already a field called “Novelty”" in user.notice and len(user.page.list.lines) == 4
    user.fills("Name of the field", "Impact").clicks("Save")
    assert [own.name for own in committee.forms.current().questions] == ["Summary", "Impact", "Novelty", "Sample"]


def test_a_review_is_written_by_keyboard_and_moves_on_only_when_it_is_complete(start, committee):
    user = start(committee.path).presses("Q", "4", "F")
    assert (user.screen.panel.width() >= 1366 // 2 - 2, faults(user, user.sees(FormSection))) == (True, [])
    user.fills("Summary", "Owls hear.\nWell.").presses("Ctrl+Return")
    assert (user.selection.row, user.window.focusWidget().accessibleName()) == (0, "Novelty")
    user.presses("X", "3", "Right", "Return").types("forty").presses("Return")
    assert user.presses("Ctrl+Return").sees(FormSection).form.focused.is_mistaken and user.selection.row == 0
    user.fills("Sample", "40").hits("Ctrl+Return")
    user.waits().hits("F").types("Straight on").presses("Esc")
    assert answers(committee, 2) == {"Summary": "Straight on"}
    assert (user.selection.row, user.sidebar["My queue"], committee.papers.get(1).decision) == (1, 1, None)
    assert answers(committee) == {"Summary": "Owls hear.\nWell.", "Novelty": 4, "Sample": 40}
    assert user.presses("K").control("Sample").text() == "40"


def test_typing_is_kept_as_a_draft_and_goes_to_its_own_paper(start, committee, qtbot, tmp_path):
    user = start(committee.path).presses("Q", "F").types("Half a thought")
    qtbot.waitUntil(lambda: not user.sees(FormSection).form._draft.isActive())
    user.waits().services.project.backups.save_copy(tmp_path / "crashed.annot")
    with Project.open(tmp_path / "crashed.annot", reviewer="chair") as crashed:
        assert answers(crashed) == {"Summary": "Half a thought"}
    user.selection.go_to(1)
    assert (answers(user.waits().services.project), answers(committee, 2)) == ({"Summary": "Half a thought"}, {})


def test_a_sentence_becomes_the_evidence_for_an_answer(start, committee):
    user = start(committee.path).presses("Q", "V", "Shift+E").types("nov").presses("Return")
    assert "Evidence for Novelty" in user.screen.reader.view.toPlainText()
    assert [own.passage.quote for own in committee.highlights.yours(1)] == ["Owls hunt by ear."]


def test_differences_are_settled_by_key_one_after_another(start, reviewed):
    user = start(reviewed.path).picks("Answers")
    assert user.page.summary.text() == "3 differences to settle"
    user.presses("2", "E").types("42").presses("Return").pauses().presses("1")
    assert [reviewed.exports.as_json(reviewed.papers.get(paper))["fields"] for paper in (1, 2)] == [
        {"Novelty": 5, "Sample": 42},
        {"Novelty": 3, "Sample": 40},
    ]
    assert user.page.summary.text() == "Nothing to settle"
    user.presses("Ctrl+Z", "Ctrl+Z")
    assert (user.page.comparison.paper.number, user.page.row) == (1, 2)


def test_the_overview_the_ranking_the_table_and_the_reader_show_each_question(start, reviewed):
    user = start(reviewed.path)
    assert "REVIEW BY BO\nNovelty  5" in user.screen.reader.view.toPlainText()
    assert [(bar.title, bar.share) for bar in user.picks("Overview").page.questions.bars] == [
        ("Novelty", 0.5),
        ("Sample", 0),
    ]
    assert [line[3] for line in user.picks("Decide").sets("Score", "Novelty").page.table.lines] == ["3.50", "3.00"]
    table = user.presses("Ctrl+T").screen.list.cells
    assert table.model().index(0, [own.name for own in table.fields].index("Novelty")).data() == "3.5  (2, 5)"


def test_reviews_are_imported_and_an_answer_that_no_longer_fits_is_explained(start, committee, write):
    user = start(committee.path).commands("Import reviews")
    user.names_file(write("filled.csv", f"id,Novelty\n{committee.papers.get(1).id},4"))
    user.services.session.edit(lambda: user.services.project.fields.define("Novelty", scale="1-10"))
    assert "“Novelty” was “4” before that was changed" in user.waits().screen.reader.notice.text


def test_a_form_that_was_being_edited_when_the_program_died_is_offered_again(start, committee, qtbot, tmp_path):
    user = start(committee.path).picks("Form").clicks("Add a question").types("Impact")
    qtbot.waitUntil(lambda: not user.page._draft.isActive())
    user.waits().services.project.backups.save_copy(tmp_path / "crashed.annot")
    user.clicks("Discard changes").closes()
    assert committee.forms.draft() is None
    assert "Impact" in [
        line.heading for line in start(tmp_path / "crashed.annot", reviewer="chair").picks("Form").page.list.lines
    ]


def test_an_extraction_is_started_on_the_included_papers(user):
    user.presses("I").commands("Start a data extraction").presses("Return")
    assert (len(user.page.list.lines), user.sidebar["Included"], user.sidebar["My queue"]) == (11, 1, 1)
