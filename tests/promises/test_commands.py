"""A program that calls a release's commands works with every later version."""

import pytest

from tests.promises.command_line import command_problems, describe_commands, observe, output_problems, run
from tests.promises.releases import FIXTURES, RELEASES, assert_nothing_broke, recorded, unpack

SCRIPTS = [(release, script) for release in RELEASES for script in recorded(release, "output")]


def test_every_command_takes_the_same_arguments_and_flags_and_requires_no_more(release):
    today, problems = describe_commands(), []
    for name, then in recorded(release, "commands").items():
        problems += command_problems(name, then, today[name]) if name in today else [f"{name} is gone"]
    assert_nothing_broke(problems)


@pytest.mark.parametrize(("release", "script"), SCRIPTS)
def test_commands_give_the_same_exit_codes_keys_and_columns(release, script, folder):
    unpack(FIXTURES / release / "inputs", folder)
    problems = []
    for step in recorded(release, "output")[script]:
        problems += [f"{step['line']}: {problem}" for problem in output_problems(step["gave"], observe(step["line"]))]
    assert_nothing_broke(problems)


def test_the_output_of_every_command_that_prints_json_was_recorded(release):
    steps = [step for script in recorded(release, "output").values() for step in script]
    with_keys = {step["line"].split()[0] for step in steps if "keys" in step["gave"]}
    commands = recorded(release, "commands")
    assert with_keys == {name for name, command in commands.items() if "--json" in command["flags"]}


def test_a_list_is_sorted_by_every_word_that_a_release_took(release, path):
    flag = recorded(release, "commands")["list"]["flags"]["--sort"]
    listed = {word: run("list", str(path), "--sort", word) for word in flag["choices"]}
    assert {outcome.exit_code for outcome in listed.values()} == {0}
    assert (listed[flag["default"]].output, run("list", str(path), "--sort", "sideways").exit_code) == (
        run("list", str(path)).output,
        2,
    )
