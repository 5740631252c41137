"""Scores duplicate detection on a labelled search, through the real import."""

import csv
import gzip
from dataclasses import astuple, dataclass

from annotator import Project
from tests.made_up import papers


@dataclass
class Score:
    records: int = 0
    duplicates: int = 0
    missed: int = 0
    false: int = 0
    questions: int = 0
    missed_once_answered: int = 0

    def __add__(self, other):
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self):
        recall, answered = (1 - missed / self.duplicates for missed in (self.missed, self.missed_once_answered))
        questions = f"{self.questions} questions ({100 * self.questions / self.records:.2f} in 100 records)"
        return f"recall {recall:.4f}, {self.false} false; {questions}; then {answered:.4f}"


def labelled_rows(path):
    """The rows without their labels, and the label of each id."""
    with gzip.open(path, "rt", encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return rows, {row["id"]: row.pop("cluster") for row in rows}


def missed_and_false(groups, labels):
    """`groups` are lists of ids, and have every id once."""
    kinds = [len({labels[id_] for id_ in group}) for group in groups]
    return sum(kinds) - len(set(labels.values())), sum(kinds) - len(kinds)


def scored(path, scratch):
    rows, labels = labelled_rows(path)
    with (scratch / "search.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    with Project.create(scratch / f"{path.name}.annot") as project:
        assert project.sources.import_files([scratch / "search.csv"]).read == len(rows)
        groups = _groups(project)
        missed, false = missed_and_false(groups.values(), labels)
        questions = project.duplicates.questions()
        for pair in questions:
            if {labels[id_] for id_ in groups[pair.a]} & {labels[id_] for id_ in groups[pair.b]}:
                project.duplicates.merge([pair.a, pair.b])
        answered, _ = missed_and_false(_groups(project).values(), labels)
    return Score(len(rows), len(rows) - len(set(labels.values())), missed, false, len(questions), answered)


def _groups(project):
    return {paper.id: [sighting.source_id for sighting in paper.sightings] for paper in papers(project)}
