"""The banner that stays while the disk refuses edits."""

from functools import partial

from annotator.core.wording import count
from annotator.ui.features.teamwork.backups import ask_copy_name
from annotator.ui.features.teamwork.moving import move_project
from annotator.ui.services.services import Services
from annotator.ui.widgets.notice import Notice


class UnsavedBanner(Notice):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        services.session.writer.backlog_changed.connect(self._show_backlog)

    def _show_backlog(self) -> None:
        services, writer = self._services, self._services.session.writer
        if not writer.backlog_size:
            self.hide()
            return
        edits = count(writer.backlog_size, "edit")
        text = f"Not saved: {edits}, kept in this window and tried again. {writer.backlog_cause}"
        ask_where = partial(ask_copy_name, services, "Go on in a copy", "copy", partial(move_project, services))
        self.say(text, [("Try now", writer.retry_backlog), ("Save elsewhere…", ask_where)], trouble=True)
