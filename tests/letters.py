"""A committee whose papers are decided, and ways to read the drafts that it writes."""

import csv
import email
import io
from email import policy

from annotator.core.outcomes import Outcome
from annotator.core.purposes import Purpose

SUBMISSIONS = [
    ("1", r"Owls at $2\times$ the \emph{speed}", "Zoë Müller and Li Wei", "Zoë <zoe@example.org>; li@example.org"),
    ("2", "Voles under snow", "Uma Rao", "uma@example.org"),
    ("3", "Herons by night", "Vic Stone", ""),
    ("4", "Wrens in winter", "Wu Tan", "wu@example.org"),
]
REVIEWERS = {"Annika Leeuw": "annika@pc.example", "Boris Royce": "boris@pc.example", "Cyrus Quill": ""}
# What no author may find. Every confidential text of the committee has the first word.
FORBIDDEN = ["SECRET", "Annika", "Leeuw", "Boris", "Royce", "Cyrus", "Quill", "pc.example"]


def submissions(rows=SUBMISSIONS):
    table = io.StringIO()
    lines = [(*row, "annika@pc.example", f"We study case {row[0]}: {row[1]}. It is new.") for row in rows]
    csv.writer(table).writerows([("id", "title", "authors", "contact", "pc_conflicts", "abstract"), *lines])
    return table.getvalue()


def hold_committee(project, file):
    """Papers 1 to 3 end as Oral, Poster and Reject. Cyrus turns out to have a conflict of interest with the first."""
    project.sources.import_files([file])
    project.purposes.start(Purpose.COMMITTEE)
    project.reviewers.add(*(f"{name} <{address}>" if address else name for name, address in REVIEWERS.items()))
    project.fields.define("Strengths", "text", form=True, long=True)
    project.fields.define("To the chair", "text", form=True, confidential=True)
    project.assignments.top_up(3)
    project.discussions.start()
    comments = ["Clear and useful.\n\nBest,\nAnnika", "I agree with Annika Leeuw. Needs a baseline.", "SECRET bias"]
    for point, (name, comment) in enumerate(zip(REVIEWERS, comments, strict=True), 3):
        project.reviewers.act_as(name)
        project.ratings.set(1, point, comment)
        project.ratings.set([2, 3], point - 1, f"Remark {point}")
        project.answers.set(1, "Strengths", "SECRET praise" if point == 5 else f"Strength {point}")
        project.answers.set([1, 2], "To the chair", "SECRET doubt")
        project.notes.set(1, "SECRET note")
        project.tags.add(1, "SECRET-tag")
        project.discussions.comment(1, "SECRET comment")
    project.reviewers.switch_to("chair")
    project.notes.set(1, "SECRET private note", private=True)
    project.stances.set_conflict([1], "Cyrus Quill", conflict=True)
    project.discussions.summarise(1, "The reviewers liked it.")
    project.outcomes.set([Outcome("Oral", "include", 1), Outcome("Poster", "include"), Outcome("Reject", "exclude")])
    for paper, outcome in enumerate(("Oral", "Poster", "Reject"), 1):
        project.decisions.set(paper, outcome, "SECRET reason")
    return project


def drafts(folder):
    """In the order of their files' names."""
    return [email.message_from_bytes(path.read_bytes(), policy=policy.default) for path in sorted(folder.glob("*.eml"))]


def text_of(draft):
    return draft.get_body().get_content().replace("\r\n", "\n")


def found_in(folder, words=FORBIDDEN):
    """Those of the words that any file's name, bytes or decoded message has."""
    texts = [path.name + path.read_bytes().decode(errors="replace") for path in folder.iterdir()]
    texts += [f"{draft.items()}{text_of(draft)}" for draft in drafts(folder)]
    return [word for word in words if any(word.casefold() in text.casefold() for text in texts)]
