"""Copies that edit, undo and exchange in any order end up the same, and lose nothing that nobody replaced.

For a longer search, run `python -m tests.exchange.histories 300`, and the same with `--server`.
"""

from collections import Counter
from contextlib import nullcontext
from functools import partial

from tests.exchange.histories.served import served_team
from tests.exchange.histories.team import make_template, play

FEWEST_HISTORIES, MOST_HISTORIES = 5, 40
RARE_STEPS = {"start_round", "change_scale", "undo", "answer", "mark_unavailable", "send_again", "step_during_a_sync"}
RARE_STEPS |= {"comment", "discuss"}
SERVED_STEPS = {"serve_all_at_once", "serve_a_reviewer", "dropped_connection", "restore_the_server"}


def play_until(wanted, fewest, tmp_path, team=nullcontext):
    template, done = make_template(tmp_path / "template.annot"), Counter()
    for seed in range(MOST_HISTORIES):
        if seed >= fewest and wanted.issubset(done):
            break
        (folder := tmp_path / str(seed)).mkdir()
        with team() as create_team:
            done += play(seed, template, folder, create_team)
    return done


def test_copies_converge_and_lose_nothing(tmp_path):
    assert RARE_STEPS.issubset(play_until(RARE_STEPS, FEWEST_HISTORIES, tmp_path))


def test_they_do_so_through_a_server_whose_connections_drop(tmp_path, postgres):
    assert SERVED_STEPS.issubset(play_until(SERVED_STEPS, 2, tmp_path, partial(served_team, postgres)))
