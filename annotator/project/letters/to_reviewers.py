"""The drafts that invite reviewers, with their files attached, and that remind those who are behind."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from annotator.core import cells
from annotator.core.errors import AnnotatorError
from annotator.core.letters import usual
from annotator.core.letters.addresses import addresses_in
from annotator.core.letters.drafts import Draft
from annotator.core.letters.templates import Template
from annotator.core.progress import Progress, silent
from annotator.core.wording import count, first_few
from annotator.formats.vault.names import file_stem
from annotator.project.context import Context, Subject
from annotator.project.letters.folder import File, update_folder
from annotator.project.letters.stationery import MailSettings, read_settings
from annotator.project.teamwork.exchange import Exchange
from annotator.store.connections import Connection
from annotator.store.exchange import positions
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import assignments, names, papers, totals, workloads
from annotator.store.viewpoint import Named, Viewpoint

_MOST_LISTED = 20
_MOST_NAMED = 12
_LARGEST_MAIL = 20 * 2**20


@dataclass(frozen=True, slots=True)
class Recipient:
    """A reviewer, with the values of the placeholders in a message to them."""

    title: str
    to: Sequence[str]
    values: Mapping[str, str]
    last_suffix: str = ".html"
    # Whether they have an invitation to the server that cannot be attached again.
    is_invited: bool = False

    def draft(self, template: Template, sender: str, suffix: str) -> Draft:
        """`suffix` says which sort of file they work in. If it is empty, that is the sort that they got last."""
        suffix = suffix or self.last_suffix
        is_invited = self.is_invited and suffix == usual.SERVER
        instructions = usual.INSTRUCTIONS_WHEN_INVITED if is_invited else usual.INSTRUCTIONS[suffix]
        return Draft(self.to, *template.fill({**self.values, "instructions": instructions}), sender)


@dataclass(frozen=True, slots=True)
class Circular:
    """One message to several reviewers. `key` is that of its template."""

    settings: MailSettings
    key: str
    recipients: Sequence[Recipient]


@dataclass(frozen=True, slots=True)
class WrittenDrafts:
    """Both lists have reviewers' names."""

    folder: Path
    reviewers: Sequence[str]
    without_address: Sequence[str]
    warnings: Sequence[str]

    @property
    def message(self) -> str:
        if not self.reviewers:
            return "Nobody is behind, so there is no draft."
        return f"Wrote {count(len(self.reviewers), 'draft')} to {self.folder.name or self.folder}. Nothing was sent."


class ReviewerMail(Subject):
    def __init__(self, context: Context, exchange: Exchange) -> None:
        super().__init__(context)
        self._exchange = exchange

    def invitation(self) -> Circular:
        """To everyone but you who has papers. It asks for bids, reviews or discussion, as the round stands."""
        return self._circular(reminds=False)

    def reminder(self) -> Circular:
        """To everyone but you who has reviews left to do, or while bids are collected, who has made none."""
        return self._circular(reminds=True)

    def write_invitations(
        self,
        folder: str | Path,
        suffix: str = ".html",
        template: str | None = None,
        progress: Progress = silent,
        *,
        pdfs: bool = False,
    ) -> WrittenDrafts:
        """Each has the reviewer's file attached, of the sort that `suffix` names. With `pdfs`, theirs are inside it.

        An empty `suffix` gives each the sort that they got last, or else a page. Where the project has a server,
        it gives an invitation to that to all who have access or have had no file.
        """
        if suffix and suffix not in usual.INSTRUCTIONS:
            raise AnnotatorError(f"No reviewer’s file ends in {suffix}; choose from {', '.join(usual.INSTRUCTIONS)}.")
        if not (circular := self.invitation()).recipients:
            raise AnnotatorError("No reviewer has papers in this round; add reviewers, or assign them some.")
        return self._write(Path(folder), circular, template, suffix, progress, pdfs=pdfs)

    def write_reminders(
        self, folder: str | Path, template: str | None = None, progress: Progress = silent
    ) -> WrittenDrafts:
        """The folder's earlier reminders to those who have since finished are taken away."""
        return self._write(Path(folder), self.reminder(), template, ".html", progress)

    def _write(
        self, folder: Path, circular: Circular, text: str | None, suffix: str, progress: Progress, *, pdfs: bool = False
    ) -> WrittenDrafts:
        from annotator.formats.writers.mail import eml

        settings, recipients, reminds = circular.settings, circular.recipients, circular.key == usual.REMINDER
        template, files, stems = settings.checked_template(circular.key, text), [], set[str]()
        noun, warnings = "Reminder" if reminds else "Invitation", list[str]()
        served = [] if reminds else [own.title for own in recipients if (suffix or own.last_suffix) == usual.SERVER]
        invitations = self._invitations_to_server(folder, served, progress, warnings)
        recipients = [
            replace(own, is_invited=invitations.get(own.title) is None)
            for own in recipients
            if own.title in invitations or own.title not in served
        ]
        for done, recipient in enumerate(recipients):
            progress(f"Writing to {recipient.title}", done / len(recipients))
            if reminds or recipient.title in invitations:
                attached = (path.name, path.read_bytes()) if (path := invitations.get(recipient.title)) else None
            else:
                attached = self._file_for(recipient.title, suffix or recipient.last_suffix, pdfs, warnings)
            name = file_stem(f"{noun} - {recipient.title}", str(done + 1), stems) + ".eml"
            files.append(File(name, eml(recipient.draft(template, settings.sender, suffix), attached)))
        update = update_folder(folder, f"{noun.lower()}s-{self._context.id}", files)
        without = [own.title for own in recipients if not own.to]
        warnings += [f"Without an address: {first_few(without, _MOST_NAMED)}."] if without else []
        if large := [own.title for own, file in zip(recipients, files, strict=True) if len(file.data) > _LARGEST_MAIL]:
            warnings.append(f"Over 20 MB, which many mail servers refuse: {first_few(large, _MOST_NAMED)}.")
        return WrittenDrafts(
            folder, [own.title for own in recipients], without, [*dict.fromkeys(warnings), *update.warnings]
        )

    def _invitations_to_server(
        self, folder: Path, people: Sequence[str], progress: Progress, warnings: list[str]
    ) -> dict[str, Path | None]:
        if not people:
            return {}
        from annotator.project.letters import server_invitations

        return server_invitations.provide(self._context, folder, people, progress, warnings)

    def _file_for(self, reviewer: str, suffix: str, pdfs: bool, warnings: list[str]) -> tuple[str, bytes]:
        """Its name and its bytes. It adds to `warnings` what became of the PDFs."""
        name = file_stem(self._exchange.stem_for(reviewer, suffix), "papers", set()) + suffix
        with tempfile.TemporaryDirectory() as scratch:
            warnings += self._exchange.write(path := Path(scratch, name), reviewer, pdfs=pdfs).packed.warnings
            return name, path.read_bytes()

    def _circular(self, *, reminds: bool) -> Circular:
        last = self._exchange.last_media()
        with self._context.reading() as (connection, view):
            settings, asked_for = read_settings(connection, view), _asked_for(connection, view)
            has_server = bool(positions.server(connection))
            invited = positions.ids_with_access(connection)
            task = usual.REVIEWS if reminds and asked_for == usual.DISCUSSION else asked_for
            assignable, emails = (names.properties(connection, REVIEWER, key) for key in ("assignable", "email"))
            assigned, recipients = totals.assigned(connection, view), []
            have_bid = {who for _, who in assignments.bids(connection)} if reminds and asked_for == usual.BIDS else ()
            for person in names.every(connection, REVIEWER):
                takes_part = assignable.get(person.id, person.id in assigned)
                if takes_part and person.id != view.you.id and person.id not in have_bid:
                    numbers = workloads.papers_of(connection, replace(view, you=person), left_only=reminds)
                    if numbers:
                        values = settings.shared_values | _values(connection, view, person, numbers, task)
                        to = addresses_in(emails.get(person.id, ""))
                        is_invited = not invited.isdisjoint(person.ids)
                        suffix = last.get(person.name, usual.SERVER if has_server else ".html")
                        recipients.append(
                            Recipient(person.name, to, values, usual.SERVER if is_invited else suffix, is_invited)
                        )
        return Circular(settings, usual.REMINDER if reminds else asked_for, recipients)


def _asked_for(connection: Connection, view: Viewpoint) -> str:
    if view.settings.in_discussion:
        return usual.DISCUSSION
    return usual.BIDS if workloads.collects_bids(connection, view) else usual.REVIEWS


def _values(
    connection: Connection, view: Viewpoint, person: Named, numbers: Sequence[int], asked_for: str
) -> dict[str, str]:
    """Those who bid have all papers, which are not listed. A discussion begins after the reviews' deadline."""
    first = [] if asked_for == usual.BIDS else numbers[:_MOST_LISTED]
    loaded = papers.load(connection, view, first)
    listed = [" ".join(f"- {cells.short_id(loaded[own])}: {loaded[own].heading}".split()) for own in first]
    if first and len(numbers) > len(first):
        listed.append(f"- and {len(numbers) - len(first):,} more")
    day, due = view.settings.due, ""
    deadline = f"{day.day} {day:%B %Y}" if day else ""
    if day and day >= date.today():
        due = f"The deadline is {deadline}."
    elif day and asked_for != usual.DISCUSSION:
        due = f"The deadline was {deadline}."
    return {
        "name": person.name,
        "count": count(len(numbers), "paper"),
        "papers": "\n".join(listed),
        "deadline": deadline,
        "due": due,
    }
