"""The letters that tell authors of their decisions, as drafts and as a table for mail merge. Nothing is ever sent."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.core import cells
from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.core.wording import count
from annotator.formats.vault.names import file_stem
from annotator.formats.writers import delimited
from annotator.project.context import Context, Subject
from annotator.project.letters.composing import Addressee, Letter, Mailing, numbered, read_mailing
from annotator.project.letters.folder import File, Update, update_folder
from annotator.project.library.papers import Papers

TABLE = "letters.csv"
_COLUMNS = ("id", "number", "title", "authors", "email", "outcome", "decision", "subject", "body", "summary", "reviews")
READ_BEFORE_SENDING = "Read these before sending, since a review named a reviewer or may do so"
UNTITLED = "Without a title, so the letter quotes a heading that was drawn from the abstract"


@dataclass(frozen=True, slots=True)
class WrittenLetters:
    """The lists have papers' ids. The letters of the `withheld` were not written, for your conflict of interest.

    `changed` papers had a letter in the folder that said something else, and those `to_check` may name a reviewer.
    """

    folder: Path
    letters: int
    without_address: Sequence[str]
    withheld: Sequence[str]
    changed: Sequence[str]
    to_check: Sequence[str]
    warnings: Sequence[str]

    @property
    def message(self) -> str:
        return (
            f"Wrote {count(self.letters, 'draft')} and {TABLE} to {self.folder.name or self.folder}. Nothing was sent."
        )


class Letters(Subject):
    def __init__(self, context: Context, papers: Papers) -> None:
        super().__init__(context)
        self._papers = papers

    def mailing(self, papers: Sequence[int] | None = None) -> Mailing:
        """What the letters are made of, for all decided papers or for those among these."""
        with self._context.reading() as (connection, view):
            return read_mailing(connection, view, self._papers.find("-decision:none") if papers is None else papers)

    def write(
        self,
        folder: str | Path,
        template: str | None = None,
        papers: Sequence[int] | None = None,
        progress: Progress = silent,
    ) -> WrittenLetters:
        """Writes a draft for each decided paper, and takes away the folder's earlier ones.

        The text of a `template` serves for every outcome, this once.
        """
        from annotator.formats.writers.mail import eml

        progress("Reading the reviews", 0)
        mailing = self.mailing(papers)
        settings, addressees = mailing.settings, mailing.addressees
        templates = {key: settings.checked_template(key, template) for key in sorted({own.key for own in addressees})}
        withheld = [own for own in addressees if own.is_withheld(templates[own.key])]
        letters = [own.letter(templates[own.key], settings.sender) for own in addressees if own not in withheld]
        files, stems = [], set[str]()
        for done, letter in enumerate(letters):
            progress("Drafting letters", done / len(letters))
            id_, number, outcome, title = (letter.values[key] for key in ("id", "number", "outcome", "title"))
            name = file_stem(f"{number} - {outcome} - {title}", id_, stems) + ".eml"
            files.append(File(name, eml(letter.draft), id_, f"{outcome}\n{letter.values['decision']}\n{number}"))
        if not (addressees or Path(folder, TABLE).exists()):
            raise AnnotatorError("No paper is decided yet, so there is no letter to write; decide some first.")
        update = update_folder(Path(folder), f"letters-{self._context.id}", [*files, File(TABLE, _table(letters))])
        untitled = [own for own in addressees if own.quotes_a_heading(templates[own.key])]
        return self._report(Path(folder), letters, withheld, untitled, _changes(update, files), update)

    def _report(
        self,
        folder: Path,
        letters: Sequence[Letter],
        withheld: Sequence[Addressee],
        untitled: Sequence[Addressee],
        changes: Mapping[str, str],
        update: Update,
    ) -> WrittenLetters:
        without_address = _numbers([own for own in letters if not own.draft.to])
        to_check = _numbers([own for own in letters if own.may_name])
        in_conflict = [
            paper for paper in self._papers.each(self._papers.find("is:conflict")) if "decision" in paper.conflicts
        ]
        said = {
            "Changed since this folder was last written, so correct any letter that went out": changes,
            "Not written, since you have a conflict of interest; another member can write them": _numbers(withheld),
            "Two copies decided these differently; decide them again": {
                own.id: cells.short_id(own) for own in in_conflict
            },
            "Without an address": without_address,
            UNTITLED: _numbers(untitled),
            READ_BEFORE_SENDING: to_check,
        }
        warnings = [f"{text}: {numbered(list(own.values()))}." for text, own in said.items() if own]
        return WrittenLetters(
            folder=folder,
            letters=len(letters),
            without_address=list(without_address),
            withheld=list(_numbers(withheld)),
            changed=list(changes),
            to_check=list(to_check),
            warnings=[*warnings, *update.warnings],
        )


def _numbers(letters: Sequence[Letter | Addressee]) -> dict[str, str]:
    """The short numbers, by id."""
    return {own.values["id"]: own.values["number"] for own in letters}


def _changes(update: Update, files: Sequence[File]) -> dict[str, str]:
    """For each paper's id, how its letter differs from the folder's last one in what it decides."""
    now, changes = {file.about: file.says.split("\n")[:2] for file in files}, {}
    for old in (old for old in update.before if old.about):
        *before, number = old.says.split("\n")
        if (after := now.get(old.about)) != before:
            changes[old.about] = (
                f"{number} (was {''.join(before[:1])}, {f'now {after[0]}' if after else 'now no letter'})"
            )
    return changes


def _table(letters: Sequence[Letter]) -> bytes:
    def row(letter: Letter) -> list[str]:
        draft = letter.draft
        texts = {**letter.values, "email": "; ".join(draft.to), "subject": draft.subject, "body": draft.body}
        return [texts[column] for column in _COLUMNS]

    delimited.write(stream := io.StringIO(newline=""), [_COLUMNS, *map(row, letters)])
    return stream.getvalue().encode("utf-8-sig")
