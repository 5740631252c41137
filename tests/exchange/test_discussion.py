"""What a reviewer's file has of a discussion, and what it must not have."""

import pytest


@pytest.fixture
def committee(project):
    """Ann, Bo and Cyrus review paper 1; Ann and Bo paper 2; Bo and Dagny paper 3. All have rated, blind."""
    project.rounds.change(blind=True)
    project.fields.define("Strengths", form=True)
    project.reviewers.add("Ann", "Bo <bo@example.org>", "Cyrus", "Dagny")
    for name, papers in {"Ann": "12", "Bo": "123", "Cyrus": "1", "Dagny": "3"}.items():
        project.reviewers.act_as("chair")
        project.assignments.add(list(papers), name)
        project.reviewers.act_as(name)
        for paper in papers:
            project.ratings.set(paper, 3, f"review-{name}-{paper}")
            project.answers.set(paper, "Strengths", f"answer-{name}-{paper}")
            project.discussions.comment(paper, f"comment-{name}-{paper}")
    project.reviewers.act_as("chair")
    return project


@pytest.fixture
def file_for(committee, tmp_path):
    """Each file takes the place of the last."""

    def file_for(name):
        committee.exchange.send(path := tmp_path / f"{name}.annot", name)
        return path

    return file_for


def found(path, *texts):
    content = path.read_bytes()
    return [text for text in texts if text.encode() in content]


def said(project, paper):
    shown = project.papers.get(paper)
    return [
        *(rating.comment for rating in shown.ratings),
        *(answer.value for answer in shown.answers),
        *sorted(comment.text for comment in shown.comments),
    ]


def of(paper, *names):
    return [f"{what}-{name}-{paper}" for what in ("review", "answer", "comment") for name in names]


def acting(project, name):
    project.reviewers.act_as(name)
    return project


def test_an_open_round_is_not_enough(committee, file_for):
    committee.rounds.change(blind=False)
    committee.discussions.set_lead("1", "Cyrus")
    committee.discussions.comment("1", "from-the-chair")
    assert found(file_for("Ann"), "Cyrus", "from-the-chair", *of(1, "Bo", "Cyrus")) == []


def test_the_discussion_brings_the_reviews_comments_lead_and_summary_of_their_papers(committee, sent):
    committee.discussions.start()
    committee.discussions.set_lead("1", "Bo")
    committee.discussions.comment("2", "What now?")
    acting(committee, "Bo").discussions.summarise("1", "Sound work.")
    anns = sent("Ann")
    assert said(anns, "1") == of(1, "Ann", "Bo", "Cyrus")
    first = anns.papers.get("1")
    assert (first.lead, first.you_lead, first.summaries[0].text) == ("Bo", False, "Sound work.")
    assert anns.papers.get("2").comments[-1].reviewer == "chair"
    assert sent("Bo").papers.get("1").you_lead
    assert anns.check().ok


def test_it_brings_nothing_else_of_the_others(committee, file_for):
    acting(committee, "Bo").notes.set("1", "bos-note")
    committee.tags.add("1", "bos-tag")
    acting(committee, "chair").decisions.set("1", "exclude", "the-reason")
    committee.discussions.start()
    path = file_for("Ann")
    assert found(path, "bo@example.org", "bos-note", "bos-tag", "the-reason", "Dagny", *of(3, "Bo", "Dagny")) == []
    assert found(path, *of(1, "Bo")) == of(1, "Bo")


def test_earlier_and_deleted_values_and_the_labels_of_changes_stay_behind(committee, file_for):
    committee.reviewers.rename("Cyrus", "Cy")
    committee.discussions.start()
    committee.discussions.set_lead("1", "Cy")
    committee.discussions.set_lead("1", "Bo")
    acting(committee, "Bo").ratings.set("1", 5, "second-thoughts")
    committee.answers.set("1", "Strengths", None)
    (first,), (second,) = ([own for own in committee.papers.get(n).comments if own.yours] for n in "12")
    committee.discussions.edit("1", first.id, "")
    committee.discussions.edit("2", second.id, "reworded")
    secrets = *of(1, "Bo"), "comment-Bo-2", '"Cyrus"', "the lead of", "Edited a comment"
    assert found(file_for("Ann"), *secrets, "second-thoughts", "reworded") == ["second-thoughts", "reworded"]


@pytest.mark.parametrize("bar", ["conflict", "decline", "withdrawal"])
def test_nothing_comes_of_a_paper_that_is_no_longer_theirs(committee, file_for, bar):
    committee.discussions.start()
    committee.discussions.summarise("1", "the-summary")
    committee.discussions.set_lead("1", "Cyrus")
    if bar == "conflict":
        committee.stances.set_conflict("1", "Ann")
    elif bar == "decline":
        acting(committee, "Ann").stances.decline("1")
    else:
        committee.assignments.remove("1", "Ann")
    assert found(file_for("Ann"), "Cyrus", "the-summary", *of(1, "Bo", "Cyrus"), *of(2, "Bo")) == of(2, "Bo")


def test_without_assignments_a_conflict_of_interest_still_keeps_the_paper_out(project, tmp_path):
    project.reviewers.add("Ann", "Bo")
    for name in ("Ann", "Bo"):
        acting(project, name).ratings.set("1", 3, f"{name}-1")
        project.ratings.set("2", 3, f"{name}-2")
    acting(project, "chair").stances.set_conflict("1", "Ann")
    project.discussions.start()
    project.exchange.send(tmp_path / "ann.annot", "Ann")
    assert found(tmp_path / "ann.annot", "Bo-1", "Bo-2") == ["Bo-2"]


def test_nothing_comes_of_a_colleague_who_has_a_conflict_of_interest(committee, file_for):
    committee.discussions.start()
    committee.discussions.set_lead("1", "Cyrus")
    committee.stances.set_conflict("1", "Cyrus")
    assert found(file_for("Ann"), "Cyrus", *of(1, "Bo", "Cyrus")) == of(1, "Bo")


def test_only_rounds_that_are_in_discussion_come_and_none_while_another_is_blind(committee, file_for):
    committee.rounds.change(blind=False)
    committee.rounds.add("Second")
    committee.assignments.add("1", "Ann")
    acting(committee, "Bo").ratings.set("1", 2, "second-round")
    acting(committee, "chair").discussions.start()
    assert found(file_for("Ann"), "second-round", *of(1, "Bo")) == ["second-round"]
    committee.rounds.add("Third", blind=True)
    committee.assignments.add("1", "Ann")
    assert found(file_for("Ann"), "second-round", *of(1, "Bo")) == []


@pytest.mark.parametrize("stop", ["end", "undo"])
def test_once_it_has_ended_a_new_file_has_none_and_takes_it_out_of_the_earlier(committee, sent, file_for, stop):
    committee.discussions.start()
    anns = sent("Ann")
    committee.discussions.end() if stop == "end" else committee.history.undo()
    assert found(file_for("Ann"), "Cyrus", *of(1, "Bo")) == []
    anns.exchange.receive([file_for("Ann")])
    assert said(anns, "1") == of(1, "Ann")
    assert "Cyrus" not in [person.name for person in anns.reviewers.all()]
    assert anns.check().ok


def test_an_update_replaces_what_others_have_changed_and_can_be_undone(committee, sent, file_for):
    committee.discussions.start()
    anns, stale = sent("Ann"), sent("Ann")
    acting(committee, "Bo").ratings.set("2", 5, "changed")
    committee.discussions.edit("2", next(own.id for own in committee.papers.get("2").comments if own.yours), "")
    updated = ["review-Ann-2", "changed", "answer-Ann-2", "answer-Bo-2", "comment-Ann-2"]
    report = anns.exchange.receive([file_for("Ann")])
    assert (said(anns, "2"), str(report)) == (updated, "Received 1 rating")
    anns.history.undo()
    assert said(anns, "2") == of(2, "Ann", "Bo")
    anns.history.redo()
    assert said(anns, "2") == updated
    fresh = sent("Ann")
    fresh.exchange.receive([stale.path])
    assert said(fresh, "2") == updated
    assert anns.check().ok
    assert fresh.check().ok


@pytest.mark.parametrize("everything", [False, True])
def test_a_returned_file_brings_only_their_own_also_when_the_chair_has_undone_the_others(committee, sent, everything):
    bos = sent("Bo")
    bos.ratings.set("1", 1, "taken-back")
    committee.discussions.start()
    committee.exchange.receive([bos.path])
    anns = sent("Ann")
    assert "taken-back" in said(anns, "1")
    anns.discussions.comment("1", "reply")
    committee.history.undo()
    report = committee.exchange.receive([anns.path], everything=everything)
    assert (str(report), report.held_back, report.warnings) == ("Received 1 comment", 0, [])
    assert said(committee, "1") == [*of(1, "Ann", "Bo", "Cyrus"), "reply"]
    assert committee.check().ok


def test_what_an_update_brings_is_new_and_what_was_seen_is_not(committee, sent, file_for):
    committee.discussions.start()
    anns = sent("Ann")
    first = anns.papers.get("1").number
    assert anns.discussions.news.of(first).reviews == {"Bo", "Cyrus"}
    anns.discussions.news.mark_seen(anns.discussions.news.all())
    committee.discussions.comment("1", "Well?")
    anns.exchange.receive([file_for("Ann")])
    news = anns.discussions.news.all()
    assert (list(news), len(news[first])) == ([first], 1)
    assert news[first].comments == {("chair", anns.papers.get("1").comments[-1].id)}
