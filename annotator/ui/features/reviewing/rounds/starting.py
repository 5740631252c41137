"""The sheet that starts a round."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.features.reviewing.places import ROUND
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, button, column, label, row
from annotator.ui.widgets.dropdown import Dropdown

SCALES = {
    "1-5": "1 to 5",
    "three-way": "Include, maybe or exclude",
    **{f"1-{high}": f"1 to {high}" for high in (3, 4, 6, 7, 9, 10)},
    "-2-2": "−2 to 2",
    "-3-3": "−3 to 3",
}
FULL_TEXTS = "Reads full texts"
_PILOT = 5
_HINT = "It starts with this round’s criteria and reasons, and with no ratings or decisions."


def ask_full_text_stage(services: Services) -> None:
    """Goes to the stage if there is one already."""
    if stages := [round_ for round_ in services.session.overview.rounds if round_.full_text]:
        services.session.use_round(stages[-1].name)
    elif services.project.rounds.included():
        ask_new_round(services, full_text=True)
    else:
        services.notices.warn("No paper is included yet, so there are no full texts to read. Decide some first.")


def ask_new_round(services: Services, *, full_text: bool = False) -> None:
    session, dialogs, project = services.session, services.dialogs, services.project
    session.save_typing()
    overview, listed, included = session.overview, services.listing.narrowed_papers(), project.rounds.included()
    size = QSpinBox(minimum=1, maximum=max(overview.totals.papers, 1), value=_PILOT)
    size.setAccessibleName("Size of the pilot")
    form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    name, scale, blind = Field("Name of the new round"), Dropdown("Scale of the new round"), QCheckBox("Blind")
    blind.setAccessibleName("Start blind")
    blind.setChecked(overview.round.blind)
    reads_texts = QCheckBox(FULL_TEXTS)
    reads_texts.setAccessibleName(FULL_TEXTS)
    reads_texts.setChecked(full_text)

    def show_rows(choice: str) -> None:
        form.setRowVisible(size, choice == "pilot")
        form.setRowVisible(reads_texts, choice == "included" and overview.purpose is not Purpose.COMMITTEE)

    papers = Dropdown("Papers of the new round", show_rows)
    choices = {"all": f"All {count(overview.totals.papers, 'paper')}", "pilot": "A random sample, as a pilot"}
    if listed:
        choices["listed"] = f"The current list: {count(len(listed), 'paper')}"
    if included:
        choices["included"] = f"The {len(included):,} included so far, and any included later"
    papers.offer(choices, "included" if included else "all")
    scale.offer(SCALES, str(overview.round.scale))
    is_free = full_text and not project.rounds.exists("Full text")
    name.setText("Full text" if is_free else f"Round {len(overview.rounds) + 1}")
    name.selectAll()
    for title, control in (("Name", name), ("Papers", papers), ("How many", size), ("Scale", scale), ("", blind)):
        form.addRow(label(title), control)
    form.addRow(label(""), reads_texts)

    def start() -> None:
        title, points, choice, pilot, is_blind = name.text(), scale.value, papers.value, size.value(), blind.isChecked()
        is_full_text = choice == "included" and reads_texts.isChecked()

        def add() -> Changed:
            chosen = {"listed": listed, "included": included}.get(choice) or "*"
            if choice == "pilot":
                chosen = project.rounds.sample(project.papers.find(), pilot)
            return project.rounds.add(
                title, points, chosen, blind=is_blind, like=overview.round, full_text=is_full_text
            )

        go.setEnabled(False)
        session.edit(add, show_round, allow_another_try)

    def show_round(_: Changed) -> None:
        dialogs.dismiss()
        services.navigation.show_screen(ROUND)

    def allow_another_try(_: Exception) -> None:
        if isValid(go):
            go.setEnabled(True)

    go = button("Start", start, "primary", name="Start the round")
    hint = label(_HINT, "muted", wrap=True)
    totals = overview.totals
    if included and (open_ := totals.papers - sum(totals.decided.values()) + totals.decided[Decision.MAYBE]):
        hint.setText(f"{_HINT} Still undecided or marked as maybe: {count(open_, 'paper')}.")
    content = column(
        label("Full-text stage" if full_text else "New round", "subtitle"),
        form,
        hint,
        row(None, button("Cancel", dialogs.dismiss), go),
    )
    dialogs.open("New round", content, name, default=go)
    show_rows(papers.value)  # only now, since a row that is shown without a parent would be a window
