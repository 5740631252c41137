"""Copies that edit, undo and exchange in any order end up the same, and lose nothing that nobody replaced."""

from collections import Counter

from tests.exchange.histories.team import make_template, play


def test_copies_converge_and_lose_nothing(tmp_path):
    template, done = make_template(tmp_path / "template.annot"), Counter()
    for seed in range(30):
        (folder := tmp_path / str(seed)).mkdir()
        done += play(seed, template, folder)
    assert all(done[step] for step in ("start_round", "change_scale", "undo", "send_again", "step_during_a_sync"))
