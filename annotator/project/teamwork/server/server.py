"""A project's server: how it stands, and who may use it. `Syncing` exchanges through it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from annotator.core.progress import Progress, silent
from annotator.core.serving import Access, CopyIdentity, InvitationReport, Member, Opens, Prospect, ServerState, Trial
from annotator.project.context import Subject
from annotator.project.remote.extra import require_extra
from annotator.project.remote.waiting import wait_for
from annotator.project.teamwork.exchange import paths_in
from annotator.project.teamwork.server import copies, invitations, opening, position
from annotator.store import local
from annotator.store.exchange import offers, positions, selecting
from annotator.store.exchange.server import addresses
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.problems import LoginError as LoginError
from annotator.store.exchange.server.problems import ServerError as ServerError
from annotator.store.exchange.server.problems import UnreachableError as UnreachableError
from annotator.store.exchange.server.problems import with_no_work_at_stake
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, queue, rounds, totals


class Server(Subject):
    """`reach`, `try_out`, inviting and revoking use the network, and may take seconds. The rest stays in this copy."""

    def state(self) -> ServerState | None:
        """None if this copy has no server."""
        with self._context.reading() as (connection, view):
            if not (url := positions.server(connection)):
                return None
            reached, _ = position.read(connection, url)
            is_chair, opened = not local.get(connection, "for"), reached.opening
            unsent = selecting.count_travelling_changes(connection, after=reached.fact) if reached.era else 0
            return ServerState(
                place=str(addresses.parse(url)),
                url=url,
                is_chair=is_chair,
                round=view.rounds[opened.round].name if opened.round in view.rounds else "",
                to_everyone=offers.still_open(connection, view, opened).to_everyone,
                hides_authors=reached.hides_authors,
                awaits_opening=is_chair and bool(reached.era) and opening.is_awaited(connection, view, opened),
                set_aside=list(reached.set_aside.values()),
                held_back=reached.held_back,
                unsent=unsent,
            )

    def members(self) -> list[Member]:
        """Everyone in the project in alphabetical order, with their access as of the last exchange."""
        with self._context.reading() as (connection, _):
            people, held = names.every(connection, REVIEWER), defaultdict(set)
            for name, reviewer, is_chair, is_revoked in positions.logins(connection):
                as_chair = Access.CHAIR if name.startswith(addresses.OUR_ROLES) else Access.OWNER
                held[reviewer].add(Access.REVOKED if is_revoked else as_chair if is_chair else Access.INVITED)
        return [
            Member(
                person.name, next((own for own in Access if any(own in held[id_] for id_ in person.ids)), Access.NONE)
            )
            for person in people
            if person.listed or any(held[id_] for id_ in person.ids)
        ]

    def prospect(self) -> Prospect:
        with self._context.reading() as (connection, view):
            theirs = offers.as_a_reviewer(connection, view, view.round.id)
            to_everyone = not queue.has_assignments(connection, theirs)
            papers = totals.unassigned_progress(connection, theirs, theirs.you.id)[1] if to_everyone else 0
            return Prospect(view.round.name, to_everyone, theirs.hides_authors, papers)

    def identity(self) -> CopyIdentity:
        with self._context.database.single() as connection:
            return copies.identity_of(connection, self._context.database.path)

    def hold_round(self) -> bool:
        """Keeps this program in its round when an exchange takes the copy to another. Returns whether it had to."""
        if self._context.round is not None:
            return False
        with self._context.reading() as (_, view):
            self._context.round = view.round.id
        return True

    def release_round(self) -> str:
        """Ends the hold. If the copy has gone to another round, it returns its name instead; using that ends it."""
        with self._context.reading() as (connection, view):
            stored = local.get(connection, "round", "")
        if stored in view.rounds and stored != view.round.id:
            return view.rounds[stored].name
        self._context.round = None
        return ""

    def reach(self, progress: Progress, place: str | Path | None = None) -> None:
        """Logs in to the remembered server or another, and out again. Unlike an exchange, it can be cancelled."""
        require_extra()
        from annotator.project.remote import sessions
        from annotator.store.exchange.server import connecting

        address = sessions.remembered(self._context) if place is None else sessions.with_password(_address_of(place))

        def log_in() -> None:
            with connecting.connected(address):
                pass

        with with_no_work_at_stake() if isinstance(place, str) else nullcontext():  # an address that is being tested
            wait_for(log_in, progress)

    def try_out(self, place: str | Path) -> Trial:
        """Tests an address or an invitation. It raises with the cause if this copy could not exchange through it."""
        require_extra()
        from annotator.project.teamwork.server import trying

        return trying.try_out(self._context, _address_of(place))

    def invite(
        self, name: str, path: str | Path | None = None, *, chair: bool = False, opens: Opens = Opens.UNLESS_EARLIER
    ) -> InvitationReport:
        """Exchanges, and writes somebody's invitation. An earlier one of theirs stops working.

        With `chair` they become a co-chair. Without a `path`, it is named after them and lies in the working folder.
        """
        paths = {name: Path(path)} if path else self._paths_in(Path(), [name])
        return self._invite(paths, silent, chair=chair, opens=opens)

    def invite_each(
        self,
        folder: str | Path,
        people: Sequence[str],
        progress: Progress = silent,
        *,
        opens: Opens = Opens.UNLESS_EARLIER,
    ) -> InvitationReport:
        with suppress(OSError):  # writing a file then names the cause
            Path(folder).mkdir(exist_ok=True)
        return self._invite(self._paths_in(Path(folder), people), progress, chair=False, opens=opens)

    def uninvited(self) -> list[str]:
        """Those who may get assignments, and have never been invited or whose login the server has lost."""
        with self._context.reading() as (connection, _):
            spelled, assignable = names.spellings(connection), names.properties(connection, REVIEWER, "assignable")
        wanted = {spelled[id_] for id_, may in assignable.items() if may}
        return [member.name for member in self.members() if member.access is Access.NONE and member.name in wanted]

    def revoke(self, name: str) -> bool:
        """Ends somebody's access at once, and returns whether they had any. Their work stays."""
        require_extra()
        from annotator.project.teamwork.server import admitting

        return admitting.revoke(self._context, name)

    def file_name_for(self, name: str) -> str:
        return self._paths_in(Path(), [name])[name].name

    def _paths_in(self, folder: Path, people: Sequence[str]) -> dict[str, Path]:
        with self._context.reading() as (connection, view):
            event = rounds.event(connection, view)[:40].replace(".annot", " annot")
        return paths_in(folder, {name: (f"{event} for {name}", invitations.SUFFIX) for name in people})

    def _invite(self, paths: dict[str, Path], progress: Progress, *, chair: bool, opens: Opens) -> InvitationReport:
        require_extra()
        from annotator.project.teamwork.server import admitting

        return admitting.invite(self._context, paths, progress, as_chairs=chair, opens=opens)


def _address_of(place: str | Path) -> Address:
    return invitations.address_in(place) if invitations.names_a_server(place) else addresses.parse(str(place))
