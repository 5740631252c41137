"""Terms, votes and limited topics on the command line."""

from tests.cli import test_commands

run, ask = test_commands.run, test_commands.ask


def test_a_rating_is_a_vote_and_a_past_term_is_reached_by_name(ask, run, path, tmp_path):
    first = ask("list", path)[0]["id"]
    ask("rate", path, first, 5)
    ask("shortlist", path, "*", "--new", "Spring")
    ask("pick", path, 1)
    ask("schedule", path, "--start", "2027-03-04T16:00", "--zone", "UTC")
    ask("shortlist", path, "*", "--new", "Autumn")
    ask("rate", path, first, 1)
    scores = [
        {p["id"]: p["score"] for p in ask("votes", path, *more)["papers"]} for more in (("--round", "Spring"), ())
    ]
    assert [own[first] for own in scores] == [3.6667, 2.3333]
    assert ask("schedule", path, "--term", "Autumn") == []
    assert ask("agenda", path, tmp_path / "a.md", "--term", "Spring") == {"meetings": 1}
    assert "no term called “Winter”" in run("schedule", path, "--term", "Winter").err


def test_topics_take_a_query(ask, path):
    owls = [paper["id"] for paper in ask("list", path, "owls")]
    assert [topic["papers"] for topic in ask("topics", path, "--query", "owls")] == [owls]
