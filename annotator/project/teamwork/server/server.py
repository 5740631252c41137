"""A project's server: how it stands, and who may use it. `Syncing` exchanges through it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from annotator.core.progress import Progress, silent
from annotator.core.serving import Access, InvitationReport, Member, Opens, ServerState, Trial
from annotator.project.context import Subject
from annotator.project.remote.extra import require_extra
from annotator.project.teamwork.exchange import paths_in
from annotator.project.teamwork.server import invitations, opening, position
from annotator.store import local
from annotator.store.exchange import offers, positions, selecting
from annotator.store.exchange.server import addresses
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, rounds


class Server(Subject):
    """`state` and `members` read only this copy. Everything else uses the network, and may take seconds."""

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

    def try_out(self, place: str | Path) -> Trial:
        """Tests an address or an invitation. It raises with the cause if this copy could not exchange through it."""
        require_extra()
        from annotator.project.teamwork.server import trying

        address = invitations.address_in(place) if invitations.names_a_server(place) else addresses.parse(str(place))
        return trying.try_out(self._context, address)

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
