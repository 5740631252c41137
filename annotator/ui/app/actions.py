"""The actions that need no open project."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication

from annotator.project.project import SUFFIX, Project
from annotator.project.teamwork.server import invitations
from annotator.ui.app import menus, rebinding, recovering
from annotator.ui.app.intake import Intake
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.projects import Projects
from annotator.ui.services.actions import Action
from annotator.ui.widgets.theme import Theme

_THEME_TITLES = {"system": "Theme: follow the system", "light": "Theme: light", "dark": "Theme: dark"}


def window_actions(window: MainWindow, projects: Projects, intake: Intake) -> list[Action]:
    return [*_file_actions(window, projects, intake), *_theme_actions(window.theme), *_help_actions(window)]


def _file_actions(window: MainWindow, projects: Projects, intake: Intake) -> Iterator[Action]:
    files = window.dialogs.files

    def ask_new_project() -> None:
        create = partial(projects.open, opener=Project.create)
        files.ask_new_file("New project", f"Review{SUFFIX}", "Annotator project", SUFFIX, create)

    def ask_project() -> None:
        files.ask_file(
            "Open a project", f"Projects and invitations (*{SUFFIX} *{invitations.SUFFIX})", intake.open_file
        )

    def ask_files() -> None:
        files.ask_files("Import abstracts", "", intake.take_files)

    def ask_folder() -> None:
        files.ask_folder("Import a folder", lambda path: intake.take_files([path]))

    def paste() -> None:
        intake.take_data(QApplication.clipboard().mimeData())

    yield Action("new", "New project…", "File/1", ask_new_project, ("Ctrl+N",))
    yield Action("open", "Open a project…", "File/1", ask_project, ("Ctrl+O",))
    yield Action(
        "join", "Join a shared folder…", "File/3/Share", partial(recovering.ask_to_join, window.dialogs, projects)
    )
    yield Action("join-invitation", "Join with an invitation…", "File/3/Share", intake.joining.ask)
    yield Action("sample", "Try the sample", "File/1", intake.open_sample)
    yield Action("close", "Close this project", "File/1", projects.close, ("Ctrl+W",), lambda: bool(window.workspace))
    yield Action("import", "Import files…", "File/2", ask_files, ("Ctrl+I",))
    yield Action("import-folder", "Import a folder…", "File/2", ask_folder)
    yield Action("paste", "Paste abstracts", "File/2", paste, ("Ctrl+V",))
    yield Action("quit", "Quit", "File/5", window.close, ("Ctrl+Q",))


def _theme_actions(theme: Theme) -> Iterator[Action]:
    def is_chosen(mode: str) -> bool:
        return theme.mode == mode

    for mode, title in _THEME_TITLES.items():
        yield Action(
            f"theme-{mode}", title, "View/4/Theme", partial(theme.set_mode, mode), checked=partial(is_chosen, mode)
        )


def _help_actions(window: MainWindow) -> Iterator[Action]:
    dialogs, actions = window.dialogs, window.commands

    def show_manual() -> None:
        from annotator.ui.app.manual import Manual

        Manual(dialogs, window.theme)

    def show_palette() -> None:
        menus.show_palette(dialogs, actions, window.workspace.places.palette_lines() if window.workspace else ())

    yield Action("manual", "Manual", "Help/1", show_manual, ("F1",))
    yield Action("palette", "Command palette", "Help/1", show_palette, ("Ctrl+K",))
    yield Action("keys", "Keys", "Help/1", partial(menus.show_keys, dialogs, actions), ("?",))
    yield Action("rebind", "Change a key…", "Help/2", partial(rebinding.ask_action, dialogs, actions))
    yield Action("usual-keys", "Restore the usual keys", "Help/2", actions.restore_keys)
