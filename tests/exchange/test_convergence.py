"""Copies that edit, undo and exchange in any order end up the same, and lose nothing that nobody replaced.

For a longer search, run `python -m tests.exchange.histories 300`.
"""

from collections import Counter

from tests.exchange.histories.team import make_template, play

FEWEST_HISTORIES, MOST_HISTORIES = 10, 40
RARE_STEPS = {"start_round", "change_scale", "undo", "answer", "mark_unavailable", "send_again", "step_during_a_sync"}
RARE_STEPS |= {"comment", "discuss"}


def test_copies_converge_and_lose_nothing(tmp_path):
    template, done = make_template(tmp_path / "template.annot"), Counter()
    for seed in range(MOST_HISTORIES):
        if seed >= FEWEST_HISTORIES and RARE_STEPS.issubset(done):
            break
        (folder := tmp_path / str(seed)).mkdir()
        done += play(seed, template, folder)
    assert RARE_STEPS.issubset(done)
