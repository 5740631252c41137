import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import event

from annotator.store.checkpoints import Checkpoints
from tests.store import asking


def test_a_stop_that_arrives_as_a_checkpoint_begins_still_ends_the_thread():
    checkpoints = Checkpoints(lambda: True)
    clear = checkpoints._due.clear

    def stopped_and_then_cleared():
        checkpoints._stopping.set()
        checkpoints._due.set()
        clear()

    checkpoints._due.clear = stopped_and_then_cleared
    checkpoints.request()
    checkpoints._thread.join(10)
    assert not checkpoints._thread.is_alive()


def test_a_checkpoint_that_a_reader_holds_back_says_so_and_is_run_again(project, path, monkeypatch):
    database = project._database
    monkeypatch.setattr(database._checkpoints, "request", lambda: None)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM fact")
        project.notes.set(1, "Moved at last")
        assert not database._checkpoints._checkpoint()
        reader.execute("COMMIT")
        assert database._checkpoints._checkpoint()
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as past_the_log:
        assert past_the_log.execute("SELECT value FROM fact WHERE kind = 'note'").fetchall() == [('"Moved at last"',)]


def test_the_thread_tries_again_until_a_checkpoint_is_complete():
    answers, done = [False, False, True], threading.Event()

    def move_log():
        if answers[0]:
            done.set()
        return answers.pop(0) if len(answers) > 1 else True

    checkpoints = Checkpoints(move_log)
    checkpoints.request()
    assert done.wait(30)
    checkpoints.stop()


def test_nobody_can_write_during_a_checkpoint_and_none_starts_during_a_write(project, path, monkeypatch):
    database, outcomes = project._database, []
    monkeypatch.setattr(database._checkpoints, "request", lambda: None)
    project.ratings.set(1, 4)
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as other:

        def try_to_write(connection, cursor, statement, *_):
            if "wal_checkpoint" in statement:
                with pytest.raises(sqlite3.OperationalError) as refusal:
                    other.execute("BEGIN IMMEDIATE")
                outcomes.append(str(refusal.value))

        with database.single() as connection:
            event.listen(connection, "before_cursor_execute", try_to_write)
        assert database._checkpoints._checkpoint()
        other.execute("BEGIN IMMEDIATE")
        assert not database._checkpoints._checkpoint()
    assert outcomes == ["database is locked"]


def test_sqlite_runs_no_checkpoints_of_its_own_and_macos_is_asked_for_full_syncs(project):
    pragmas = "wal_autocheckpoint", "fullfsync", "checkpoint_fullfsync"
    assert [asking.value(project, f"PRAGMA {name}") for name in pragmas] == [0, 1, 1]
