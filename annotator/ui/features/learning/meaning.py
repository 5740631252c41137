"""The sheets that set up search by meaning, and that ask what to search for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from annotator.core.wording import quoted
from annotator.project import jobs
from annotator.project.learning import meaning
from annotator.project.learning.learning import Learning
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.features.learning.places import papers_scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row

_ABOUT = (
    "A small language model finds papers by what they mean, whatever words they use. It also sharpens similar papers, "
    "topics and reviewer expertise. It runs on this computer, and no abstract leaves it."
)


def ask_description(services: Services, assistant: Assistant) -> None:
    """Without a model, it offers to set one up."""

    def show(text: str, papers: Sequence[int]) -> None:
        services.navigation.show_scope(papers_scope(f"Meaning {quoted(text, 30)}", papers))

    def search(text: str) -> None:
        assistant.ask("search", partial(Learning.by_meaning, text=text), partial(show, text))
        if (share := assistant.share_embedded) < 1:
            services.notices.show_status(f"Only the {share:.0%} of the papers that are read so far were searched.")

    if meaning.folder() is None:
        ask_model(services, assistant)
    else:
        assistant.turn_on()
        hint = "Describe it in your own words; the papers need not use them."
        services.dialogs.ask("Search by meaning", services.listing.search, "Search", search, hint)


def ask_model(services: Services, assistant: Assistant) -> None:
    def tell_ready(_: object) -> None:
        assistant.turn_on()
        text = "The model is ready. It reads your papers in the background, and goes on where it left off."
        services.notices.tell(text, [("Search by meaning…", partial(ask_description, services, assistant))])

    def use_folder(folder: Path) -> None:
        services.jobs.run(partial(jobs.use_model, folder), tell_ready)

    def turn_off() -> None:
        meaning.turn_off()
        assistant.start_over()
        services.notices.show_status("Search by meaning is off.")

    dialogs = services.dialogs
    ask_folder = partial(dialogs.files.ask_folder, "The model’s folder", use_folder)
    choose = button("Use a folder…", dialogs.closing(ask_folder))
    if folder := meaning.folder():
        state = f"In use: {folder}"
        last = button("Turn off", dialogs.closing(turn_off))
    else:
        state = f"Downloading fetches {meaning.MODEL} (23 MB) from huggingface.co, once."
        download = partial(services.jobs.run, jobs.download_model, tell_ready)
        last = button("Download", dialogs.closing(download), "primary")
    content = column(
        label("Search by meaning", "subtitle"),
        label(_ABOUT, wrap=True),
        label(state, "muted", wrap=True),
        4,
        row(choose, None, button("Close", dialogs.dismiss), last),
    )
    dialogs.open("Search by meaning", content, choose if folder else last)
