"""The ways into a project that cannot simply be opened: rescuing a damaged one, and joining a shared folder."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.project import settings
from annotator.project.project import SUFFIX
from annotator.project.teamwork.backups import backups_of
from annotator.project.teamwork.rescue import RescueReport, rescue
from annotator.project.teamwork.syncing import join
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, label, row

if TYPE_CHECKING:
    from annotator.ui.shell.main_window import MainWindow


def offer_rescue(w: "MainWindow", damaged: Path) -> None:
    newest = next(iter(backups_of(damaged)), None)
    source = (
        f"the newest good backup (the last is of {newest.time.astimezone():%d %b %Y, %H:%M}) together with "
        if newest
        else ""
    )
    text = f"It is left exactly as it is. Annotator can make a new project from {source}whatever can still be read."

    def done(report: RescueReport) -> None:
        if w.open_project(report.path) and w.notice:
            w.notice.tell(str(report))

    def start(path: Path) -> None:
        if w.workspace and w.workspace.session.project.path == damaged.resolve():
            w.show_welcome()
        if w.notice and not (w.workspace and w.workspace.session.project.path == damaged.resolve()):
            w.notice.say("Rescuing…")
            w.previewer.run(partial(rescue, damaged, path), done)

    name = f"{damaged.stem} rescued{SUFFIX}"
    ask = partial(file_dialogs.ask_new_file, w, "The rescued project", name, "Annotator project", SUFFIX, start)
    go = button("Rescue…", w.sheets.closing(ask), "primary")
    title = label(f"{damaged.name} is damaged", "subtitle", wrap=True)
    content = column(title, label(text, wrap=True), row(None, button("Not now", w.sheets.dismiss), go))
    w.sheets.open("Rescue", content, go, default=go)


def ask_to_join(w: "MainWindow") -> None:
    """The new copy goes to the data folder, which no other program keeps in step."""

    def joined(path: Path) -> None:
        """Two people may well have one login name."""
        if w.open_project(path) and w.workspace:
            w.workspace.switch_reviewer()

    def chosen(folder: Path) -> None:
        path = settings.unused_project(folder.name.removesuffix(" exchange"))
        w.previewer.run(partial(join, path, folder), lambda _: joined(path))

    file_dialogs.ask_folder(w, "The shared folder to join", chosen)
