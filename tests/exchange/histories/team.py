"""One history: whole copies that edit and exchange, and reviewers who work in files that the first copy sends."""

import random
import shutil
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from unittest import mock

from annotator import AnnotatorError, Project
from annotator.project.teamwork.backups import Backups
from annotator.project.teamwork.folder_exchange import Folder
from tests.exchange.histories import checks
from tests.exchange.histories.edits import PEOPLE, Edits
from tests.made_up import ABSTRACTS

STEPS = 24
CHAIR = "chair"


def make_template(path):
    with Project.create(path, reviewer=CHAIR) as project:
        project.sources.import_text("\n\n".join([*ABSTRACTS[:4], ABSTRACTS[3].lower()]))
        project.reviewers.add(*PEOPLE[:2])
    with Project.open(path, reviewer=CHAIR) as project, project._database.write() as connection:
        connection.exec_driver_sql("DELETE FROM undo_step")  # as in a file that was sent
    return path


def play(seed, template, folder, create_team=None):
    """Returns how often each step changed something. A failure is told with the steps that led to it."""
    with ExitStack() as closing, mock.patch.object(Backups, "make", lambda *_, **__: None):
        team = (create_team or Team)(random.Random(seed), template, folder, closing)
        try:
            for _ in range(STEPS):
                team.take_a_step()
            team.bring_together()
        except Exception as error:
            error.add_note("\n".join([f"History {seed}:", *team.diary]))
            raise
    return team.done


class Team:
    """Between steps, each whole copy acts as the chair, who sees everything."""

    def __init__(self, chance, template, folder, closing):
        self.chance, self.edits, self.closing = chance, Edits(chance), closing
        self.paths = (folder / f"{number}.annot" for number in count())
        self.shared = folder / "shared"
        self.copies = [self._open(shutil.copy(template, next(self.paths)), CHAIR) for _ in range(2)]
        self.reviewers_copies, self.old_files = {}, []
        self.written, self.replaced = set(), set()
        self.has_undone_a_receive = False
        self.diary, self.done = [], Counter()

    def weights(self):
        return {self.edit: 20, self.undo: 8, self.receive: 4, self.sync: 4, self.send: 4, self.copy_the_file: 1}

    def take_a_step(self):
        weights = self.weights()
        self.chance.choices(list(weights), list(weights.values()))[0](self._any_copy())

    def edit(self, project):
        if project.exchange.made_for:
            who, edit = None, self.chance.choice(self.edits.of_a_reviewer)
        elif self.chance.random() < 0.45:
            who, edit = CHAIR, self.chance.choice(self.edits.of_a_chair)
        else:
            who, edit = self._anyone(project), self.chance.choice(self.edits.of_anyone)
        with self._watching(project, edit.__name__) as before, self._acting(project, who):
            if ids := sorted(paper.id for paper in before):
                edit(project, self.chance.sample(ids, len(ids)))

    def undo(self, project):
        who = None if project.exchange.made_for else self.chance.choice([CHAIR, self._anyone(project)])
        with self._acting(project, who):
            steps, you = project.history.next_steps(), project.reviewers.you()
        redo = bool(steps[1]) and self.chance.random() < 0.5
        label = steps[redo]
        take_back = project.history.redo if redo else project.history.undo
        if label.startswith("Received"):  # this replaces nothing: it must all come back with the next exchange
            self._note(project, "undo_a_receive", f"{'redo' if redo else 'undo'} of {label}")
            self.has_undone_a_receive = True
            with self._acting(project, who):
                take_back()
        elif label:
            with self._watching(project, "redo" if redo else "undo") as before, self._acting(project, who):
                theirs = checks.work_of_others(project)
                take_back()
                removed = theirs - checks.standing_values(project)
                assert not removed, removed
            if not project.exchange.made_for:
                assert checks.words(before, but=you) <= checks.words(checks.everything(project))

    def receive(self, _):
        project = self.chance.choice(self.copies)
        others = [*self.copies, *self.reviewers_copies.values()]
        path = self.chance.choice([*self.old_files, *(other.path for other in others if other is not project)])
        project.exchange.receive([path])
        self._note(project, "receive", path.stem)

    def sync(self, _):
        """A bundle may have got lost, and the window goes on editing while the exchange is under way."""
        project, publish = self.chance.choice(self.copies), Folder.hand_over
        for bundle in sorted(self.shared.glob("*.bundle"))[: self.chance.random() < 0.2]:
            bundle.unlink()

        def publish_amid_edits(*arguments):
            self.meddle(project)
            result = publish(*arguments)
            self.meddle(project)
            return result

        self._note(project, "sync")
        with mock.patch.object(Folder, "hand_over", publish_amid_edits):
            project.syncing.sync(self.shared)

    def meddle(self, project):
        if self.chance.random() < 0.4:
            self.done["step_during_a_sync"] += 1
            self.chance.choice([self.edit, self.undo])(project)

    def send(self, _):
        """The second file for a reviewer updates the first, which must then show them what the chair's copy does."""
        chair, first_name, path = self.copies[0], self.chance.choice(PEOPLE[:2]), next(self.paths)
        theirs = self.reviewers_copies.get(first_name)
        if theirs is not None:
            if self.has_undone_a_receive:  # or they might have been sent what the chair no longer has
                chair.exchange.receive(self._files_but(chair))
            chair.exchange.receive([theirs.path])
        name = first_name if theirs is None else checks.name_in(chair, theirs)
        try:
            chair.exchange.send(path, name, pdfs=True)
        except AnnotatorError:  # they have no papers, or another name
            return
        self._note(chair, "send" if theirs is None else "send_again", f"{path.stem} for {name}")
        if theirs is None:
            theirs = self.reviewers_copies[first_name] = self._open(path, None)
        else:
            theirs.exchange.receive([path])
        self.assert_sees_as_the_chair_does(theirs, name)

    def assert_sees_as_the_chair_does(self, theirs, name):
        chair = self.copies[0]
        theirs.rounds.use(chair.rounds.current().name, remember=True)
        with self._acting(chair, name):
            shown, expected = checks.share(theirs), checks.share(chair)
            assert shown == expected, (shown, expected)
            checks.assert_shares_the_discussion(theirs, chair)

    def copy_the_file(self, _):
        project = self.chance.choice(self.copies)
        project.backups.save_copy(path := next(self.paths))
        self._note(project, "copy_the_file", path.stem)
        if self.chance.random() < 0.5 and len(self.copies) < 4:
            self.copies.append(self._open(path, CHAIR))
        else:
            self.old_files.append(path)

    def meet(self):
        """In half of the histories the copies meet in the folder alone, so that work which never syncs is noticed."""
        first = self.copies[0]
        first.exchange.receive([*self.old_files, *(copy.path for copy in self.reviewers_copies.values())])
        by_folder = self.chance.random() < 0.5
        self.diary.append(f"They meet by {'folder' if by_folder else 'files'}.")
        first.syncing.sync(self.shared)
        while self._exchange_once(by_folder):
            pass

    def bring_together(self):
        first, *others = self.copies
        checks.assert_flow_matches_a_recount(first)
        self.meet()
        for copy in self.copies:
            copy.rounds.use(first.rounds.all()[-1].name, remember=True)
        assert [checks.state(copy) for copy in others] == [checks.state(first)] * len(others)
        found = checks.everything(first)
        assert self.written - self.replaced <= checks.words(found)
        checks.assert_counted_ratings_are_on_their_scale(first, found, self.edits.given)
        checks.assert_flow_matches_a_recount(first)
        checks.assert_short_ids_find_their_papers(first)
        report = self.chance.choice([*self.copies, *self.reviewers_copies.values()]).check()
        assert not (report.damaged or report.needs_rebuild or report.remarks), report

    def _exchange_once(self, by_folder):
        first, *others = self.copies
        if by_folder:
            reports = [copy.syncing.sync(self.shared) for copy in [*others, first]]
        else:
            reports = [first.exchange.receive([copy.path for copy in others])]
            reports += [copy.exchange.receive([first.path]) for copy in others]
        return any(report.changes or report.sent for report in reports)

    @contextmanager
    def _watching(self, project, step):
        """Whatever an edit takes out of sight, its author has seen and replaced."""
        before, last_change = checks.everything(project), project.history.last_change()
        yield before
        if project.history.last_change() != last_change:
            after = checks.everything(project)
            self._note(project, step, checks.last_step(project))
            self.replaced |= checks.words(before) - checks.words(after)
            self.written |= checks.words(after)
            checks.assert_counted_ratings_are_on_their_scale(project, after, self.edits.given)

    @contextmanager
    def _acting(self, project, who):
        if who:
            project.reviewers.act_as(who)
        with suppress(AnnotatorError):
            yield
        if who:
            project.reviewers.act_as(CHAIR)

    def _anyone(self, project):
        return self.chance.choice([CHAIR, *(person.name for person in project.reviewers.all(counted=False))])

    def _any_copy(self):
        return self.chance.choice([self.copies[0], *self.copies, *self.reviewers_copies.values()])

    def _files_but(self, project):
        return [*self.old_files, *(copy.path for copy in self.copies if copy is not project)]

    def _open(self, path, reviewer):
        return self.closing.enter_context(Project.open(path, reviewer=reviewer))

    def _note(self, project, step, detail=""):
        self.done[step] += 1
        self.diary.append(f"{project.path.stem}: {step} {detail}")
