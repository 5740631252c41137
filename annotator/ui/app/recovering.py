"""The ways into a project that cannot simply be opened: rescuing a damaged one, and joining a shared folder."""

from functools import partial
from pathlib import Path

from annotator.project import settings
from annotator.project.project import SUFFIX
from annotator.project.rescue import RescueReport, rescue
from annotator.project.teamwork.backups import backups_of
from annotator.project.teamwork.syncing import join
from annotator.ui.app.projects import Projects
from annotator.ui.features.reviewing.team.identity import ask_who
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row


def offer_rescue(dialogs: Dialogs, projects: Projects, damaged: Path) -> None:
    sources = "whatever can still be read"
    if backups := backups_of(damaged):
        newest = f"{backups[0].time.astimezone():%d %b %Y, %H:%M}"
        sources = f"the newest good backup (the last is of {newest}) together with {sources}"
    text = f"It is left exactly as it is. Annotator can make a new project from {sources}."

    def open_rescued(report: RescueReport) -> None:
        projects.open(report.path, lambda services: services.notices.tell(str(report)))

    def start(path: Path) -> None:
        projects.notices.strip.say("Rescuing…")
        projects.worker.run(partial(rescue, damaged, path), open_rescued, lambda _: projects.notices.dismiss())

    def close_and_start(path: Path) -> None:
        if projects.services and projects.services.project.path == damaged.resolve():
            projects.close(partial(start, path))
        else:
            start(path)

    def ask_where() -> None:
        name = f"{damaged.stem} rescued{SUFFIX}"
        dialogs.files.ask_new_file("The rescued project", name, "Annotator project", SUFFIX, close_and_start)

    go = button("Rescue…", dialogs.closing(ask_where), "primary")
    title = label(f"{damaged.name} is damaged", "subtitle", wrap=True)
    content = column(title, label(text, wrap=True), row(None, button("Not now", dialogs.dismiss), go))
    dialogs.open("Rescue", content, go, default=go)


def ask_to_join(dialogs: Dialogs, projects: Projects) -> None:
    """The new copy goes to the data folder, which no other program keeps in step."""

    def start(folder: Path) -> None:
        path = settings.unused_project(folder.name.removesuffix(" exchange"))
        projects.worker.run(partial(join, path, folder), lambda _: projects.open(path, welcome))

    def welcome(services: Services) -> None:
        """Two people may well have one login name, so the newcomer is always asked who they are."""
        path = services.project.path
        ask_who(services, partial(services.notices.tell_written, f"You have joined. Your own copy is {path}.", path))

    dialogs.files.ask_folder("The shared folder to join", start)
