"""What a round's mail is made from: its templates, the event's name, the sender and the authors' addresses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.letters import usual
from annotator.core.letters.addresses import addresses_in, distinct
from annotator.core.letters.templates import Template
from annotator.core.outcomes import outcome_named
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.core.wording import count, first_few, quoted
from annotator.project.context import Subject
from annotator.project.references import PaperRef
from annotator.project.reviewing.rosters import Lookup, read_file
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import MAIL_SETTINGS, ROUND
from annotator.store.reads import fields, library, names, rounds
from annotator.store.viewpoint import Viewpoint

# The words for decisions that authors are told, whatever the project is for.
WORDS = Purpose.COMMITTEE.words
_TITLES_FOR_REVIEWERS = {
    usual.BIDS: "The invitation to bid",
    usual.REVIEWS: "The invitation to review",
    usual.DISCUSSION: "The invitation to discuss",
    usual.REMINDER: "The reminder",
}
_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class MailSettings:
    """What is not set has its usual value here. `addresses` are those from a file of authors, by a record's id.

    `view` is the one through which letters read papers, and `fields` are those that they can use.
    """

    view: Viewpoint
    event: str
    chairs: Sequence[str]
    sender: str
    address_field: FieldDefinition | None
    addresses: Mapping[str, Sequence[str]]
    stored: Mapping[str, str]

    @property
    def fields(self) -> list[FieldDefinition]:
        """Answers to a form reach authors only as reviews."""
        return [field for field in self.view.fields if field.origin is not Origin.FORM]

    @property
    def shared_values(self) -> dict[str, str]:
        return {"event": self.event, "round": self.view.round.name, "chair": " and ".join(self.chairs)}

    def key_of(self, name: str) -> str:
        """The key of the template for an outcome's name or a decision's word."""
        outcomes = self.view.settings.outcomes
        if outcome := outcome_named(outcomes, name):
            return outcome.id
        if name.lower() not in tuple(Decision):
            named = "".join(f"{own.name}, " for own in outcomes)
            raise AnnotatorError(f"There is no letter for {quoted(name)}; give {named}include, maybe or exclude.")
        return name.lower()

    def fallback(self, key: str) -> Template:
        """What serves if a template is not stored. For an outcome that is the letter of the word that it counts as."""
        word = next((own.counts_as for own in self.view.settings.outcomes if own.id == key), None)
        if word is None and key not in usual.TEMPLATES:
            raise AnnotatorError("That outcome has been removed; choose another letter.")
        return usual.TEMPLATES[key] if word is None else self.template(word)

    def template(self, key: str, text: str | None = None) -> Template:
        """The stored one, or the one that `text` spells."""
        text, fallback = self.stored.get(key) if text is None else text, self.fallback(key)
        return fallback if text is None else Template.parse(text, fallback.subject)

    def checked_template(self, key: str, text: str | None = None) -> Template:
        template = self.template(key, text)
        template.require_known(self.placeholders(key), self._title(key) if text is None else "The template")
        return template

    def placeholders(self, key: str) -> dict[str, str]:
        """What each stands for."""
        if key in _TITLES_FOR_REVIEWERS:
            return usual.FOR_REVIEWERS
        return usual.FOR_AUTHORS | {f"@{field.key}": f"The field {field.title}" for field in self.fields}

    def _title(self, key: str) -> str:
        name = next((own.name for own in self.view.settings.outcomes if own.id == key), key)
        return _TITLES_FOR_REVIEWERS.get(key) or f"The letter for {quoted(name)}"


def with_authors(connection: Connection, view: Viewpoint) -> Viewpoint:
    """A letter needs its addresses, so the chair reads with the authors even where the round hides them."""
    if not (view.hides_authors and view.is_chair):
        return view
    shown = {id_: replace(round_, hides_authors=False) for id_, round_ in view.rounds.items()}
    return fields.with_fields(connection, replace(view, rounds=shown))


def read_settings(connection: Connection, view: Viewpoint) -> MailSettings:
    """A round that lacks a setting takes that of the last round before it, except for the templates."""
    if local.get(connection, "for"):
        raise AnnotatorError("This file holds one reviewer’s part; the chair writes from the whole project.")
    view, order = with_authors(connection, view), list(view.rounds)
    stored = {key: names.properties(connection, ROUND, key) for key in MAIL_SETTINGS}
    so_far = order[: order.index(view.round.id) + 1]
    own = {key: values[id_] for key, values in stored.items() for id_ in so_far if id_ in values}
    chairs = sorted(chair.name for id_ in view.chairs if (chair := names.by_id(connection, id_)))
    # Never your own address as such, since you may be one of the paper's reviewers.
    emails = names.properties(connection, REVIEWER, "email")
    sender = own.get("sender") or " ".join(emails.get(id_, "") for id_ in sorted(view.chairs))
    field = view.fields.by_id(own.get("address_field", ""))
    return MailSettings(
        view=view,
        event=rounds.event(connection, view),
        chairs=chairs or [view.you.name],
        sender=next(iter(addresses_in(sender)), ""),
        address_field=field if field and field.origin is not Origin.FORM else None,
        addresses={} if view.hides_authors else own.get("addresses", {}),
        stored=stored["templates"].get(view.round.id, {}),
    )


class Stationery(Subject):
    def settings(self) -> MailSettings:
        with self._context.reading() as (connection, view):
            return read_settings(connection, view)

    def change(
        self, *, event: str | None = None, sender: str | None = None, address_field: str | None = None
    ) -> Changed:
        """Changes what is given. Empty text goes back to the project's name, the chair's address, or a guess."""
        with self._context.gesture() as gesture:
            if sender and sender.strip() and len(addresses_in(sender)) != 1:
                raise AnnotatorError(f"{quoted(sender)} is not one mail address; give one such as chair@example.org.")
            if address_field:
                field = with_authors(gesture.connection, gesture.view).fields.existing(address_field)
                if field.origin is Origin.FORM:
                    raise AnnotatorError(
                        f"{quoted(field.title)} is a question; choose a column or a field of your own."
                    )
                address_field = field.id
            given = {"event": event, "sender": sender and "".join(addresses_in(sender)), "address_field": address_field}
            for key, text in given.items():
                if text is not None:
                    gesture.set_property(ROUND, gesture.view.round, key, " ".join(text.split()) or None)
            return gesture.commit("Changed how mail is drafted")

    def keep_template(self, key: str, text: str | None, *, checked: bool = True) -> Changed:
        """None goes back to the usual one. Unless it is `checked`, a mistake is kept, and stops only the drafting."""
        with self._context.gesture() as gesture:
            settings = read_settings(gesture.connection, gesture.view)
            stored = {own: template for own, template in settings.stored.items() if own != key}
            if text is not None:
                template = settings.checked_template(key, text) if checked else settings.template(key, text)
                if template != settings.fallback(key):
                    stored[key] = str(template)
            gesture.set_property(ROUND, gesture.view.round, "templates", stored or None)
            return gesture.commit("Changed a template")

    def set_addresses(self, paper: PaperRef, text: str) -> Changed:
        """Gives a paper the addresses in a text, as a file of authors would. Empty text takes them away."""
        if text.strip() and not addresses_in(text):
            raise AnnotatorError(f"{quoted(text)} has no mail address; give one such as ann@example.org.")
        with self._context.gesture() as gesture:
            known = {**read_settings(gesture.connection, gesture.view).addresses}
            (records,) = library.record_ids_by_paper(gesture.connection, gesture.numbers(paper)).values()
            known = {id_: own for id_, own in known.items() if id_ not in records}
            known |= {records[0]: addresses_in(text)} if text.strip() else {}
            gesture.set_property(ROUND, gesture.view.round, "addresses", known)
            return gesture.commit("Changed the addresses of a paper")

    def import_addresses(self, path: str | Path) -> Changed:
        """Takes the authors' addresses from a file. They replace those that an earlier file gave the same papers."""
        from annotator.formats import author_addresses

        remarks: list[str] = []
        listed = defaultdict[str, list[str]](list)
        for paper, text in read_file(path, author_addresses.lines, remarks):
            listed[paper] += addresses_in(text)
        with self._context.gesture() as gesture:
            lookup, found, unknown = Lookup(gesture.connection), {}, []
            for paper, addresses in listed.items():
                try:
                    number = lookup.paper(paper)
                except AnnotatorError:
                    unknown.append(paper)
                else:
                    found[number] = distinct(addresses)
            titles = library.titles(gesture.connection, [number for number in found if found[number]])
            if not titles:
                raise AnnotatorError(f"{Path(path).name} has no address for any paper here; check its papers’ ids.")
            if unknown:
                remarks.append(f"Left out ids that fit no paper here, or several: {first_few(unknown, _MOST_NAMED)}.")
            known = {**read_settings(gesture.connection, gesture.view).addresses}
            known |= {title.id: found[number] for number, title in titles.items()}
            gesture.set_property(ROUND, gesture.view.round, "addresses", known)
            return replace(
                gesture.commit(f"Imported addresses for {count(len(titles), 'paper')}"), remarks=tuple(remarks)
            )

    @staticmethod
    def text_of_file(path: str | Path) -> str:
        """A template as a text file has it, in any usual encoding."""
        from annotator.formats.decoding import Text

        def read(data: bytes, _remark: object) -> list[str]:
            return list(Text(data, holding="a template").lines())

        return "".join(read_file(path, read, []))
