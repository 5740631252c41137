"""Starts the window's jobs from a process that has the program loaded, which saves each of them over a second.

They still run in processes of their own. The tests of the project and of the commands spawn them as the program does.
"""

import multiprocessing
import os
from types import SimpleNamespace

from annotator.project import jobs

_LOADED = [
    "annotator.project.jobs",
    "annotator.project.library.importing",
    "alembic.command",
    "scipy.optimize",
    "tests.ui.warm_jobs",
]


def _run(environment, target, *arguments):
    os.environ.update(environment)
    target(*arguments)


def use_a_fork_server(monkeypatch):
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return
    server = multiprocessing.get_context("forkserver")
    server.set_forkserver_preload([__name__, *_LOADED])

    def process(target, args, daemon):
        return server.Process(target=_run, args=(dict(os.environ), target, *args), daemon=daemon)

    context = SimpleNamespace(Pipe=server.Pipe, Process=process)
    monkeypatch.setattr(jobs, "multiprocessing", SimpleNamespace(get_context=lambda _: context))
