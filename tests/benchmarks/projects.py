"""Projects for the benchmarks that people have worked in."""

import random

from annotator import Project
from tests.store import asking

REVIEWERS = [f"Reviewer {number}" for number in range(1, 21)]


def live_in(path):
    """Three reviews a paper, nine in ten of them done, with tags, notes and decisions: ten facts a paper."""
    chance = random.Random(0)
    with Project.open(path) as project:
        papers = project.papers.find()
        project.reviewers.add(*REVIEWERS)
        project.assignments.top_up(3)
        for at, name in enumerate(REVIEWERS):
            project.reviewers.act_as(name)
            own = project.papers.queue()
            done = chance.sample(own, len(own) * 9 // 10)
            with project.all_or_nothing():
                for value in range(1, 6):
                    project.ratings.set(done[value - 1 :: 5], value)
                for tag in range(10):
                    project.tags.add(chance.sample(own, len(own) // 9), f"subject {10 * at + tag}")
                for text in range(10):
                    project.notes.set(done[text::90], f"Note {text}: the **baseline** is weak, but the data are new.")
        for start, decision in enumerate(("include", "exclude", "exclude", "maybe")):
            project.decisions.set(papers[start::6], decision)
        return asking.value(project, "SELECT count(*) FROM fact")


def returned_copy(path, out, facts):
    """A reviewer's copy that brings about so many facts."""
    with Project.open(path) as project:
        project.rounds.add("Returned", papers=project.papers.find()[: facts // 10])
        project.reviewers.add("Returner")
        project.exchange.send(out, "Returner")
        project.rounds.use("Round 1", remember=True)
    with Project.open(out) as copy:
        copy.ratings.set(papers := copy.papers.find(), 4)
        copy.tags.add(papers, *(f"returned {number}" for number in range(9)))
    return out
