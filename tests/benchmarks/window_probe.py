"""Runs `annotator open` with a stopwatch inside, for speed.py. Arguments: mode, project, time of launch, more."""

import gc
import json
import os
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.stopwatch import PAUSE_MS, RATINGS, Paints, finish, memory, pause


def timed_key(key, worker):
    """From the key to the moment its work is done and everything it changed is painted."""
    from PySide6.QtTest import QTest

    pause(PAUSE_MS)
    began = time.perf_counter()
    QTest.keyClick(QApplication.focusWidget(), key)
    while worker.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(3):  # layouts ask for paints, which the next pass makes
        QApplication.processEvents()
    return time.perf_counter() - began


def typing(workspace):
    from tests.benchmarks.timing import QUERIES

    for query in QUERIES:
        workspace.services.actions.run("search")
        workspace.list.search.clear()
        for character in query:
            yield timed_key(character, workspace.services.session.searcher)


def rating(workspace):
    paints = Paints(workspace.reader.view.viewport())
    timed_key(Qt.Key.Key_Q, workspace.services.session.searcher)
    for index in range(RATINGS):
        painted = paints.count
        yield timed_key(str(index % 5 + 1), workspace.services.session.writer)
        assert paints.count > painted and workspace.services.selection.row == index + 1


def settle(workspace):
    pause(300)
    while not workspace.idle:
        pause(50)
    pause(300)


def use(workspace, who):
    from annotator.core.order import Order, QueueOrder
    from annotator.ui.features.annotating.notes.section import NotesSection
    from annotator.ui.features.learning.prediction import Prediction

    if who:
        workspace.services.session.act_as(who)
    settle(workspace)
    figures = {"idle": memory(), "rating": list(rating(workspace))}
    timed_key(Qt.Key.Key_L, workspace.services.session.searcher)
    figures["search"] = list(typing(workspace))
    workspace.services.listing.sort(Order.RELEVANCE)
    figures["relevance"] = list(typing(workspace))
    workspace.services.listing.sort(Order.ADDED)
    workspace.list.search.clear()
    workspace.services.navigation.back_to_list()
    note = workspace.findChild(NotesSection).note
    note.begin()
    note.insertPlainText(
        "\n\n".join([" ".join(["Ten words make a sentence, and ten a *whole* paragraph."] * 10)] * 100)
    )
    figures["typing"] = [timed_key(key, workspace.services.session.searcher) for key in "and then some more words " * 4]
    timed_key(Qt.Key.Key_Escape, workspace.services.session.writer)
    if workspace.services.session.overview.totals.papers <= 100_000:
        workspace.findChild(Prediction).order_queue(QueueOrder.RELEVANT)
        settle(workspace)
        figures["learning"] = list(rating(workspace))
        workspace.findChild(Prediction).order_queue(QueueOrder.IMPORTED)
        settle(workspace)
    finish(**figures)


def freeze(workspace, returned, more):
    """The longest gap between the beats of a timer, from a gesture until all is quiet."""
    from annotator.project import jobs
    from annotator.ui.features.library.exporting import export
    from annotator.ui.features.library.importing.running import import_files

    beats, timer = [], QTimer(interval=2)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()

    def longest(gesture):
        settle(workspace)
        beats[:] = [time.perf_counter()]
        gesture()
        settle(workspace)
        return max(b - a for a, b in pairwise(beats))

    out, services = Path(more).with_suffix(".csv"), workspace.services
    gestures = {
        "select all": workspace.list.table.selectAll,
        "tag": lambda: services.selection.edit(lambda papers: services.project.tags.add(papers, "all of them")),
        "undo": lambda: services.actions.run("undo"),
        "export": lambda: export(services, out, "decisions"),
        "receive": lambda: services.jobs.run(
            partial(jobs.receive, [Path(returned)], False, False),
            lambda report: services.session.announce(report.changed),
        ),
        "import": lambda: import_files(services, [Path(more)]),
    }
    finish(**{name: longest(gesture) for name, gesture in gestures.items()})


def start(workspace):
    """It closes the window in the usual way, which keeps the picture for the next start."""
    while not workspace.services.gate.is_open:
        pause(1)
    ready = time.time() - LAUNCHED
    print(json.dumps({"painted": next(iter(PICTURE_PAINTED), ready), "ready": ready}), flush=True)
    pause(1000)
    workspace.window().close()


def begin(workspace):
    assert workspace.services.selection.current is not None
    {"start": start, "use": use, "freeze": freeze}[MODE](workspace, *MORE)


def watched_exec():
    window = next(widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "workspace"))
    Paints(window.workspace.list.table.viewport(), lambda: begin(window.workspace))
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    return real_exec()


def watched_show(last_screen, *arguments):
    real_show(last_screen, *arguments)
    if last_screen.cover:
        Paints(last_screen.cover, lambda: PICTURE_PAINTED.append(time.time() - LAUNCHED))


if __name__ == "__main__":  # the window's child processes import this file too
    MODE, PROJECT, LAUNCHED, MORE = sys.argv[1], sys.argv[2], float(sys.argv[3]), sys.argv[4:]
    PICTURE_PAINTED = []
    gc.disable()  # as the command does before it loads the window
    from annotator.cli import main
    from annotator.ui.app.last_screen import LastScreen

    real_exec, QApplication.exec = QApplication.exec, staticmethod(watched_exec)
    real_show, LastScreen.show = LastScreen.show, watched_show
    sys.argv = ["annotator", "open", PROJECT]
    main()
