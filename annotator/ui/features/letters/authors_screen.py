"""The screen with a letter for each outcome."""

from collections import Counter
from functools import partial
from pathlib import Path

from annotator.core.letters.drafts import Draft
from annotator.core.letters.templates import Template
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.project import letter_jobs
from annotator.project.letters.composing import Addressee, Mailing, numbered
from annotator.project.letters.stationery import WORDS
from annotator.project.letters.to_authors import READ_BEFORE_SENDING, UNTITLED
from annotator.ui.features.letters.mail_screen import MailScreen
from annotator.ui.features.letters.places import LETTERS
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, row
from annotator.ui.widgets.dropdown import Dropdown

_HOW_ANOTHER_WRITES = "Another member can write those here, after Work as under Reviewers."
_FILES = "Tables of authors (*.csv *.tsv *.txt *.xlsx *.json)"


class LettersScreen(MailScreen[Mailing]):
    def __init__(self, services: Services) -> None:
        super().__init__(services, LETTERS)
        self._mailing: Mailing | None = None
        self._outcome = Dropdown("Letter for", self._choose_outcome)
        self._address = Dropdown("Addresses", self._choose_field)
        self._import = button("From a file…", self._ask_addresses, name="Take the addresses from a file")
        self._import.setToolTip("A table with each paper’s number and its authors’ emails, or HotCRP’s JSON")
        self._type = button("Type…", self._ask_address, name="Type the address of the previewed paper")
        self._type.setToolTip("Give the paper in the preview its addresses")
        self._open = button("Open the round", lambda: self._session.edit(services.project.rounds.open_blinding))
        self._open.hide()
        addresses = row(self._address, self._import, self._type)
        addresses.setStretch(0, 1)
        programme = button("Programme…", partial(services.actions.run, "programme-of-accepted"))
        self._arrange([programme], {"To": addresses, "Letter for": self._outcome}, [self._open])

    def _read(self) -> Mailing:
        return self._session.project.letters.mailing()

    def _take(self, read: Mailing) -> None:
        self._mailing, settings = read, read.settings
        papers, outcomes = Counter(own.key for own in read.addressees), settings.view.settings.outcomes
        names = {own.id: own.name for own in outcomes}
        for word in Decision:
            is_named = any(own.counts_as is word for own in outcomes)
            if papers[word] or not is_named:
                names[word.value] = WORDS.decided[word] + (", without an outcome" if is_named else "")
        titles = {key: f"{name}  ·  {count(papers[key], 'paper')}" for key, name in names.items()}
        first = next((key for key in titles if papers[key]), next(iter(titles)))
        chosen = self._outcome.value if self._outcome.count() else None
        self._outcome.offer(titles, chosen if chosen in titles else first)
        self._offer_fields(read)
        self._describe(read)
        self._show_outcome()

    def _draft(self, recipient: int, template: Template, sender: str) -> Draft:
        assert self._mailing is not None
        return self._mailing.addressees[recipient].letter(template, sender).draft

    def _start_writing(self, folder: Path) -> None:
        self._services.jobs.run(partial(letter_jobs.letters, folder), self._tell_written)

    def _forget(self) -> None:
        self._mailing = None
        super()._forget()

    def _choose_outcome(self, _: str) -> None:
        self.save_typing()
        self._fetch()

    def _show_outcome(self) -> None:
        assert self._mailing is not None
        key = self._outcome.value
        papers: dict[int | None, str] = {
            at: own.title for at, own in enumerate(self._mailing.addressees) if own.key == key
        }
        self._show_template(self._mailing.settings, key, papers or {None: "No paper has this outcome yet"})

    def _offer_fields(self, mailing: Mailing) -> None:
        settings, guessed = mailing.settings, None if mailing.settings.address_field else mailing.address_field
        usual = f"{guessed.title} (guessed)" if guessed else "Choose the field with the addresses"
        titles = {"": "The addresses from a file" if settings.addresses else usual}
        titles |= {own.id: own.title for own in settings.fields}
        self._address.offer(titles, settings.address_field.id if settings.address_field else "")
        for control in (self._address, self._import, self._type):
            control.setEnabled(not self._session.overview.why_round_is_fixed)

    def _describe(self, mailing: Mailing) -> None:
        overview, settings, addressees = self._session.overview, mailing.settings, mailing.addressees
        templates = {key: settings.template(key) for key in {own.key for own in addressees}}
        is_blind = any(own.lacks_reviews(templates[own.key]) for own in addressees)
        warnings = ["The round is blind, so the reviews cannot go into the letters yet."] if is_blind else []
        lists: dict[str, list[Addressee]] = {
            "Without an address": [own for own in addressees if not own.to],
            "Left to another member, for your conflict of interest": [
                own for own in addressees if own.is_withheld(templates[own.key])
            ],
            UNTITLED: [own for own in addressees if own.quotes_a_heading(templates[own.key])],
            READ_BEFORE_SENDING: [own for own in addressees if own.may_name],
        }
        warnings += [
            f"{text}: {numbered([own.values['number'] for own in listed])}." for text, listed in lists.items() if listed
        ]
        warnings += self._session.project.accepted.warnings()
        withheld = sum(own.is_withheld(templates[own.key]) for own in addressees)
        warnings += [_HOW_ANOTHER_WRITES] * bool(withheld)
        state = "Letters appear here once papers are decided."
        if addressees:
            state = (
                f"{count(len(addressees) - withheld, 'draft')}, one for each decided paper, and a table for mail merge."
            )
            if (left := overview.totals.papers - len(addressees)) > 0:
                state += f" {left:,} still undecided."
            state += " Nothing is sent."
        self._open.setVisible(is_blind and overview.you.is_chair)
        self._show_state(state, warnings, can_write=bool(addressees) and not is_blind)

    def _choose_field(self, field_id: str) -> None:
        self._session.edit(partial(self._session.project.stationery.change, address_field=field_id))

    def _ask_address(self) -> None:
        def keep(text: str) -> None:
            self._session.edit(partial(self._session.project.stationery.set_addresses, paper.values["id"], text))

        if self._mailing is not None and self._recipients.value is not None:
            paper = self._mailing.addressees[self._recipients.value]
            hint = "One or several mail addresses. A field that you have chosen goes first, where it has any."
            title = f"Addresses for no. {paper.values['number']}"
            self._services.dialogs.ask(title, "; ".join(paper.to), "Save", keep, hint, may_be_empty=True)

    def _ask_addresses(self) -> None:
        def take(path: Path) -> None:
            self._session.edit(partial(self._session.project.stationery.import_addresses, path))

        self._services.dialogs.files.ask_file("Take the authors’ addresses from", _FILES, take)
