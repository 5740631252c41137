"""Starts a round in which data are extracted from the included papers."""

from annotator.core.changes import Changed
from annotator.ui.features.fields import places
from annotator.ui.services.services import Services

_HINT = "A round of the included papers, which stay included, with a form to adapt. In a team it is blind."


def ask_extraction(services: Services) -> None:
    project = services.project
    if not (included := project.rounds.included()):
        services.notices.warn("No paper is included yet, so there is nothing to extract data from.")
        return

    def start(name: str) -> Changed:
        with project.all_or_nothing():
            project.rounds.add(name, papers=included, blind=services.session.overview.is_team)
            return project.forms.save(project.forms.templates()["Data extraction"])

    def edit(name: str) -> None:
        services.session.edit(lambda: start(name), lambda _: services.navigation.show_screen(places.FORM))

    services.dialogs.ask("Start a data extraction", "Extraction", "Start", edit, _HINT)
