"""The whole job, by key presses and clicks alone."""

from collections import Counter

import pytest

from annotator.ui.features.reviewing.progress import Progress
from tests.made_up import ABSTRACTS, REWORDED, read_csv


@pytest.fixture
def pile(write):
    """The files, what importing them says, and how many papers they hold."""
    files = [write("a.txt", "\n\n".join(ABSTRACTS[:4])), write("b.txt", "\n\n".join([REWORDED, *ABSTRACTS[3:]]))]
    return files, "8 read, 2 duplicates, 6 papers.", 6


def test_import_tag_note_assign_rate_decide_undo_and_export(start, pile, tmp_path):
    files, report, size = pile
    user = start()
    user.clicks("Choose files").names_file(" ".join(f'"{file}"' for file in files)).presses("Return")
    assert user.notice == report

    user.presses("T").types("first, promising").presses("Return", "Esc")
    user.presses("N").types("Is it 5 times faster? I doubt it.").presses("Esc")

    user.presses("Ctrl+R").types("Ann, Bo, Cy, Dee").presses("Return")
    user.clicks("2 reviewers for each paper").clicks("Plan").presses("Return")
    loads = {person.name: person.assigned for person in user.services.session.overview.reviewers if person.assignable}
    assert sum(loads.values()) == 2 * size
    assert max(loads.values()) - min(loads.values()) <= 1

    user.clicks("Work as Ann")
    skipped = user.heading
    user.presses("S", *["4"] * (loads["Ann"] - 1))
    assert user.heading == skipped
    assert user.sees(Progress).figures.text() == f"{loads['Ann'] - 1} of {loads['Ann']} rated"
    user.presses("K", "1", "4")  # back, to change the last answer
    assert user.screen.list.blank.title.text() == "Your queue is done"
    for name in ("Bo", "Cy", "Dee"):
        user.presses("W").clicks(name).presses(*["4"] * loads[name])

    user.presses("W").clicks("chair").presses("L", "I", "J", "X", "R").types("Out of scope").presses("Return")
    user.presses("J", "M", "Ctrl+Z")
    user.presses("Ctrl+E").clicks("Export").names_file(tmp_path / "decisions.csv")
    user.presses("Ctrl+E").clicks("Ratings").clicks("Export").names_file(tmp_path / "ratings.csv")

    rows = read_csv(tmp_path / "decisions.csv")
    assert len(rows) == size
    assert [(row["decision"], row["reason"]) for row in rows[:3]] == [
        ("include", ""),
        ("exclude", "Out of scope"),
        ("", ""),
    ]
    assert (rows[0]["tags"], rows[0]["notes"]) == ("first; promising", "Is it 5 times faster? I doubt it.")
    assert {row["rating_count"] for row in rows} == {"2"}
    assert Counter(row["rating_mean"] for row in rows) == {"4.0": size - 1, "2.5": 1}
    assert Counter(row["reviewer"] for row in read_csv(tmp_path / "ratings.csv")) == loads
