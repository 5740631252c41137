"""What people do with a release's stored files. The release recorded what each story gave, and the tests repeat it.

Each story runs in a folder that holds the unpacked files. A story may come to report more, but its steps must stay
as they are, because earlier releases cannot record it again.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from annotator import Project
from tests.promises.command_line import run_for_json


def describe(path, reviewer=None, *, times=True):
    """What one person sees in a project. Without `times`, it leaves out when things were done."""
    papers = run_for_json("list", path, *(("--as", reviewer) if reviewer else ()))
    for paper in papers:
        paper["notes"].sort(key=lambda note: note["text"])  # notes in conflict come in the order of their arrival
    with Project.open(path, reviewer=reviewer) as project:
        current = project.rounds.current()
        return {
            "you": project.reviewers.you(),
            "made_for": project.exchange.made_for,
            "round": _attributes(current, "name", "blind", "hides_authors", "criteria", "reasons"),
            "reviewers": [_attributes(person, "name", "assigned", "rated") for person in project.reviewers.all()],
            "queue": [paper.id for paper in project.papers.each(project.papers.queue())],
            "papers": [paper | _describe_work(project, paper["id"], times) for paper in papers],
            "problems": project.check().problems,
        }


def _describe_work(project, paper_id, times):
    """The work on a paper that the list command does not print."""
    paper = project.papers.get(paper_id)
    work = _attributes(paper, "your_bid", "declined", "interested", "discussed")
    work["comments"] = [rating.comment for rating in paper.ratings]
    work["assignments"] = [_attributes(assignment, "reviewer", "round", "done") for assignment in paper.assignments]
    work["highlights"] = [
        {"quote": highlight.passage.quote, **_attributes(highlight, "colour", "comment", "tags")}
        for highlight in project.highlights.yours(paper_id)
    ]
    if times:
        work["rated_at"] = [rating.time for rating in paper.ratings]
        work["history"] = sorted(f"{event.time} {event.reviewer}" for event in project.papers.history(paper_id))
    return work


def _attributes(value, *names):
    return {name: getattr(value, name) for name in names}


def _receive(path, reviewer, file, **options):
    with Project.open(path, reviewer=reviewer) as project:
        report = project.exchange.receive([file], **options)
    deliveries = [_attributes(each, "name", "reviewer", "values", "records", "held") for each in report.deliveries]
    return _attributes(report, "changes", "conflicts", "held_back", "warnings") | {"deliveries": deliveries}


def _rate_and_return(path):
    """The reviewer works on the first paper of their queue, and the chair receives the file that they send back."""
    with Project.open(path) as project:
        paper = project.papers.queue()[0]
        project.ratings.set(paper, 2, "Read after the update", in_turn=True)
        project.tags.add(paper, "later")
        project.notes.set(paper, "Written after the update.")
        project.exchange.send("back.annot")
    return _receive("chair.annot", "Chair", "back.annot")


def a_file_sent_to_a_reviewer_opens_as_theirs_and_their_work_reaches_the_chair():
    return {
        "opened": describe("sent-to-ann.annot"),
        "report": _rate_and_return("sent-to-ann.annot"),
        "chair": describe("chair.annot", "Chair", times=False),
    }


def a_file_without_authors_stays_without_them_and_the_chair_keeps_them():
    return {
        "opened": describe("sent-to-bo-without-authors.annot"),
        "report": _rate_and_return("sent-to-bo-without-authors.annot"),
        "chair, as Bo sees it": describe("chair.annot", "Bo", times=False),
    }


def a_reviewer_goes_on_in_their_own_file_and_their_private_note_stays_there():
    return {
        "opened": describe("kept-by-ann.annot"),
        "report": _rate_and_return("kept-by-ann.annot"),
        "chair, as Ann sees it": describe("chair.annot", "Ann", times=False),
    }


def a_reviewers_file_takes_an_update_from_the_chair():
    run_for_json("send", "chair.annot", "update.annot", "--for", "Ann", "--as", "Chair")
    return {"report": _receive("kept-by-ann.annot", None, "update.annot"), "updated": describe("kept-by-ann.annot")}


def a_returned_file_is_received_undone_and_redone():
    seen = {"before": describe("chair.annot", "Chair")}
    seen["report"] = _receive("chair.annot", "Chair", "returned-by-ann.annot")
    seen["received"] = describe("chair.annot", "Chair")
    for command, state in (("undo", "undone"), ("redo", "redone")):
        run_for_json(command, "chair.annot", "--as", "Chair")
        seen[f"{state}, as Ann sees it"] = describe("chair.annot", "Ann", times=False)
    return seen


def what_was_held_back_is_taken_when_the_chair_asks():
    receive = ("receive", "chair.annot", "returned-by-ann.annot", "--as", "Chair")
    return {
        "first": run_for_json(*receive),
        "again": run_for_json(*receive),
        "with everything": run_for_json(*receive, "--all"),
        "chair": describe("chair.annot", "Chair"),
    }


def a_newcomer_joins_the_shared_folder():
    report = run_for_json("sync", "new.annot", "shared", "--as", "Bo")
    return {"report": report, "joined": describe("new.annot", "Bo")}


def a_copy_catches_up_with_its_shared_folder_and_adds_to_it():
    remember_folder("member.annot", str(Path("shared").absolute()))
    return a_copy_catches_up_with_a_shared_folder_that_has_moved()


def a_copy_catches_up_with_a_shared_folder_that_has_moved():
    sync = ("sync", "member.annot", "shared", "--as", "Ann")
    seen = {"report": run_for_json(*sync), "again": run_for_json(*sync), "synced": describe("member.annot", "Ann")}
    run_for_json("sync", "new.annot", "shared", "--as", "Ann")
    return seen | {"joined afterwards": describe("new.annot", "Ann")}


def returned_ballots_are_counted():
    before = run_for_json("votes", "group.annot", "--as", "Chair")
    tally = run_for_json("votes", "group.annot", "votes-ann.csv", "votes-bo.csv", "--as", "Chair")
    return {"before": before, "tally": tally, "group": describe("group.annot", "Chair", times=False)}


def a_ballot_written_again_is_for_the_same_shortlist_and_papers():
    run_for_json("ballot", "group.annot", "again.html", "--as", "Chair")
    return {"stored": _ballot_data("ballot.html"), "again": _ballot_data("again.html")}


def _ballot_data(path):
    """What a ballot page puts into the votes that it gives back."""
    page = Path(path).read_text(encoding="utf-8")
    data = json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page)[1])
    return {
        "token": data["token"],
        "papers": [paper["id"] for paper in data["papers"]],
        "points": [point["value"] for point in data["points"]],
    }


def remember_folder(path, folder):
    """Changes where a closed copy expects its shared folder, since a fixture cannot know the place of a test."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        changed = connection.execute("UPDATE local SET value = ? WHERE key = 'folder'", [json.dumps(folder)])
        assert changed.rowcount == 1
        connection.execute("VACUUM")  # so that the earlier path does not stay in a free page


STORIES = {
    story.__name__: story
    for story in (
        a_file_sent_to_a_reviewer_opens_as_theirs_and_their_work_reaches_the_chair,
        a_file_without_authors_stays_without_them_and_the_chair_keeps_them,
        a_reviewer_goes_on_in_their_own_file_and_their_private_note_stays_there,
        a_reviewers_file_takes_an_update_from_the_chair,
        a_returned_file_is_received_undone_and_redone,
        what_was_held_back_is_taken_when_the_chair_asks,
        a_newcomer_joins_the_shared_folder,
        a_copy_catches_up_with_its_shared_folder_and_adds_to_it,
        a_copy_catches_up_with_a_shared_folder_that_has_moved,
        returned_ballots_are_counted,
        a_ballot_written_again_is_for_the_same_shortlist_and_papers,
    )
}
