"""The actions that need no open project."""

from functools import partial
from typing import TYPE_CHECKING

from annotator.ui.actions import Action
from annotator.ui.theme import MODES

if TYPE_CHECKING:
    from annotator.ui.shell.main_window import MainWindow

_THEME_TITLES = {"system": "Theme: follow the system", "light": "Theme: light", "dark": "Theme: dark"}


def window_actions(w: "MainWindow") -> list[Action]:
    def in_mode(mode: str) -> bool:
        return w.theme.mode == mode

    return [
        Action("new", "New project…", "File/1", w.ask_new_project, ("Ctrl+N",)),
        Action("open", "Open a project…", "File/1", w.ask_project, ("Ctrl+O",)),
        Action("join", "Join a shared folder…", "File/1", w.ask_to_join),
        Action("sample", "Try the sample", "File/1", w.open_sample),
        Action("close", "Close this project", "File/1", w.show_welcome, ("Ctrl+W",), lambda: w.workspace is not None),
        Action("import", "Import files…", "File/2", w.ask_files, ("Ctrl+I",)),
        Action("import-folder", "Import a folder…", "File/2", w.ask_folder),
        Action("paste", "Paste abstracts", "File/2", w.paste, ("Ctrl+V",)),
        Action("quit", "Quit", "File/4", w.close, ("Ctrl+Q",)),
        *(
            Action(f"theme-{m}", _THEME_TITLES[m], "View/4", partial(w.theme.set_mode, m), checked=partial(in_mode, m))
            for m in MODES
        ),
        Action("manual", "Manual", "Help/1", w.show_manual, ("F1",)),
        Action("rebind", "Change a key…", "Help/2", w.change_key),
        Action("usual-keys", "Restore the usual keys", "Help/2", w.commands.restore_keys),
        Action("palette", "Command palette", "Help/1", w.show_palette, ("Ctrl+K",)),
        Action("keys", "Keys", "Help/1", w.show_keys, ("?",)),
    ]
