"""The sheets for a highlight, a note's versions, the template and the words to mark."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from annotator.core.anchors import cited
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.core.notes.markdown import glimpse
from annotator.core.papers import Paper
from annotator.core.wording import local_time, quoted
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.services import Services
from annotator.ui.services.session import Session
from annotator.ui.widgets.completing import CompletingField
from annotator.ui.widgets.controls import Field, Item, TextBox, button, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.tables import Table


def ask_highlight(
    session: Session, dialogs: Dialogs, paper: Paper, parts: Sequence[Highlight], quote: Callable[[str], object]
) -> None:
    """A passage that runs over pages has a part on each. What is said of it goes with the first."""
    highlights, highlight, passages = session.project.highlights, parts[0], [part.passage for part in parts]
    colour, comment = Dropdown("Colour"), Field("Comment on the highlight", "Comment")
    colour.offer({name: name.capitalize() for name in COLOURS}, highlight.colour)
    comment.setText(highlight.comment)
    tags = CompletingField(
        "Evidence for the tags", "Tags, divided by commas", lambda: (t.name for t in session.overview.tags)
    )
    tags.setText(shown_tags := ", ".join(highlight.tags))
    decides = QCheckBox("The decision on this paper")
    decides.setAccessibleName("Evidence for the decision")
    decides.setChecked(highlight.decides)

    def save() -> None:
        typed = tuple(name.strip() for name in tags.text().split(",") if name.strip())
        names = highlight.tags if tags.text() == shown_tags else typed
        changed = replace(
            highlight, colour=colour.value, comment=comment.text(), tags=names, decides=decides.isChecked()
        )
        rest = [replace(part, colour=colour.value) for part in parts[1:]]
        session.edit(partial(highlights.add_each, paper.number, [changed, *rest]))

    def save_and_quote() -> None:
        save()
        quote(cited(passages))

    remove = partial(session.edit, partial(highlights.remove, paper.number, passages))
    others = [
        button("Remove", dialogs.closing(remove)),
        button("Quote", dialogs.closing(save_and_quote), name="Quote it in the note"),
    ]
    content: list[Item] = [
        label(f"{quoted(highlight.passage.quote, 240)} {highlight.passage.where}".strip(), "muted", wrap=True),
        row(colour, comment),
    ]
    dialogs.form(
        "Highlight",
        [*content, label("It is the evidence for", "section"), tags, decides],
        "Save",
        save,
        comment,
        others,
    )
    tags.entered.connect(dialogs.closing(save))
    tags.escaped.connect(dialogs.dismiss)


def ask_earlier_version(services: Services, paper: Paper, *, private: bool) -> None:
    session, dialogs = services.session, services.dialogs
    if not (versions := session.project.notebook.versions(paper.number, private=private)):
        services.notices.show_status("You have not written a note on this paper yet.")
        return
    table, text = Table("Versions", {"Saved": 150, "Note": 0}), TextBox("That version", "", 12)
    table.setFixedHeight(180)
    text.setReadOnly(True)
    table.selectionModel().currentChanged.connect(lambda: text.setText(versions[table.row].text))
    table.show_rows(
        len(versions),
        lambda at: [local_time(versions[at].time), glimpse(versions[at].text)],
    )

    def restore() -> None:
        session.edit(partial(session.project.notes.set, paper.number, versions[table.row].text, private=private))

    hint = label("Restoring a version keeps the present one in this list.", "muted")
    dialogs.form("Versions of your note", [table, text, hint], "Restore", restore, table)


def ask_template(session: Session, dialogs: Dialogs) -> None:
    text = TextBox("Template", "## Claim\n\n## Method\n\n## Doubts", 10)
    text.setText(session.overview.aids.template)
    hint = label(
        "Every new note in this project starts with this Markdown. Leave it empty for none.", "muted", wrap=True
    )

    def save() -> None:
        session.edit(partial(session.project.preferences.set_template, text.text()))

    dialogs.form("Note template", [hint, text], "Save", save, text)


def ask_words(session: Session, dialogs: Dialogs) -> None:
    green, red = TextBox("Green words", "benchmark, open source", 3), TextBox("Red words", "survey, position paper", 3)
    green.setText(", ".join(session.overview.aids.green))
    red.setText(", ".join(session.overview.aids.red))

    def save() -> None:
        words = [box.text().replace("\n", ",").split(",") for box in (green, red)]
        session.edit(partial(session.project.preferences.set_words, *words))

    hint = "Words or phrases, divided by commas. Their other forms match too, and so does a start such as neuro*."
    content: list[Item] = [label(hint, "muted", wrap=True), label("Green, with a straight line", "section"), green]
    dialogs.form("Words to mark", [*content, label("Red, with a wavy line", "section"), red], "Save", save, green)
