import json

from tests.promises.command_line import run


def ask(*arguments):
    outcome = run(*map(str, arguments), "--json")
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.output)


def test_a_discussion_from_its_start_to_the_summary(path):
    ask("rate", path, "2", "4", "--as", "Ann")
    ask("round", path, "Round 1", "--discuss")
    assert ask("comment", path, "2", "- a list?", "--as", "Ann") == {"changed": 1}
    (written,) = ask("comment", path, "#2")
    ask("comment", path, "2", "Reworded", "--edit", written["id"], "--as", "Ann")
    assert ask("lead", path, "--spread") == {"changed": 1}
    ask("summary", path, "2", "Sound.", "--as", "Ann")
    (paper,) = ask("list", path, "#2")
    assert (paper["short_id"], paper["lead"], paper["summaries"][0]["text"]) == ("2", "Ann", "Sound.")
    assert [(own["reviewer"], own["text"], own["time"]) for own in paper["comments"]] == [
        ("Ann", "Reworded", written["time"])
    ]
    assert ask("lead", path, "2", "none") == {"changed": 1}


def test_wrong_usage_changes_nothing(path):
    lines = [("lead",), ("lead", "2"), ("lead", "2", "Ann", "--spread"), ("comment", "2", "--edit", "x")]
    assert [run(command, str(path), *rest).exit_code for command, *rest in lines] == [2] * 4
