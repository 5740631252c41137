"""Says that a paper has two versions of a value, and shows those of a note side by side to keep one or all."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from annotator.core.fields import values
from annotator.core.papers import Absence, Answer, FieldValue, Paper
from annotator.core.wording import in_a_row, quoted
from annotator.project.annotating.notes import NoteEdit
from annotator.ui.services.scopes import Scope
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.workspace.reader.parts import Additions, PaperNotice, ReaderPart

CONFLICTS = Scope(
    "Conflicts",
    "is:conflict",
    "warning",
    "Papers with two versions of a value, or a rating or answer that no longer fits, appear here.",
)

_HOW_TO_SETTLE = {
    "rating": "Its reviewer settles it by rating again.",
    "decision": "Decide again to settle it.",
    "note": "Its writer chooses what to keep.",
    "correction": "Correct it again to settle it.",
    "answer": "Its reviewer settles it by answering again.",
    "own_value": "Give it again to settle it.",
    "final_value": "Settle it again under Answers.",
}


class ConflictNotices(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        if not paper.conflicts:
            return Additions()
        edits = (self._services.project.notes.edit(paper.number, private=private) for private in (False, True))
        edit = next((edit for edit in edits if edit.in_conflict), None)
        steps = [("Compare them", partial(self._ask_version, edit))] if edit else []
        text = " ".join(_describe(paper, kind) for kind in paper.conflicts)
        if versions := "decision" in paper.conflicts and self._services.project.decisions.in_conflict().get(
            paper.number
        ):
            text = text.replace("versions of a decision.", f"versions of a decision: {in_a_row(versions)}.")
        return Additions(notice=PaperNotice(text, steps, trouble=True))

    def _ask_version(self, edit: NoteEdit) -> None:
        services, dialogs = self._services, self._services.dialogs

        def keep(text: str) -> None:
            dialogs.dismiss()
            services.session.edit(partial(services.project.notes.save, edit, text))

        sides = row(spacing=16)
        for number, version in enumerate(edit.versions, 1):
            text = QPlainTextEdit(version, readOnly=True, tabChangesFocus=True)
            text.setAccessibleName(f"Version {number}")
            keep_this = button("Keep only this", partial(keep, version), name=f"Keep version {number}")
            sides.addLayout(column(text, keep_this))
        all_title = "Keep both" if len(edit.versions) == 2 else "Keep all"
        keep_all = button(all_title, partial(keep, "\n\n".join(edit.versions)), "primary")
        hint = label("They were written in different copies, or on papers that were then merged.", "muted", wrap=True)
        title = label(f"Your note has {len(edit.versions)} versions", "subtitle")
        content = column(title, hint, sides, row(None, button("Cancel", dialogs.dismiss), keep_all))
        dialogs.open("Versions of the note", content, keep_all, default=keep_all, wide=True)


def _describe(paper: Paper, kind: str) -> str:
    of_fields: dict[str, Sequence[Answer | FieldValue]] = {
        "answer": paper.answers,
        "own_value": paper.own_values,
        "final_value": paper.final_values,
    }
    if stray_values := [own for own in of_fields.get(kind, ()) if own.absence in (Absence.CONFLICT, Absence.CHANGED)]:
        return _describe_values(stray_values, kind)
    if kind == "rating" and (yours := [own for own in paper.ratings if own.conflict and own.yours and own.current]):
        given = in_a_row([str(own.value) for own in yours])
        comments = " Your comments are kept." * any(own.comment for own in yours)
        return f"Your rating has two versions, from different copies: {given}. Rate again to settle it.{comments}"
    if kind == "rating" and not any(rating.conflict for rating in paper.ratings):
        stray = next(rating for rating in paper.ratings if rating.absence is Absence.OFF_SCALE)
        found = (
            f"{stray.reviewer} rated it {stray.value} on another scale than {stray.round} has, so that does not count."
        )
    else:
        found = f"It has two versions of a {kind}."
    return f"{found} {_HOW_TO_SETTLE[kind]}"


def _describe_values(strays: Sequence[Answer | FieldValue], kind: str) -> str:
    first, others = strays[0], list(dict.fromkeys(own.field.title for own in strays))[1:]
    is_yours = isinstance(first, Answer) and first.yours
    whose = (
        f"{'Your' if is_yours else f'{first.reviewer}’s'} answer to" if isinstance(first, Answer) else "The value of"
    )
    fault = "has two versions"
    if first.absence is Absence.CHANGED:
        fault = f"was {quoted(values.spell(first.value), 30)} before that was changed, and does not count"
    remedy = "Answer again to settle it." if is_yours else _HOW_TO_SETTLE[kind]
    return f"{whose} {quoted(first.field.title)} {fault}. {remedy}" + f" Check {', '.join(others)} too." * bool(others)
