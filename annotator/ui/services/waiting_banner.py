"""Says what the window is waiting for, while its input is held."""

from annotator.ui.services.input_gate import InputGate
from annotator.ui.widgets.notice import Notice

_WHY = "Earlier work is still being saved, or another program is writing to the project."


class WaitingBanner(Notice):
    def __init__(self, gate: InputGate) -> None:
        super().__init__()
        gate.waiting.connect(self._show_purpose)

    def _show_purpose(self, purpose: str) -> None:
        if purpose:
            self.say(f"Waiting to {purpose}. {_WHY}")
        else:
            self.hide()
