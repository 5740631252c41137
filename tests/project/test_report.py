"""The written report: what it says, what it keeps to itself, and that the user's text stays text."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import docx
import pytest
from markdown_it import MarkdownIt

from annotator import AnnotatorError, Project
from annotator.core.purposes import Purpose
from annotator.core.report.diagram import Diagram
from annotator.ui.features.reporting.pictures import draw
from tests.prisma import assert_nothing_overlaps
from tests.promises.command_line import run

HOSTILE = "<img src=x> | *bold* [a](b) ``` &amp; \x0b 蜜蜂"


@pytest.fixture
def review(project):
    """Ann and Bo screened six papers blind, and differ on one. Of four full texts, two are included."""
    project.purposes.start(Purpose.REVIEW)
    for who, included in (("Ann", 4), ("Bo", 3)):
        project.reviewers.act_as(who)
        project.ratings.set(range(1, included + 1), "include")
        project.ratings.set(range(included + 1, 7), "exclude")
    project.reviewers.act_as("chair")
    project.decisions.set([1, 2, 3, 4], "include")
    project.decisions.set([5, 6], "exclude")
    project.rounds.add("Full text", "three-way", project.rounds.included(), full_text=True)
    project.decisions.set([1, 2], "include")
    project.decisions.set(3, "exclude", "Wrong population")
    return project


def markdown(project):
    report, _ = project.reports.save(project.path.with_name("report.md"))
    return report.read_text(encoding="utf-8")


def test_the_methods_tell_of_agreement_only_once_the_round_is_open(review):
    blind = markdown(review)
    assert (
        "2 reviewers (Ann and Bo) screened 6 records. Each record had 2 reviewers. They worked independently" in blind
    )
    assert "agreement" not in blind and "active learning" not in blind and "stopping" not in blind
    assert "“Title and abstract” is blind" in review.reports.shortcomings()[-1]
    review.rounds.use("Title and abstract")
    review.rounds.change(blind=False)
    assert "blind to each other’s ratings. On the 6 records" in markdown(review)
    assert "agreement was 83% (Cohen’s kappa 0.67" in markdown(review)
    review.ratings.set(1, "include")
    assert "Of their 13 ratings, 12 were given blind" in markdown(review)


def test_the_methods_tell_of_the_learning_queue_and_the_stopping_rule(forty):
    forty.ratings.set(1, 5, in_turn=True)
    forty.queue.choose("relevant")
    for paper in (2, 3, 4):
        forty.ratings.set(paper, 1, in_turn=True)
    forty.queue.choose("imported")
    text = markdown(forty)
    assert "chair rated 3 records in an order set by active learning" in text
    assert "After chair had read 4 records" in text and "was not met (p = " in text and "36 were left unread" in text


def test_the_report_says_what_is_awaiting_and_lists_fields_but_no_confidential_ones(review):
    review.fields.define("Sample size", type="number")
    review.fields.define("Suspicion", form=True, confidential=True)
    review.answers.set(1, "Sample size", "120")
    review.answers.set(1, "Suspicion", "Made up", final=True)
    text = markdown(review)
    assert "**The review is not finished: 1 report is still awaiting a decision.**" in text
    assert "| Sample size |" in text and "| 120 |" in text and "| Wrong population |" in text and "Made up" not in text


def test_a_report_that_was_not_retrieved_is_not_told_as_assessed(review):
    review.ratings.set([1, 4], "include")
    review.reviewers.act_as("Ann")
    review.retrieval.mark_unavailable(4)
    assert "assessed the full text of 1 report." in markdown(review)
    assert any("1 has a PDF or a vote" in text for text in review.reports.shortcomings())


def test_a_vote_on_a_full_text_is_refused_for_a_paper_that_screening_excluded(review):
    with pytest.raises(AnnotatorError, match="1 paper has not reached “Full text”"):
        review.ratings.set([1, 5], "include")


def test_a_trashed_source_whose_records_still_count_is_among_the_searches(review):
    review.sources.import_text("Moths love lamps, and we ask why.\n\nCrows use tools to reach their food.")
    review.sources.describe(source := review.sources.all()[-1], label="Scopus")
    review.notes.set(7, "Keep this.")
    review.sources.trash(source)
    assert "| Scopus | Database | Not recorded | 1 |" in markdown(review)
    assert "Scopus is in the trash, but counts with 1 record" in " ".join(review.reports.shortcomings())


def test_shortcomings_name_stray_reasons_missing_data_and_what_a_search_lacks(review):
    review.rounds.change(reasons=["Other population"], criteria="Adults only.\nAny language.")
    review.sources.describe(review.sources.all()[0], label="MEDLINE")
    assert "Criteria for “Full text”\n\nAdults only.\n\nAny language." in markdown(review)
    review.rounds.add("Extraction", papers=review.rounds.included())
    review.fields.define("Design", form=True)
    review.forms.save(replace(review.forms.current(), asks_rating=False))
    review.answers.set(1, "Design", "Cohort")
    said = " ".join(review.reports.shortcomings())
    assert "excluded for “Wrong population”, which the stage does not list" in said
    assert "No data is extracted from 1 included study." in said
    assert "The date and strategy are missing for MEDLINE." in said


def test_a_reviewer_is_not_told_the_decision_on_their_own_paper(review):
    review.stances.set_conflict(3, "Ann")
    review.reviewers.act_as("Ann")
    text = markdown(review)
    assert "Lichens" not in text and "leave out 1 report, for a conflict of interest" in text


def test_the_users_text_stays_text_in_every_format(review, qapp, tmp_path):
    review.sources.describe(review.sources.all()[0], label=HOSTILE, strategy=f"{HOSTILE}\n" * 9)
    review.decisions.set(4, "exclude", HOSTILE + "x" * 300)
    html = MarkdownIt("commonmark").enable("table").render(markdown(review))
    assert [html.count(tag) for tag in ("<img", "<em>", "<a ", "<pre>", "<table>")] == [1, 0, 0, 1, 3]
    picture = ElementTree.parse(tmp_path / "report-flow.svg").getroot()
    assert "<img src=x> | *bold*" in "".join(picture.itertext())
    assert_nothing_overlaps(Diagram(review.reports.prisma()))
    review.reports.save(tmp_path / "report.docx", draw)
    document = docx.Document(tmp_path / "report.docx")
    assert document.tables[0].cell(1, 0).text.startswith("<img src=x> | *bold*") and len(document.inline_shapes) == 1


def test_a_report_is_refused_where_it_would_be_wrong_or_do_harm(review, tmp_path):
    review.exchange.send(hers := tmp_path / "ann.annot", "Ann")
    for name, cause in (("report.txt", "no format of a report"), ("gone/report.svg", "folder does not exist")):
        with pytest.raises(AnnotatorError, match=cause):
            review.reports.save(tmp_path / name)
    with Project.open(hers) as ann, pytest.raises(AnnotatorError, match="one reviewer’s share"):
        ann.reports.save(tmp_path / "report.svg")


def test_the_commands_go_from_the_stage_to_the_report(project, ids, qapp, tmp_path):
    def command(name, *arguments):
        outcome = run(name, str(project.path), *arguments, "--json")
        return json.loads(outcome.output) if outcome.exit_code == 0 else outcome.exit_code

    assert command("round", "Full text", "--full-text") == 1
    project.decisions.set([1, 2, 3, 4], "include")
    assert command("round", "Full text", "--full-text", "--scale", "three-way")["papers"] == 4
    assert (command("decide", ids[0], "exclude"), command("rate", ids[0], "exclude")) == (1, 1)
    assert command("rate", ids[0], "exclude", "--reason", "Mice") == {"changed": 1}
    command("decide", f"{ids[1]} OR {ids[2]}", "include")
    assert command("study", ids[1], ids[2]) == command("unavailable", "-has:pdf") == {"changed": 2}
    assert command("unavailable", ids[0], "--remove") == {"changed": 1}
    described = command("source", project.sources.all()[0].name, "--kind", "register", "--searched", "2026-03-14")
    assert (described["searched"], command("sources")[0]["kind"]) == ("2026-03-14", "register")
    prisma = command("stats")["flow"]["prisma"]
    assert [prisma[name] for name in ("register_results", "dbr_assessed", "new_studies", "new_reports")] == [6, 3, 1, 2]
    for suffix, start in ((".png", b"\x89PNG"), (".pdf", b"%PDF"), (".docx", b"PK"), (".svg", b"<?xml")):
        assert command("report", str(out := tmp_path / f"out{suffix}"))["files"] == [str(out)]
        assert out.read_bytes().startswith(start)
