"""A round's form: the queue, blinding, final values, agreement, ranking and exchange."""

import json
from dataclasses import replace

import pytest

from annotator import AnnotatorError, Project
from annotator.core.anchors import Anchor
from annotator.core.notes.highlights import Highlight
from annotator.project.fields.forms import Form
from annotator.store import edition
from tests.made_up import read_csv
from tests.store import asking


@pytest.fixture
def form(project):
    project.fields.define("Novelty", scale="1-5", form=True, required=True)
    project.fields.define("Confidence", scale="1-3", form=True)
    project.fields.define("Design", options=["Trial", "Cohort"], form=True)
    project.reviewers.add("Ann", "Bo")
    project.assignments.add([1, 2], "Ann")
    project.assignments.add([1, 2], "Bo")


def review(project, who, paper, rating=3, **answers):
    project.reviewers.act_as(who)
    project.ratings.set(paper, rating)
    project.answers.set_each([(paper, name, value) for name, value in answers.items()])
    project.reviewers.act_as("chair")


def shown(project, paper=1):
    return project.exports.as_json(project.papers.get(paper))


@pytest.mark.parametrize("assigned", [True, False])
def test_a_review_stays_in_the_queue_until_it_has_its_rating_and_required_answers(project, assigned):
    project.fields.define("Novelty", scale="1-5", form=True, required=True)
    project.assignments.add(range(1, 7) if assigned else [], "chair")
    project.ratings.set([1, 2], 4)
    project.answers.set([2, 3], "Novelty", 4)
    assert (project.papers.queue(), project.papers.totals().waiting) == ([1, 3, 4, 5, 6], 5)
    assert [pace.done for pace in project.statistics.report().progress] == [1]
    project.forms.save(replace(project.forms.current(), asks_rating=False))
    assert (project.papers.queue(), project.papers.totals().waiting) == ([1, 4, 5, 6], 4)


def test_equal_answers_are_final_and_different_ones_are_compared_by_their_mean(project, form):
    review(project, "Ann", 1, Novelty=2, Design="Trial")
    review(project, "Bo", 1, Novelty=5, Design="trial")
    assert (shown(project)["fields"], project.papers.find("novelty:3.5")) == ({"Design": "Trial"}, [1])
    assert [(own.paper, own.unsettled) for own in project.comparisons.all()] == [(1, 1)]
    project.answers.set(1, "Novelty", 4, final=True)
    assert (shown(project)["fields"]["Novelty"], project.papers.find("novelty:>=4")) == (4, [1])
    assert [(own.differing, own.unsettled) for own in project.comparisons.all()] == [(1, 0)]
    assert shown(project)["answers"][0] == {"reviewer": "Ann", "round": "Round 1", "field": "Novelty", "value": 2}


def test_a_blind_round_shows_others_answers_only_to_the_chair_comparing_finished_reviews(project, form):
    project.rounds.change(blind=True)
    for who, paper, novelty in (("Ann", 1, 2), ("Bo", 1, 5), ("Ann", 2, 1)):
        review(project, who, paper, Novelty=novelty, Design="Trial")
    assert (shown(project)["answers"], project.papers.find("has:novelty OR design:trial")) == ([], [])
    assert project.statistics.report().questions[0].agreement.papers == 0
    assert [own.paper for own in project.comparisons.all()] == [1]
    assert (project.comparisons.of(1).reviewers, project.comparisons.of(2).reviewers) == (["Ann", "Bo"], [])
    project.answers.set(1, "Novelty", 4, final=True)
    project.reviewers.act_as("Ann")
    assert ({own["reviewer"] for own in shown(project)["answers"]}, shown(project)["fields"]) == ({"Ann"}, {})
    assert (project.papers.find("novelty:>=3"), project.comparisons.of(1).reviewers) == ([], ["Ann"])
    assert not any("Settled" in event.text or "“5”" in event.text for event in project.papers.history(1))
    assert shown(project, 2)["fields"] == {"Novelty": 1, "Design": "Trial"}  # nobody else has answered there
    with pytest.raises(AnnotatorError, match="Only the chair"):
        project.answers.set(1, "Novelty", 1, final=True)


def test_only_whoever_may_change_the_round_changes_its_form(project, form):
    project.reviewers.act_as("Ann")
    for change in (
        lambda: project.fields.remove("Novelty"),
        lambda: project.fields.define("Novelty", scale="1-9"),
        lambda: project.forms.save(Form()),
    ):
        with pytest.raises(AnnotatorError, match="Only the chair"):
            change()


def test_an_answer_that_comes_back_to_a_changed_question_is_kept_and_counts_as_absent(project, form, tmp_path):
    project.exchange.send(sent := tmp_path / "ann.annot", "Ann")
    with Project.open(sent) as anns:
        anns.ratings.set(1, 4)
        anns.answers.set(1, "Novelty", 4)
        assert anns.papers.queue() == [2]
    project.fields.define("Novelty", scale="1-10")
    assert "1 answer given before the question" in project.exchange.receive([sent]).warnings[0]
    assert (shown(project)["answers"][0]["absent"], shown(project)["fields"]) == ("its field has changed", {})
    project.reviewers.act_as("Ann")
    assert (project.papers.find("is:conflict"), project.papers.queue()) == ([1], [1, 2])
    project.reviewers.act_as("chair")
    project.fields.define("Novelty", scale="1-5")
    assert (project.papers.find("is:conflict"), shown(project)["fields"]) == ([], {"Novelty": 4})


def test_undo_leaves_a_scale_on_which_somebody_else_has_since_answered(project, form):
    project.fields.define("Novelty", scale="1-10")
    review(project, "Ann", 1, Novelty=9)
    assert (project.history.undo().skipped, shown(project)["fields"]) == (1, {"Novelty": 9})


def test_an_answer_under_a_conflict_of_interest_does_not_count(project, form):
    review(project, "Ann", 1, Novelty=2)
    review(project, "Bo", 1, Novelty=5)
    project.stances.set_conflict(1, "Bo")
    assert shown(project)["fields"] == {"Novelty": 2}


def test_each_round_has_questions_of_its_own_and_can_start_from_the_last(project, form):
    review(project, "Ann", 1, Novelty=2)
    project.rounds.add("Final")
    with pytest.raises(AnnotatorError, match="is asked in “Round 1”"):
        project.answers.set(1, "Novelty", 3)
    project.forms.save(project.forms.templates()["The form of Round 1"])
    project.fields.define("Novelty", scale="1-10")
    project.answers.set(1, "Novelty", 9)
    assert shown(project)["fields"] == {"Novelty (Round 1)": 2, "Novelty": 9}


def test_every_template_can_be_saved_and_saving_it_again_changes_nothing(project):
    for template in project.forms.templates().values():
        assert project.forms.save(template) and not project.forms.save(project.forms.current())
        assert [own.name for own in project.forms.current().questions] == [own.name for own in template.questions]


def test_agreement_is_given_for_each_question(project, form):
    for paper, anns, bos in ((1, 1, 1), (2, 2, 3), (3, 5, 5), (4, 4, 4)):
        review(project, "Ann", paper, anns, Novelty=anns, Design="Trial" if paper < 3 else "Cohort")
        review(project, "Bo", paper, bos, Novelty=bos, Design="Trial")
    report = project.statistics.report()
    novelty, confidence, design = (own.agreement for own in report.questions)
    assert (novelty, novelty.percent, confidence.papers) == (report.agreement, 75, 0)
    assert (design.percent, design.alpha) == (50, pytest.approx(1 - 4 / (24 / 7)))


def test_ranking_uses_any_scale_question_and_weighs_by_confidence(project, form):
    review(project, "Ann", 1, Novelty=5, Confidence=1)
    review(project, "Bo", 1, Novelty=1, Confidence=3)
    review(project, "Ann", 2, Novelty=4, Confidence=1)
    review(project, "Bo", 2, Novelty=1)

    def ranked(**options):
        return [(own.paper, own.mean) for own in project.standings.current(**options).ranked(calibrated=False)]

    assert ranked(by="Novelty") == [(1, 3), (2, 2.5)]
    assert sorted(ranked(by="Novelty", weigh_by="Confidence")) == [(1, (5 + 3) / 4), (2, (4 + 2) / 3)]
    project.answers.set(2, "Novelty", 5, final=True)
    assert ranked(by="Novelty")[0] == (2, 5)
    with pytest.raises(AnnotatorError, match="with a scale"):
        ranked(by="Design")


def test_a_highlight_is_evidence_through_a_renaming(project, form):
    project.answers.set(1, "Design", "Trial")
    project.highlights.add(1, Highlight(Anchor("Owls"), questions=("Design",)))
    project.fields.define("Design", rename="Study design")
    assert project.highlights.yours(1)[0].remarks == "Evidence for Study design"
    assert project.comparisons.of(1).questions[2].evidence[0][0].passage.quote == "Owls"


def test_a_draft_that_a_crash_left_is_saved_in_its_authors_name_even_if_its_question_has_gone(project, ids):
    project.fields.define("Summary", form=True, long=True)
    project.reviewers.act_as("Ann")
    project.reviewers.join()
    project.answers.keep_draft(ids[0], project.fields.all().existing("Summary").id, "Half a thought", [])
    project.reviewers.act_as("chair")
    project.fields.remove("Summary")
    with Project.open(project.path) as reopened:
        assert reopened.recovered_notes == 1
    project.history.undo()
    assert [(own["reviewer"], own["value"]) for own in shown(project)["answers"]] == [("Ann", "Half a thought")]


def test_a_project_with_a_form_tells_an_older_version_why_it_cannot_be_read(conference, tmp_path, monkeypatch):
    conference.fields.define("Status", shown=True)
    assert json.loads(asking.value(conference, "SELECT value FROM local WHERE key = 'oldest_reader'")) == "0.1.0"
    conference.exchange.send(early := tmp_path / "early.annot")
    conference.fields.define("Novelty", form=True)
    conference.reviewers.add("Ann")
    conference.exchange.send(sent := tmp_path / "ann.annot", "Ann")
    conference.syncing.sync(tmp_path / "shared")
    monkeypatch.setattr(edition, "VERSION", "0.1.0")
    refusal = r"needs Annotator 0\.2\.0 \(for its fields and forms\) or later"
    for path in (conference.path, sent):
        with pytest.raises(AnnotatorError, match=refusal):
            Project.open(path)
    with Project.open(early) as older, pytest.raises(AnnotatorError, match=refusal):
        older.syncing.sync(tmp_path / "shared")


def test_a_round_that_only_extracts_follows_the_inclusions_and_leaves_them_included(project):
    project.decisions.set([1, 2], "include")
    project.rounds.add("Extraction", papers=project.rounds.included())
    project.forms.save(project.forms.templates()["Data extraction"])
    project.rounds.use("Round 1")
    project.decisions.set(3, "include")
    project.decisions.set(1, "exclude")
    project.rounds.use("Extraction")
    flow = project.statistics.report().flow
    assert (project.papers.queue(), flow.included, flow.awaiting, len(flow.stages)) == ([2, 3], 2, 0, 1)
    assert project.check().ok


def test_the_chair_compares_answers_while_an_earlier_round_is_blind_and_can_open_that(project):
    project.rounds.change(blind=True)
    project.rounds.add("Extraction", blind=True)
    project.fields.define("Size", "number", form=True)
    review(project, "Ann", 1, Size=4)
    review(project, "Bo", 1, Size=40)
    assert project.rounds.open_blinding().label == "Opened “Extraction”"
    assert [own.unsettled for own in project.comparisons.all()] == [1] and not shown(project)["answers"]
    assert project.rounds.open_blinding().label == "Opened “Round 1”" and len(shown(project)["answers"]) == 2


def test_the_decisions_have_each_final_value_and_the_mean_of_each_scale(project, form, tmp_path):
    review(project, "Ann", 1, Novelty=2, Design="Trial")
    review(project, "Bo", 1, Novelty=5, Design="Trial")
    project.exports.save(tmp_path / "out.csv")
    row = read_csv(tmp_path / "out.csv")[0]
    assert (row["Novelty"], row["Novelty (mean)"], row["Design"]) == ("", "3.5", "Trial")
