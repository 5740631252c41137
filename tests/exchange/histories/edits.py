"""The edits that a history chooses from. Any of them may be refused, as it may be for a user."""

from itertools import count

from tests.made_up import ABSTRACTS, REWORDED
from tests.made_up_pdfs import attach_quickly

PASTED = [REWORDED, ABSTRACTS[0].upper(), "Moths love lamps."]
SCALES = ["1-5", "1-3", "three-way"]
ROUNDS = ["Full text", "Final"]
TAGS = ["owl", "tide", "wall"]
PEOPLE = ["Ann", "Bo", "Cy", "Di"]


class Edits:
    """Every note and comment is a word of its own, so that it can be followed through the copies.

    An edit takes a project and the ids of its papers, in random order.
    """

    def __init__(self, chance):
        self.chance = chance
        self.given = {}  # the scale and point of the rating that each comment came with
        self._words = (f"w{number}" for number in count())
        self.of_a_reviewer = [self.rate] * 4 + [self.note, self.tag, self.tag, self.declare_conflict, self.decline]
        self.of_a_reviewer += [self.answer] * 3 + [self.mark_unavailable, self.attach] * 2
        self.of_a_reviewer += [self.comment] * 3 + [self.summarise]
        self.of_anyone = [*self.of_a_reviewer, *[self.decide] * 4, self.paste, self.merge, self.separate, self.trash]
        self.of_anyone += [self.give_shared_value] * 2 + [self.group_as_study, self.describe_source]
        self.of_a_chair = [
            *[self.start_round, self.assign] * 3,
            *[self.define_field, self.mark_unavailable] * 3,
            *[self.discuss] * 4,
            *[self.comment, self.summarise, self.choose_lead] * 2,
            *[self.change_scale, self.note_conflict, self.decide] * 2,
            *[self.rename_tag, self.rename_round, self.rename_reviewer, self.switch_round, self.trash_source],
        ]

    def note(self, project, ids):
        project.notes.set(ids[0], self.chance.choice([next(self._words), next(self._words), ""]))

    def rate(self, project, ids):
        scale, word = project.rounds.current().scale, next(self._words)
        point = self.chance.choice([*scale.points, None])
        self.given[word] = scale, point
        project.ratings.set(ids[0], None if point is None else scale.spell(point), word)

    def tag(self, project, ids):
        self.chance.choice([project.tags.add, project.tags.add, project.tags.remove])(ids[0], self.chance.choice(TAGS))

    def answer(self, project, ids):
        """Whoever chairs the copy adds the question first if it lacks it, so that copies add it independently."""
        if not project.fields.all().named("Remarks"):
            project.fields.define("Remarks", form=True)
        name = self.chance.choice([question.name for question in project.fields.all().form] or ["Remarks"])
        project.answers.set(ids[0], name, next(self._words) if name == "Remarks" else self.chance.choice("123"))

    def comment(self, project, ids):
        yours = [own for own in project.papers.get(ids[0]).comments if own.yours]
        if yours and self._mostly():
            project.discussions.edit(ids[0], yours[0].id, self.chance.choice([next(self._words), ""]))
        else:
            project.discussions.comment(ids[0], next(self._words))

    def summarise(self, project, ids):
        project.discussions.summarise(ids[0], next(self._words) if self._mostly() else "")

    def choose_lead(self, project, ids):
        project.discussions.set_lead(ids[0], self.chance.choice([*PEOPLE[:2], None]))

    def discuss(self, project, _):
        if self._mostly():
            project.discussions.start(with_leads=self._mostly())
        else:
            project.discussions.end()

    def give_shared_value(self, project, ids):
        name = self.chance.choice([field.title for field in project.fields.all()] or ["Method"])
        project.answers.set(self._some(ids), name, self.chance.choice([*"123", None]), final=True)

    def define_field(self, project, _):
        meaning = self.chance.choice([{"scale": "1-3"}, {"scale": "1-5"}, {"options": "12"}, {"options": "23"}])
        if self.chance.random() < 0.5:
            project.fields.define("Method", **meaning)
        elif self._mostly():
            project.fields.define("Novelty", **meaning, form=True, required=self._mostly())
        else:
            project.fields.define("Remarks", form=True)

    def declare_conflict(self, project, ids):
        if (you := project.reviewers.you()) in PEOPLE:  # the checks need a chair who sees everything
            project.stances.set_conflict(ids[0], you, conflict=self._mostly())

    def decline(self, project, ids):
        project.stances.decline(ids[0], declined=self._mostly())

    def mark_unavailable(self, project, ids):
        """The chair starts a stage first if there is none."""
        if project.reviewers.you() not in PEOPLE and not any(round_.is_stage for round_ in project.rounds.all()):
            project.decisions.set(ids[:4], "include")
            project.rounds.add(ROUNDS[0], "three-way", project.rounds.included(), full_text=not self._mostly())
        retrieval = project.retrieval
        (retrieval.mark_unavailable if self._mostly() else retrieval.mark_available)(self._some(ids))

    def attach(self, project, ids):
        if (pdfs := project.papers.get(ids[0]).pdfs) and not self._mostly():
            project.attachments.remove(ids[0], pdfs[0])
        else:
            attach_quickly(project, ids[0], self.chance.choice(["a.pdf", "b.pdf"]))

    def group_as_study(self, project, ids):
        (project.studies.group if self._mostly() else project.studies.ungroup)(ids[:2])

    def describe_source(self, project, _):
        kind, update = self.chance.choice(["database", "register", "other"]), self.chance.choice([None, 0, 1])
        project.sources.describe(self.chance.choice(project.sources.all()), label=kind, kind=kind, update=update)

    def decide(self, project, ids):
        """It has no reason, so that two people often make the very same decision."""
        project.decisions.set(self._some(ids), self.chance.choice(["include"] * 3 + ["exclude", "maybe", None]))

    def paste(self, project, _):
        project.sources.import_text(self.chance.choice(PASTED))

    def merge(self, project, ids):
        project.duplicates.merge(ids[:2])

    def separate(self, project, ids):
        records = max((project.duplicates.records(id_) for id_ in ids), key=len)
        project.duplicates.separate(*[*records, *ids][:2])

    def trash(self, project, ids):
        (project.papers.trash if self._mostly() else project.papers.restore)(ids[0])

    def trash_source(self, project, _):
        source = self.chance.choice(project.sources.all())
        (project.sources.trash if self._mostly() else project.sources.restore)(source)

    def start_round(self, project, ids):
        papers = self.chance.choice(["*", self._some(ids), *[project.rounds.included() or ids[:1]] * 3])
        full_text = papers == project.rounds.included() and not self._mostly()
        project.rounds.add(self.chance.choice(ROUNDS), self.chance.choice(SCALES), papers, full_text=full_text)

    def switch_round(self, project, _):
        project.rounds.use(self.chance.choice(project.rounds.all()).name, remember=True)

    def change_scale(self, project, _):
        project.rounds.change(scale=self.chance.choice(SCALES))

    def assign(self, project, ids):
        change = project.assignments.add if self._mostly() else project.assignments.remove
        change(self._some(ids), self.chance.choice(PEOPLE[:2]))

    def note_conflict(self, project, ids):
        project.stances.set_conflict(ids[0], self.chance.choice(PEOPLE[:2]), conflict=self._mostly())

    def rename_tag(self, project, _):
        project.tags.rename(*self.chance.sample(TAGS, 2))

    def rename_round(self, project, _):
        project.rounds.rename(self.chance.choice(ROUNDS))

    def rename_reviewer(self, project, _):
        """Onto a name that is in use, this merges two people."""
        project.reviewers.rename(*self.chance.sample(PEOPLE, 2))

    def _mostly(self):
        return self.chance.random() < 0.7

    def _some(self, ids):
        return ids[: self.chance.randint(1, 3)]
