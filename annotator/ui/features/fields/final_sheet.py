"""The sheet that gives a question a final value which none of the reviewers gave."""

from collections.abc import Callable
from dataclasses import replace

from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import Value
from annotator.project.fields.comparing import ComparedQuestion
from annotator.ui.features.fields.filling.question_box import Held, QuestionBox
from annotator.ui.services.services import Services


def ask_final_value(services: Services, compared: ComparedQuestion, settle: Callable[[Value | None], object]) -> None:
    box, given = QuestionBox(replace(compared.question, required=False)), [compared.final]
    box.show_held(Held(() if compared.final is None else (compared.final,)))
    box.given.connect(given.append)

    def confirm() -> None:
        box.save()
        if box.is_mistaken:
            raise AnnotatorError("Correct the value first.")
        settle(given[-1])

    go = services.dialogs.form("Final value", [box], "Settle", confirm, box.editor)
    box.editor.stepped.connect(lambda step: go.click() if step > 0 else None)
