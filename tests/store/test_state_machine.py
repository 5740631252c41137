"""After any sequence of actions the derived tables equal a rebuild, and undoing everything restores the start.

For a longer search, set ANNOTATOR_TEST_SEQUENCES to a number such as 100.
"""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from annotator import AnnotatorError, Project
from annotator.core.anchors import Anchor, PdfPage
from annotator.core.notes.highlights import Highlight
from tests.exchange.histories.checks import assert_short_ids_find_their_papers
from tests.made_up import ABSTRACTS, REWORDED, papers
from tests.made_up_pdfs import attach_quickly
from tests.prisma import assert_boxes_add_up

TEXTS = [*ABSTRACTS[:4], REWORDED, ABSTRACTS[2].lower(), ABSTRACTS[0][:120], "Moths love lamps.", "Crows use tools."]
PEOPLE = ["chair", "Ann", "Bo"]
TAGS = st.sampled_from(["owl", "OWL", "tide", "wall"])
NAMES = st.sampled_from([*PEOPLE, "Cy"])
PICKS = st.lists(st.integers(0, 20), min_size=1, max_size=3)
PICK = st.integers(0, 20)
FIELDS = st.sampled_from(["Method", "Novelty"])
MEANINGS = st.sampled_from([{"type": "text"}, {"scale": "1-3"}, {"scale": "1-5"}, {"options": "23"}, {"options": "35"}])
SEQUENCES = int(os.environ.get("ANNOTATOR_TEST_SEQUENCES", "2"))


def snapshot(project):
    """Everything that a user can see, except when it was done."""
    seen = papers(project, "* OR is:trashed")
    return {
        "papers": [replace(paper, ratings=tuple(replace(r, time="") for r in paper.ratings)) for paper in seen],
        "highlights": [project.highlights.yours(paper.id) for paper in seen],
        "queue": project.papers.queue(),
        "questions": project.duplicates.questions(),
        "fields": [project.filters.facet(field.id) for field in project.fields.all()],
        **{name: getattr(project, name).all() for name in ("tags", "sources", "searches", "rounds", "reviewers")},
    }


class Reviewing(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = shutil.copy(template, Path(self.folder.name))
        self.open()
        self.start = snapshot(self.actors[0])
        self.steps = []  # who made each change that stands, in order
        self.who = 0
        self.last_checked = self.project.history.last_change()

    def open(self):
        """Each person has the project open, as in windows of their own."""
        self.actors = [Project.open(self.path, reviewer=name) for name in PEOPLE]
        for actor in self.actors:
            actor.reviewers.join()
        self.opened_at = self.actors[0].history.last_change()

    @property
    def project(self):
        return self.actors[self.who]

    def pick(self, picks):
        numbers = self.project.papers.find("* OR is:trashed")
        return [numbers[pick % len(numbers)] for pick in picks]

    def do(self, gesture):
        """A gesture that is refused, or that says it changed nothing, leaves no trace."""
        before, changes = snapshot(self.actors[0]), self.project.history.last_change()
        try:
            result = gesture(self.project)
        except AnnotatorError:
            assert self.project.history.last_change() == changes
            return
        if getattr(result, "changed", result):
            self.steps.append(self.who)
        else:
            assert snapshot(self.actors[0]) == before

    @rule(who=st.integers(0, 2))
    def take_turns(self, who):
        self.who = who

    @rule(texts=st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3))
    def paste(self, texts):
        self.do(lambda p: p.sources.import_text("\n\n".join(texts)))

    @rule(pick=PICK, trash=st.booleans())
    def move_source(self, pick, trash):
        if pasted := self.project.sources.all()[1:]:
            self.do(lambda p: (p.sources.trash if trash else p.sources.restore)(pasted[pick % len(pasted)]))

    @rule(picks=PICKS, tag=TAGS, add=st.booleans())
    def tag(self, picks, tag, add):
        self.do(lambda p: (p.tags.add if add else p.tags.remove)(self.pick(picks), tag))

    @rule(old=TAGS, new=st.none() | TAGS)
    def rename_or_delete_tag(self, old, new):
        self.do(lambda p: p.tags.delete(old) if new is None else p.tags.rename(old, new))

    @rule(picks=PICKS, value=st.sampled_from([None, 1, 5, "maybe"]), comment=st.sampled_from([None, "thin"]))
    def rate(self, picks, value, comment):
        self.do(lambda p: p.ratings.set(self.pick(picks), value, comment))

    @rule(picks=PICKS, word=st.sampled_from([None, "include", "exclude"]), reason=st.sampled_from([None, "scope"]))
    def decide(self, picks, word, reason):
        self.do(lambda p: p.decisions.set(self.pick(picks), word, reason))

    @rule(pick=PICK, text=st.sampled_from(["", "good", "蜜蜂 good"]))
    def note(self, pick, text):
        self.do(lambda p: p.notes.set(self.pick([pick])[0], text))

    @rule(pick=PICK, comment=st.sampled_from(["", "odd"]), page=st.sampled_from([None, PdfPage("a" * 64, 2, "iii")]))
    def highlight(self, pick, comment, page):
        self.do(lambda p: p.highlights.add(self.pick([pick])[0], Highlight(Anchor("the", page=page), comment=comment)))

    @rule(pick=PICK, name=st.sampled_from(["a.pdf", "b.pdf"]))
    def attach(self, pick, name):
        self.do(lambda p: attach_quickly(p, self.pick([pick])[0], name))

    @rule(pick=PICK)
    def remove_pdf(self, pick):
        if having := papers(self.project, "has:pdf"):
            paper = having[pick % len(having)]
            self.do(lambda p: p.attachments.remove(paper.id, paper.pdfs[0]))

    @rule(pick=PICK, field=st.sampled_from(["title", "year", "authors"]), text=st.sampled_from([None, "", "1999"]))
    def correct(self, pick, field, text):
        self.do(lambda p: p.papers.correct(self.pick([pick])[0], {field: text}))

    @rule(picks=PICKS, trash=st.booleans())
    def move_papers(self, picks, trash):
        self.do(lambda p: (p.papers.trash if trash else p.papers.restore)(self.pick(picks)))

    @rule(picks=PICKS)
    def merge(self, picks):
        self.do(lambda p: p.duplicates.merge(self.pick(picks)))

    @rule(a=PICK, b=PICK)
    def separate(self, a, b):
        records = [sighting.record for paper in papers(self.project, "* OR is:trashed") for sighting in paper.sightings]
        self.do(lambda p: p.duplicates.separate(records[a % len(records)], records[(a + b % 2 + 1) % len(records)]))

    @rule(name=NAMES, add=st.booleans())
    def add_or_retire(self, name, add):
        self.do(lambda p: (p.reviewers.add if add else p.reviewers.retire)(name))

    @rule(new=NAMES)
    def merge_reviewer(self, new):
        if "Cy" not in {actor.reviewers.you() for actor in self.actors}:
            self.do(lambda p: p.reviewers.rename("Cy", new))

    @rule(per_paper=st.integers(1, 2))
    def assign(self, per_paper):
        self.do(lambda p: p.assignments.top_up(per_paper))

    @rule(picks=PICKS)
    def skip(self, picks):
        self.do(lambda p: p.assignments.skip(self.pick(picks)))

    @rule(name=st.sampled_from(["Round 2", "Final"]), scale=st.sampled_from(["1-5", "three-way"]))
    def start_round(self, name, scale):
        self.do(lambda p: p.rounds.add(name, scale))

    @rule(picks=PICKS, full_text=st.booleans())
    def start_stage(self, picks, full_text):
        self.decide(picks, "include", None)
        self.do(lambda p: p.rounds.add("Full text", "three-way", p.rounds.included(), full_text=full_text))

    @rule(picks=PICKS, mark=st.booleans())
    def mark_unavailable(self, picks, mark):
        if not self.project.rounds.exists("Full text"):
            self.start_stage(picks, full_text=True)
        self.do(lambda p: (p.retrieval.mark_unavailable if mark else p.retrieval.mark_available)(self.pick(picks)))

    @rule(picks=PICKS, group=st.booleans())
    def group_as_study(self, picks, group):
        self.do(lambda p: (p.studies.group if group else p.studies.ungroup)(self.pick(picks)))

    @rule(pick=PICK, kind=st.sampled_from(["register", "other"]), update=st.sampled_from([None, 0, 1]))
    def describe_source(self, pick, kind, update):
        sources = self.project.sources.all()
        self.do(lambda p: p.sources.describe(sources[pick % len(sources)], label=kind, kind=kind, update=update))

    @rule(name=TAGS, query=st.sampled_from(["owls", "tag:tide"]))
    def save_search(self, name, query):
        self.do(lambda p: p.searches.save(name, query))

    @rule(name=FIELDS, meaning=MEANINGS, required=st.booleans())
    def define_field(self, name, meaning, required):
        on_form = {"form": True, "required": required} if name == "Novelty" else {}
        self.do(lambda p: p.fields.define(name, **meaning, **on_form))

    @rule(name=FIELDS)
    def remove_field(self, name):
        self.do(lambda p: p.fields.remove(name))

    @rule(picks=PICKS, name=FIELDS, value=st.sampled_from([None, "2", "3", "5"]), final=st.booleans())
    def answer(self, picks, name, value, final):
        if not self.project.fields.all().named(name):
            self.define_field(name, {"scale": "1-5"}, required=True)
        self.do(lambda p: p.answers.set(self.pick(picks), name, value, final=final))

    @rule(pick=PICK, role=st.sampled_from([None, "title", ""]))
    def paste_columns(self, pick, role):
        self.do(
            lambda p: p.sources.import_text(f'abstract,Track\n"{TEXTS[pick % len(TEXTS)]}",Birds\nBats sleep.,Bats')
        )
        if role is not None:
            self.do(lambda p: p.fields.define("Track", role=role))

    @rule(pick=PICK, text=st.sampled_from(["", "thin", "蜜蜂 <b>"]), edit=st.booleans())
    def comment(self, pick, text, edit):
        paper = self.project.papers.get(self.pick([pick])[0])
        if edit and paper.comments:
            self.do(lambda p: p.discussions.edit(paper.id, paper.comments[0].id, text))
        else:
            self.do(lambda p: p.discussions.comment(paper.id, text))

    @rule(picks=PICKS, name=st.none() | NAMES, text=st.sampled_from(["", "sound"]))
    def lead_and_summarise(self, picks, name, text):
        self.do(lambda p: p.discussions.set_lead(self.pick(picks), name))
        self.do(lambda p: p.discussions.summarise(self.pick(picks)[0], text))

    @rule(start=st.booleans())
    def discuss(self, start):
        self.do(lambda p: p.discussions.start(with_leads=True) if start else p.discussions.end())

    @rule(redo=st.booleans())
    def undo_the_last(self, redo):
        if self.steps:
            history, before = self.actors[self.steps[-1]].history, snapshot(self.actors[0])
            assert history.undo().skipped == 0
            if redo:
                history.redo()
                assert snapshot(self.actors[0]) == before
            else:
                self.steps.pop()

    @precondition(lambda self: self.project.history.last_change() != self.opened_at)
    @rule()
    def restart(self):
        before = snapshot(self.actors[0])
        for actor in self.actors:
            actor.close()
        self.open()
        assert snapshot(self.actors[0]) == before

    @invariant()
    def derived_tables_equal_a_rebuild(self):
        """A rebuild takes most of the time, and many steps change nothing."""
        if (last_change := self.project.history.last_change()) != self.last_checked:
            assert self.project.check().problems == ()
            assert_boxes_add_up(self.actors[0])
            assert_short_ids_find_their_papers(self.project)
            self.last_checked = last_change

    def teardown(self):
        try:
            for who in reversed(self.steps):
                assert self.actors[who].history.undo().skipped == 0
            assert snapshot(self.actors[0]) == self.start
            assert self.project.check().ok
        finally:
            for actor in self.actors:
                actor.close()
            self.folder.cleanup()


def test_derived_tables_equal_a_rebuild_and_undo_restores_the_start(templates):
    # Shrinking takes many minutes.
    chosen = settings(max_examples=SEQUENCES, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Reviewing(templates / "six.annot"), settings=chosen)
