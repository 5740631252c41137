"""Offers untitled papers the titles that their PDFs have."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import label


def ask_titles(services: Services) -> None:
    services.session.writer.run(services.project.attachments.titles_on_offer, partial(_show, services))


def _show(services: Services, offers: Mapping[int, str]) -> None:
    if not offers:
        services.notices.show_status("Every paper whose PDF has a title has one too.")
        return
    services.notices.dismiss_good_news()
    titles = QListWidget()
    titles.setWordWrap(True)
    titles.setObjectName("boxed")
    titles.setAccessibleName("Titles")
    titles.setFixedHeight(min(50 * len(offers) + 10, 340))
    titles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    items = {paper: QListWidgetItem(title, titles) for paper, title in offers.items()}
    for item in items.values():
        item.setCheckState(Qt.CheckState.Checked)

    def take() -> None:
        chosen = [paper for paper, item in items.items() if item.checkState() == Qt.CheckState.Checked]
        services.session.edit(partial(services.project.attachments.take_titles, chosen))

    hint = label(
        "These stand on the first pages of the PDFs of untitled papers. Untick any that is wrong.", "muted", wrap=True
    )
    services.dialogs.form("Use the titles of the PDFs", [hint, titles], "Use them", take, titles)
