"""Asks how the programme of accepted papers is to be written, and where."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.project import letter_jobs
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, Item, label
from annotator.ui.widgets.dropdown import Dropdown

_KINDS = {".html": "Web page", ".docx": "Word document"}


def ask_programme(services: Services) -> None:
    session, stationery = services.session, services.project.stationery
    overview, event = session.overview, stationery.settings().event
    if not (accepted := overview.totals.decided[Decision.INCLUDE]):
        services.notices.tell("No paper is accepted yet. The programme lists those that are, grouped by outcome.")
        return
    title, kind = Field("Event"), Dropdown("Format")
    title.setText(event)
    title.setReadOnly(bool(overview.why_round_is_fixed))
    kind.offer(_KINDS, ".html")
    abstracts, authors = QCheckBox("With the abstracts"), QCheckBox("With the authors, whom the round hides")
    abstracts.setChecked(True)
    for box in (abstracts, authors):
        box.setAccessibleName(box.text())
    may_show_authors = overview.round.hides_authors and overview.you.is_chair

    def choose_file() -> None:
        if title.text() != event:
            session.edit(partial(stationery.change, event=title.text()))
        task = partial(write, abstracts.isChecked(), may_show_authors and authors.isChecked())
        name = f"{services.project.path.stem} programme{kind.value}"
        services.dialogs.files.ask_new_file("Save the programme", name, _KINDS[kind.value], kind.value, task)

    def write(with_abstracts: bool, with_authors: bool, path: Path) -> None:
        def tell(papers: int) -> None:
            services.notices.tell_written(f"Wrote {count(papers, 'paper')} to {path.name}.", path)

        services.jobs.run(partial(letter_jobs.programme, path, with_abstracts, with_authors), tell)

    hint = label(
        f"It has the {count(accepted, 'accepted paper')} by outcome, and nothing of their reviews.", "muted", wrap=True
    )
    content: list[Item] = [hint, label("Event"), title, label("Format"), kind, abstracts]
    content[1:1] = [label(text, "warning", wrap=True) for text in services.project.accepted.warnings()]
    services.dialogs.form("Programme", [*content, *[authors] * may_show_authors], "Save…", choose_file, title)
