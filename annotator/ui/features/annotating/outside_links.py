"""Opens a paper on the web."""

from PySide6.QtCore import QUrl

from annotator.core.addresses import own_address, search_address
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.outside import open_outside


def create_web_action(services: Services) -> Action:
    def open_on_the_web() -> None:
        paper = services.selection.require_current()
        open_outside(QUrl(own_address(paper) or search_address(paper)))

    return Action("web", "Open on the web", "Paper/5", open_on_the_web, ("B",), services.navigation.is_on_one_paper)
