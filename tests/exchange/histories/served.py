"""A history in which a server is one of the transports. Its connections drop, and its writers overlap."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from unittest import mock

from annotator import AnnotatorError
from annotator.core.serving import Opens
from annotator.project.teamwork.server.sides import ChairsSide, ReviewersSide
from annotator.project.teamwork.syncing import join
from annotator.store.exchange.server.problems import UnreachableError
from annotator.store.kinds import names_where
from tests.exchange.histories import checks
from tests.exchange.histories.edits import PEOPLE
from tests.exchange.histories.team import Team
from tests.exchange.server.direct import url_in
from tests.exchange.server.relay import Relay
from tests.exchange.server.serving import content_of
from tests.postgres import run_sql
from tests.store import asking

_WORKED_ON_DESPITE_CONFLICT = """
    SELECT count(*) FROM stance s JOIN member m ON m.paper = s.paper JOIN head h ON h.subject = m.id
    JOIN name owner ON owner.id = h.owner AND owner.same_as = s.reviewer
    WHERE s.kind = 'interest' AND h.value IS NOT NULL AND owner.name = :name"""
_OWN_WORK_OUT_OF_REACH = """
    SELECT count(*) FROM annotator.fact WHERE login IN (SELECT name FROM annotator.my_login) AND owner <> ''
    AND subject IN (SELECT record FROM annotator.my_offer WHERE NOT read) AND kind = ANY (%s)"""
_LOSE_NEWEST = "DELETE FROM annotator.fact WHERE xid = (SELECT max(xid) FROM annotator.fact)"


class ServedTeam(Team):
    """Files and the folder stay in use beside it, and a reviewer's one copy goes by whichever comes."""

    def __init__(self, *arguments, url, relay):
        super().__init__(*arguments)
        self.direct_url, self.url, self.relay = url, relay.in_place_of(url), relay
        self.invitations = {}
        self.copies[0].syncing.sync(self.url)

    def weights(self):
        served = {self.serve: 6, self.serve_all_at_once: 3, self.serve_a_reviewer: 5, self.restore_the_server: 1}
        return super().weights() | {self.sync: 1, self.send: 1, self.receive: 2} | served

    def serve(self, project):
        """The window goes on editing while the exchange is under way, and the connection may drop."""
        side = ReviewersSide if project.exchange.made_for else ChairsSide
        hand_over = side.hand_over

        def hand_over_amid_edits(*arguments):
            self.meddle(project)
            result = hand_over(*arguments)
            self.meddle(project)
            return result

        self._note(project, "serve")
        with mock.patch.object(side, "hand_over", hand_over_amid_edits):
            self._with_drops(lambda: self._exchange(project))

    def serve_all_at_once(self, project):
        everyone = [*self.copies, *self.reviewers_copies.values()]
        for copy in everyone:
            self.edit(copy)
        self._note(project, "serve_all_at_once")

        def attempt(copy):
            with suppress(UnreachableError):
                self._exchange(copy)

        with ThreadPoolExecutor(len(everyone)) as threads:
            self._with_drops(lambda: list(threads.map(attempt, everyone)))

    def serve_a_reviewer(self, _):
        """Their copy must then show what the chair's does, and a new one must hold just what a file would."""
        chair, first_name = self.copies[0], self.chance.choice(PEOPLE[:2])
        theirs = self.reviewers_copies.get(first_name)
        if theirs is not None:
            chair.exchange.receive([*self._files_but(chair), theirs.path])
        name = first_name if theirs is None else checks.name_in(chair, theirs)
        chair.syncing.sync(self.url, opens=Opens.ALWAYS)
        try:
            chair.exchange.send(file := next(self.paths), name)
            chair.server.invite(name, invitation := next(self.paths).with_suffix(".json"), opens=Opens.NEVER)
        except AnnotatorError:  # they have no papers, or another name
            return
        self._note(chair, "serve_a_reviewer", f"{invitation.stem} for {name}")
        for other in PEOPLE[:2]:  # two who were merged have one invitation
            if other == first_name or (other in self.reviewers_copies and self._name_of(other) == name):
                self.invitations[other] = invitation
        join(path := next(self.paths), invitation)
        # A file has a paper for the sake of any work. A server does not for one that came late, or despite a conflict.
        [(late,)] = run_sql(url_in(invitation), _OWN_WORK_OUT_OF_REACH, [names_where(lambda kind: kind.is_work)])
        if not (differs := late or asking.value(chair, _WORKED_ON_DESPITE_CONFLICT, name=name)):
            joined, sent = content_of(path), content_of(file)
            assert joined == sent, {part: joined[part] ^ sent[part] for part in sent if joined[part] != sent[part]}
        if theirs is None:
            theirs = self.reviewers_copies[first_name] = self._open(path, None)
        self._exchange(theirs)
        if not differs:
            self.assert_sees_as_the_chair_does(theirs, name)

    def restore_the_server(self, project):
        """The last transaction's facts go, and the table's file is another, as after a restore from a dump."""
        self._note(project, "restore_the_server")
        for statement in (_LOSE_NEWEST, "VACUUM FULL annotator.fact"):
            run_sql(self.direct_url, statement)

    def meet(self):
        """Whoever has an invitation hands nothing in as a file, so that work which never goes out is noticed."""
        first, *others = self.copies
        invited = [self.reviewers_copies[name] for name in self.invitations]
        by_file = [copy.path for copy in self.reviewers_copies.values() if copy not in invited]
        first.exchange.receive([*self.old_files, *by_file])
        self.diary.append("They meet on the server.")
        everyone = [first, *invited, *others, first]
        while any([(report := self._exchange(copy)).changes or report.sent for copy in everyone]):  # noqa: C419
            pass
        assert [copy.server.state().set_aside for copy in self.copies] == [[]] * len(self.copies)

    def _exchange(self, project):
        if not project.exchange.made_for:
            return project.syncing.sync(self.url, opens=Opens.NEVER)
        first_name = next(name for name, copy in self.reviewers_copies.items() if copy is project)
        return project.syncing.sync(self.invitations[first_name]) if first_name in self.invitations else None

    def _with_drops(self, work):
        if self.chance.random() < 0.6:
            work()
            return
        with self.relay.dropping_after(self.chance.randrange(90)), suppress(UnreachableError):
            work()
        self.done["dropped_connection"] += self.relay.has_dropped

    def _name_of(self, first_name):
        return checks.name_in(self.copies[0], self.reviewers_copies[first_name])


@contextmanager
def served_team(postgres):
    """Gives what `play` takes, for one history."""
    with postgres.database() as url, Relay(postgres.port) as relay:
        yield partial(ServedTeam, url=url, relay=relay)
