"""Copies that edit and exchange in any order end up the same, and lose nothing that nobody replaced.

ANNOTATOR_HISTORIES sets the number of histories, and makes them random.
"""

import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from annotator import AnnotatorError, Project
from annotator.project.teamwork.backups import Backups
from tests.made_up import ABSTRACTS, REWORDED, papers

COPY, PICK = st.integers(0, 3), st.integers(0, 2)
WHO = st.sampled_from(["Ann", "Bo"])
TEXTS = [REWORDED, ABSTRACTS[0].upper(), "Moths love lamps."]


def values(found):
    """Every note, comment and reason is a word of its own."""
    texts = [[*(n.text for n in p.notes), *(r.comment for r in p.ratings)] for p in found]
    return {word for own in texts for text in own for word in text.split("; ") if word}


def everything(project):
    return papers(project, "* OR is:trashed")


def state(project):
    shown = [{**{name: getattr(paper, name) for name in paper.__slots__}, "number": 0} for paper in everything(project)]
    questions = {frozenset((q.a, q.b)) for q in project.duplicates.questions()}
    return shown, questions, project.tags.all(), project.sources.all()


class Copies(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.names = (Path(self.folder.name, f"{number}.annot") for number in count())
        self.words = (f"w{number}" for number in count())
        self.copies = [Project.open(shutil.copy(template, next(self.names)), reviewer="Ann") for _ in range(2)]
        self.old_files = []
        self.written, self.replaced = set(), set()

    def edit(self, at, who, pick, gesture):
        """Whatever the gesture takes out of sight, its author has seen and replaced."""
        project = self.copies[at % len(self.copies)]
        project.reviewers.act_as(who)
        before = everything(project)
        try:  # with no paper left, an empty id is refused
            gesture(project, [paper.id for paper in before[pick:] + before[:pick]] or [""])
        except AnnotatorError:
            return
        after = values(everything(project))
        self.replaced |= values(before) - after
        self.written |= after

    @rule(at=COPY, who=WHO, pick=PICK, clear=st.booleans())
    def note(self, at, who, pick, clear):
        self.edit(at, who, pick, lambda p, ids: p.notes.set(ids[0], "" if clear else next(self.words)))

    @rule(at=COPY, who=WHO, pick=PICK, value=st.sampled_from([1, 5, None]))
    def rate(self, at, who, pick, value):
        self.edit(at, who, pick, lambda p, ids: p.ratings.set(ids[0], value, next(self.words)))

    @rule(at=COPY, who=WHO, pick=PICK, what=st.sampled_from(["tag", "untag", "rename", "include", "exclude", "trash"]))
    def annotate(self, at, who, pick, what):
        gestures = {
            "tag": lambda p, ids: p.tags.add(ids[0], who),
            "untag": lambda p, ids: p.tags.remove(ids[0], "Ann"),
            "rename": lambda p, _: p.tags.rename("Ann", "Bo"),
            "trash": lambda p, ids: p.papers.trash(ids[0]),
        }
        self.edit(at, who, pick, gestures.get(what, lambda p, ids: p.decisions.set(ids[0], what)))

    @rule(at=COPY, pick=PICK, same=st.booleans())
    def judge(self, at, pick, same):
        def separate(project, ids):
            records = [*project.duplicates.records(ids[0]), *ids[1:], ids[0]]
            project.duplicates.separate(*records[:2])

        self.edit(at, "Ann", pick, (lambda p, ids: p.duplicates.merge(ids[:2])) if same else separate)

    @rule(at=COPY, text=st.sampled_from(TEXTS))
    def paste(self, at, text):
        self.edit(at, "Ann", 0, lambda p, _: p.sources.import_text(text))

    @rule(at=COPY, who=WHO, redo=st.booleans())
    def undo(self, at, who, redo):
        project = self.copies[at % len(self.copies)]
        project.reviewers.act_as(who)
        label = project.history.next_steps()[redo]
        if label.startswith("Received"):  # this replaces nothing: it must all come back with the next exchange
            (project.history.redo if redo else project.history.undo)()
        else:
            self.edit(at, who, 0, lambda p, _: (p.history.redo if redo else p.history.undo)())

    @rule(at=COPY, keeps_working=st.booleans())
    def copy_the_file(self, at, keeps_working):
        self.copies[at % len(self.copies)].backups.save_copy(path := next(self.names))
        if keeps_working and len(self.copies) < 4:
            self.copies.append(Project.open(path, reviewer="Ann"))
        else:
            self.old_files.append(path)

    @rule(at=COPY, other=st.integers(0, 6))
    def receive(self, at, other):
        project = self.copies[at % len(self.copies)]
        files = [*self.old_files, *(copy.path for copy in self.copies if copy is not project)]
        project.exchange.receive([files[other % len(files)]])

    @rule(at=COPY, loses_one=st.booleans())
    def sync(self, at, loses_one):
        shared = Path(self.folder.name, "shared")
        for bundle in sorted(shared.glob("*.bundle"))[:loses_one]:
            bundle.unlink()
        self.copies[at % len(self.copies)].syncing.sync(shared)

    def teardown(self):
        try:
            first, *others = self.copies
            first.syncing.sync(Path(self.folder.name, "shared"))
            while True:
                brought = first.exchange.receive([*self.old_files, *(copy.path for copy in others)]).changes
                if not brought + sum(copy.exchange.receive([first.path]).changes for copy in others):
                    break
            for copy in self.copies:
                copy.reviewers.act_as("Ann")
            assert [state(copy) for copy in others] == [state(first)] * len(others)
            assert self.written - self.replaced <= values(everything(first))
            assert first.check().problems == others[-1].check().problems == ()
        finally:
            for copy in self.copies:
                copy.close()
            self.folder.cleanup()


def test_copies_converge_and_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(Backups, "make", lambda *_: None)
    with Project.create(tmp_path / "three.annot", reviewer="Ann") as project:
        project.sources.import_text("\n\n".join(ABSTRACTS[:3]))
    histories = int(os.environ.get("ANNOTATOR_HISTORIES", "0"))
    chosen = settings(
        max_examples=histories or 30,
        stateful_step_count=14,
        report_multiple_bugs=False,
        derandomize=not histories,
        phases=[Phase.generate],
    )  # shrinking takes many minutes
    run_state_machine_as_test(lambda: Copies(tmp_path / "three.annot"), settings=chosen)
