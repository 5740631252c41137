"""A reply and a workbook that came back once are received by every later version. The files are never remade."""

import gzip

from annotator import Project
from tests.handouts.looking import answers, ratings, seen_by
from tests.promises.releases import FIXTURES


def test_a_stored_reply_and_a_stored_workbook_give_what_was_put_into_them(tmp_path):
    folder = FIXTURES / "handouts-1"
    (path := tmp_path / "chair.annot").write_bytes(gzip.decompress((folder / "chair.annot.gz").read_bytes()))
    with Project.open(path, reviewer="chair") as project:
        report = project.exchange.receive([folder / "reply.txt", folder / "filled.xlsx"])
        assert (report.conflicts, report.held_back, report.warnings) == (0, 0, [])
        for name, first, second in (("Ann", 1, 2), ("Bo", 3, 4)):
            paper = seen_by(project, name, first)
            assert (ratings(project, name), paper.your_rating.comment) == ({first: 4}, "Grüße")
            assert answers(project, first, name) == {"Confidence": 2, "Topics": ("Owls", "Walls"), "Doubts": "Few"}
            assert (paper.tags, paper.notes[0].text, paper.comments[0].text) == (("night",), "Later", "Agreed")
            assert project.papers.get(second).conflicts_of_interest == (name,)
