"""The transport of a server, as a reviewer's copy uses it and as a chair's does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from annotator.core.progress import Progress
from annotator.core.serving import Opens
from annotator.core.wording import count, first_few, printable, quoted
from annotator.project.context import Context
from annotator.project.remote.sessions import Session
from annotator.project.teamwork.arrivals import Arrived
from annotator.project.teamwork.deliveries import Delivery, name_of_kind
from annotator.project.teamwork.exchange import state_what_is_derived
from annotator.project.teamwork.server import collecting, opening
from annotator.project.teamwork.server.collecting import Collected
from annotator.project.teamwork.server.position import Position
from annotator.project.teamwork.transport import Place, Taken
from annotator.store import facts as stored_facts
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.exchange import routine_work, selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.merging import AlteredError
from annotator.store.exchange.server import facts, library, publishing, setting_up, standing
from annotator.store.exchange.server.problems import KEPT, ServerError
from annotator.store.exchange.server.publishing import Publication
from annotator.store.exchange.server.sifting import SetAside
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.reads import names, short_ids
from annotator.store.viewpoint import Viewpoint

_MOST_NAMED = 10
_MOST_REMEMBERED = 200
_WORTH_ANALYSING = 5_000


class _Side(Place):
    """It works inside one transaction of the server's. Once that has committed, `position` is the one to keep."""

    def __init__(self, context: Context, session: Session, position: Position, progress: Progress) -> None:
        super().__init__(context)
        self._session, self._before, self._progress = session, position, progress
        self._is_new_era = position.era != session.now.era
        self._collected = Collected(Bundle(""), set(), [])
        now = session.now
        self.position = replace(
            replace(position, set_aside={}, held_back=0, owes_pdfs=True) if self._is_new_era else position,
            era=now.era,
            cursor=now.cursor,
            own_transaction=0,
            publication=now.publication,
            share=now.share,
            opening=now.opening,
            hides_authors=now.hides_authors,
        )
        # What this exchange could not take or give, by its description.
        self.left_out: Counter[str] = Counter()

    def collect(self) -> list[Arrived]:
        self._progress("Fetching from the server", 0.1)
        with self._context.database.single() as connection:
            self._collected = collecting.collect(self._session, connection, self._before)
        return [] if self._collected.is_empty else [Arrived("the server", self._collected.completed)]

    def label(self, deliveries: Sequence[Delivery]) -> str:
        return "Received from the server"

    def refuse(self, name: str, error: AlteredError) -> None:
        """Facts were sifted, so this is about what was imported, which only a chair's login can write."""
        raise ServerError(f"The server {error}, so nothing was received. {KEPT}; tell the chair.") from error

    def follow_up(self, connection: Connection, taken: Taken) -> None:
        known = self._before.set_aside
        said = {own.row.fact.id: self._describe(connection, own) for own in self._collected.set_aside}
        if new := [text for id_, text in said.items() if id_ not in known]:
            self.left_out["unreadable row"] += len(new)
            named = first_few(list(dict.fromkeys(new)), _MOST_NAMED)
            self.warnings.append(f"Set aside {count(len(new), 'row')} on the server, and took the rest: {named}.")
        taken_now = {own.id for own in self._collected.bundle.facts} - said.keys()
        still = [(id_, text) for id_, text in (self.position.set_aside | said).items() if id_ not in taken_now]
        self.position = replace(self.position, set_aside=dict(still[-_MOST_REMEMBERED:]))

    def _outgoing(self, connection: Connection, *, by: Sequence[str] = ()) -> dict[int, str]:
        """The facts that the server may lack, by number. It notes that they, and all before them, have gone."""
        recent = selecting.travelling_facts(connection, after=0 if self._is_new_era else self._before.fact, by=by)
        last_fact, last_change = stored_facts.last_fact(connection), stored_facts.last_change(connection)
        self.position = replace(self.position, fact=last_fact, change=last_change)
        return {number: id_ for number, id_ in recent.items() if id_ not in self._collected.ids}

    def _upload(self, bundle: Bundle, outgoing: dict[int, str]) -> int:
        """Returns how many facts were new to the server."""
        server = self._session.server
        once_given = {id_ for number, id_ in outgoing.items() if number <= self._before.fact}
        again = facts.upload(server, bundle, [own for own in bundle.facts if own.id in once_given])
        new = facts.upload(server, bundle, [own for own in bundle.facts if own.id not in once_given])
        if again.refused or new.refused:
            standing.read(server, self._session.address)  # raises if the cause is that the login has just been revoked
        if again.new:
            self.warnings.append(
                f"The server had lost {count(again.new, 'change')}, as when it is restored from an older backup. This "
                "copy has sent what was lacking, and other copies will do so too."
            )
        if new.refused:
            held = Counter(name_of_kind(str(row["kind"])) for row in new.refused)
            self.left_out += held
            self.warnings.append(
                f"The server does not take {count(held.total(), 'change')} from this login: "
                f"{', '.join(f'{what} ({number:,})' for what, number in held.items())}. This copy keeps all of it, "
                "and can be sent back as a file."
            )
        held_back = self.position.held_back + len(again.refused) + len(new.refused)
        self.position = replace(self.position, held_back=held_back)
        self._note_pdfs_in(bundle)
        return again.new + new.new

    def _note_pdfs_in(self, bundle: Bundle) -> None:
        if any(own.kind == ATTACHMENT.name for own in bundle.facts):
            self.position = replace(self.position, owes_pdfs=True)

    def _describe(self, connection: Connection, own: SetAside) -> str:
        fact, writer = own.row.fact, self._collected.writers.get(own.row.login) or own.row.change[1]
        person = names.by_id(connection, writer)
        paper = short_ids.of_records(connection, [fact.subject]).get(fact.subject)
        what = printable(name_of_kind(fact.kind))[:30] + (f" on #{paper}" if paper else "")
        return f"{person.name if person else 'somebody'}’s {what} {own.fault}"


class ReviewersSide(_Side):
    def follow_up(self, connection: Connection, taken: Taken) -> None:
        """The copy follows the server to another round once, so that its reviewer can still look back."""
        super().follow_up(connection, taken)
        view, opened = self._context.view(connection), self._session.now.opening.round
        if opened != self._before.opening.round and opened != view.round.id and opened in view.rounds:
            local.put(connection, "round", opened)
            name = quoted(view.rounds[opened].name)
            self.warnings.append(f"The chair has opened {name}, and you are in that round now.")

    def hand_over(self, taken: Taken) -> int:
        with self._context.database.read() as connection:
            outgoing = self._outgoing(connection, by=self._session.now.ids)
            bundle = selecting.for_server(connection, outgoing, ())
        return self._upload(bundle, outgoing)


class ChairsSide(_Side):
    """No other chair may write meanwhile. So this copy has every chair's facts when it publishes who sees what."""

    def __init__(
        self, context: Context, session: Session, position: Position, progress: Progress, opens: Opens
    ) -> None:
        super().__init__(context, session, position, progress)
        self._opens = opens

    def hand_over(self, taken: Taken) -> int:
        server = self._session.server
        self._progress("Working out who sees what", 0.3)
        state_what_is_derived(self._context.database)
        there = library.entries_by_source(server)
        with self._context.reading() as (connection, view):
            outgoing = self._outgoing(connection)
            lacking = [id_ for id_, own in selecting.entries_by_source(connection).items() if own > there.get(id_, 0)]
            bundle = selecting.for_server(connection, outgoing, lacking)
            publication = self._prepare(connection, view, has_entries=bool(lacking or self._collected.bundle.sightings))
        self._progress("Sending to the server", 0.5)
        library.upload(server, bundle)
        sent = self._upload(bundle, outgoing)
        if publication is not None:
            self._publish(publication)
        if self._session.found.is_owner and (sent >= _WORTH_ANALYSING or not there):
            setting_up.analyse(server)
        if sent:
            self.position = replace(self.position, own_transaction=standing.own_transaction(server))
        self._note_pdfs_in(self._collected.bundle)
        return sent

    def _prepare(self, connection: Connection, view: Viewpoint, *, has_entries: bool) -> Publication | None:
        """None if what the server was last told from here still holds. A restored one is told the round again."""
        before, now = self._before, self._session.now
        was_restored = self._is_new_era and now.publication < before.publication
        wanted = opening.wanted(connection, view, before.opening if was_restored else now.opening, self._opens)
        is_as_left = (before.era, before.publication, wanted) == (now.era, now.publication, now.opening)
        if is_as_left and not has_entries and routine_work.is_all_since(connection, view, wanted, before.fact):
            return None
        return publishing.prepare(connection, view, wanted)

    def _publish(self, publication: Publication) -> None:
        server = self._session.server
        self._progress("Telling the server who sees what", 0.9)
        self.position = replace(self.position, opening=publication.opening, hides_authors=publication.hides_authors)
        if publishing.publish(server, self._session.now, publication):
            number = publishing.announce(server, self._before.publication)
            self.position = replace(self.position, publication=number, owes_pdfs=True)
