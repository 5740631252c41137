"""A Python program that was written against a release works with every later version."""

import csv

import pytest

from annotator import AnnotatorError, Project
from tests.promises.python_calls import describe_member, evaluate, find_member, member_problems, result_attributes
from tests.promises.releases import FIXTURES, assert_nothing_broke, recorded, unpack


def test_every_attribute_and_method_is_still_there_and_is_called_the_same_way(release, folder):
    problems = []
    with Project.create("p.annot", reviewer="Chair") as project:
        for path, then in recorded(release, "members").items():
            try:
                member = find_member(project, path)
            except AttributeError:
                problems.append(f"{path} is gone")
            else:
                problems += member_problems(path, then, describe_member(member))
    assert_nothing_broke(problems)


def test_every_result_still_has_its_attributes(release, folder):
    unpack(FIXTURES / release / "inputs", folder)
    problems = []
    with Project.create("p.annot", reviewer="Chair") as project:
        for step in recorded(release, "results"):
            present = result_attributes(evaluate(step["call"], project))
            problems += [f"{step['call']}: {path} is gone" for path in step["attributes"] if path not in present]
    assert_nothing_broke(problems)


def test_a_program_that_makes_every_documented_call_of_the_first_release_still_works(folder):
    """This passed on 0.1.0. It stands for other people's programs, so it is never adapted to a later version."""
    unpack(FIXTURES / "release-0.1.0" / "inputs", folder)
    Project.create(path="p.annot", reviewer="Chair").close()
    with Project.open_or_create(path="p.annot", reviewer="Chair", round=None) as project:
        report = project.sources.import_files(paths=["made-up.csv", "made-up.ris"])
        assert (report.read, report.added, report.duplicates) == (10, 9, 1)
        assert (report.skipped, report.to_check, report.papers) == (0, 1, 9)
        assert project.sources.import_text(text="Moths steer by the moon. This abstract is made up.").papers == 10

        owls = project.papers.find(query="owls")
        first, second = project.papers.each(numbers=owls)
        changed = project.tags.add(owls, "birds", "night")
        assert changed and changed.papers == 2 and isinstance(changed.message, str)
        assert not project.tags.add(owls, "birds")
        assert project.tags.remove(first.id[:8], "night").papers == 1
        project.notes.set(paper=first.id, text="A made-up note.", private=False)
        project.ratings.set(papers=first.number, value=5, comment="Clear", in_turn=True)
        project.decisions.set(papers=owls, decision="include", reason="In scope")
        with pytest.raises(AnnotatorError):
            project.ratings.set(first.id, 9)

        paper = project.papers.get(paper=first.id)
        assert (paper.id, paper.number, paper.heading) == (first.id, owls[0], "Owls hunt by ear")
        assert (list(paper.tags), paper.decision, paper.reason, paper.mean) == (["birds"], "include", "In scope", 5)
        assert [(note.reviewer, note.text) for note in paper.notes] == [("Chair", "A made-up note.")]
        assert [(rating.reviewer, rating.value, rating.comment) for rating in paper.ratings] == [("Chair", 5, "Clear")]
        fields = paper.fields
        assert (fields.title, fields.year, fields.venue) == ("Owls hunt by ear", 2011, "Journal of Made-up Results")
        assert (fields.doi, fields.url) == ("10.5555/made-up.1", "https://example.org/made-up/1")
        assert list(fields.authors) == ["Müller, Ada", "Example1, Ben"]
        assert fields.abstract == paper.text and paper.text.startswith("Barn owls find voles")

        project.ratings.set(first.id, None)
        project.decisions.set(second.id, None)
        assert project.papers.get(first.id).mean is None
        assert project.history.undo() and project.papers.get(second.id).decision == "include"
        assert project.history.redo() and project.papers.get(second.id).decision is None

        project.queue.choose(order="relevant", interest="rye dough in a bakery")
        assert project.papers.get(project.papers.queue()[0]).heading == "Bread that rises in the cold"
        assert project.learning.like(papers=first.id)[0] == second.number
        assert project.duplicates.merge(papers=project.papers.find("lichens"))
        assert len(project.papers.find("lichens")) == 1

        first_round = paper.ratings[0].round
        project.reviewers.add("Ann", "Bo")
        project.rounds.add(name="Full text", scale="1-3", papers=owls, blind=True)
        assigned = project.assignments.top_up(per_paper=2)
        assert (assigned.added, assigned.assignments, assigned.unfilled) == (4, 4, 0)
        project.exchange.send(path="ann.annot", reviewer="Ann")
        with Project.open("ann.annot") as anns:
            anns.ratings.set(anns.papers.queue(), 3)
        project.exchange.receive(paths=["ann.annot"])
        project.reviewers.act_as(name="Ann")
        assert not project.papers.queue()
        project.rounds.use(name=first_round)
        assert second.number in project.papers.queue()

    with Project.open(path="p.annot", reviewer="Ann", round="Full text") as project:
        project.exports.save(path="ratings.csv", kind="ratings", papers=owls)
        with (folder / "ratings.csv").open(encoding="utf-8-sig", newline="") as stream:
            assert [(row["reviewer"], row["rating"]) for row in csv.DictReader(stream)] == [("Ann", "3")] * 2
        assert project.sources.import_sample().added > 0
        report = project.check()
        assert report.ok and not report.problems
