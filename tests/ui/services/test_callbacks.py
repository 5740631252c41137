"""Background work calls back on success and on failure."""

from functools import partial

import pytest

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.project import jobs
from annotator.project.learning.learning import Learning
from annotator.project.library import previews
from annotator.ui.features.library.importing import sheet
from annotator.ui.services.worker import Worker


def raising(error):
    def work(*_, **__):
        raise error

    return work


@pytest.fixture
def worker(qapp):
    worker = Worker("test", qapp)
    worker.announced = []
    worker.failed.connect(worker.announced.append)
    yield worker
    worker.stop()


@pytest.mark.parametrize(
    ("error", "quiet", "announced"),
    [(AnnotatorError("No."), False, ["No."]), (AnnotatorError("No."), True, []), (CancelledError(), False, [])],
)
def test_a_failure_reaches_its_callback_and_later_work_goes_on(worker, qtbot, error, quiet, announced):
    calls = []
    worker.run(raising(error), lambda _: calls.append("succeeded"), calls.append, quiet=quiet)
    worker.run(lambda: 7, calls.append, lambda _: calls.append("failed"))
    qtbot.waitUntil(lambda: not worker.busy)
    assert (calls, worker.announced) == ([error, 7], announced)


def test_a_bug_reaches_the_failure_callback_and_is_still_raised(worker, qtbot):
    failures, bug = [], ValueError("odd")
    with qtbot.captureExceptions() as raised:
        worker.run(raising(bug), on_failure=failures.append)
        qtbot.waitUntil(lambda: not worker.busy)
    assert (failures, [error for _, error, _ in raised]) == ([bug], [bug])


def test_a_job_that_fails_and_one_that_is_cancelled_before_it_starts_both_call_back(user, tmp_path):
    failures, run = [], user.services.jobs.run
    run(partial(jobs.use_model, tmp_path / "nowhere"), on_failure=failures.append)
    assert user.waits().notice == str(failures[0])
    for _ in range(2):
        run(partial(jobs.check, False), on_failure=failures.append)
    user.services.jobs.cancel()
    user.waits()
    assert [type(error) for error in failures[1:]] == [CancelledError, CancelledError]


def test_a_round_that_is_refused_can_be_started_under_another_name(user):
    user.commands("new round").types("Round 1").presses("Return")
    assert "already a round" in user.refusal and user.control("Start the round").isEnabled()
    assert (
        user.fills("Name of the new round", "Pilot").presses("Return").services.session.overview.round.name == "Pilot"
    )


def test_a_preview_that_fails_does_not_keep_the_other_files_from_being_read(user, write, monkeypatch):
    def preview(item):
        return raising(AnnotatorError("Unreadable."))() if item.name == "a.txt" else previews.preview(item)

    monkeypatch.setattr(sheet, "preview", preview)
    user.intake.take_files([write("a.txt", "Moths love lamps."), write("b.txt", "Crows use tools.")])
    assert user.waits().intake.sheet.remarks.text() == "Unreadable."
    assert len(user.clicks("Import").listed) == 7


def test_learning_goes_on_after_a_question_that_failed(start, forty, monkeypatch):
    user = start(forty.path)
    monkeypatch.setattr(Learning, "like", raising(AnnotatorError("Not now.")))
    assert user.presses("Shift+L", "J").notice == "Not now."
    assert "SIMILAR PAPERS" in user.screen.reader.view.toPlainText()
