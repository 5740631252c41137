"""The sheet that sets up search by meaning."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.project import jobs
from annotator.project.learning import meaning
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, label, row

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_ABOUT = (
    "A small language model finds papers by what they mean, whatever words they use. It also sharpens similar papers, "
    "topics and reviewer expertise. It runs on this computer, and no abstract leaves it."
)


def ask_model(w: "Workspace") -> None:
    def ready(_: object) -> None:
        w.assistant.turn_on()
        text = "The model is ready. It reads your papers in the background, and goes on where it left off."
        w.notice.tell(text, [("Search by meaning…", w.learning.ask_meaning)])

    def use(folder: Path) -> None:
        w.transfers.run(partial(jobs.use_model, folder), ready)

    def turn_off() -> None:
        meaning.turn_off()
        w.assistant.start_over()
        w.session.told.emit("Search by meaning is off.", False)

    closing, folder = w.sheets.closing, meaning.folder()
    download = button("Download", closing(partial(w.transfers.run, jobs.download_model, ready)), "primary")
    choose = button("Use a folder…", closing(partial(file_dialogs.ask_folder, w.window(), "The model’s folder", use)))
    state = f"In use: {folder}" if folder else f"Downloading fetches {meaning.MODEL} (23 MB) from huggingface.co, once."
    last = button("Turn off", closing(turn_off)) if folder else download
    content = column(
        label("Search by meaning", "subtitle"),
        label(_ABOUT, wrap=True),
        label(state, "muted", wrap=True),
        4,
        row(choose, None, button("Close", w.sheets.dismiss), last),
    )
    w.sheets.open("Search by meaning", content, choose if folder else download)
