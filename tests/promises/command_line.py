"""Runs the command line as a program would, and describes its commands and its output."""

import csv
import enum
import gc
import io
import json
import re
import shlex
import sys
import typing
from collections import defaultdict
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import openpyxl
import typer
import yaml

from annotator.cli import main
from tests.promises.releases import differences

PARAMETER_KINDS = {bool: "switch", int: "integer", float: "number", str: "text", Path: "text"}
JSON_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    output: str
    errors: str


def run(*arguments):
    """Calls the entry point in this process, which saves starting Python for each command."""
    output, errors, exit_code = io.StringIO(), io.StringIO(), 0
    thresholds = gc.get_threshold()
    with patch.object(sys, "argv", ["annotator", *arguments]), redirect_stdout(output), redirect_stderr(errors):
        try:
            main()
        except SystemExit as stop:
            exit_code = stop.code or 0
        finally:
            gc.set_threshold(*thresholds)
    return Outcome(exit_code, output.getvalue(), errors.getvalue())


def run_for_json(*arguments):
    outcome = run(*arguments, "--json")
    assert outcome.exit_code == 0, f"annotator {shlex.join(arguments)} failed: {outcome.errors or outcome.output}"
    return json.loads(outcome.output)


def describe_commands():
    """The arguments and flags of the program itself, under "annotator", and of each command."""
    with patch.object(typer.Typer, "__call__", autospec=True) as start:
        run("--help")
    program = typer.main.get_command(start.call_args.args[0])
    return {name: _describe_command(command) for name, command in {"annotator": program, **program.commands}.items()}


def _describe_command(command):
    """The kinds come from the function's annotations, because Typer's own record of them differs by version."""
    annotations = typing.get_type_hints(command.callback)
    arguments, flags = [], {}
    for parameter in command.params:
        described = {**_describe_kind(annotations[parameter.name]), "required": parameter.required}
        if isinstance(parameter.default, str | int | float) and parameter.default:
            described["default"] = str(parameter.default)
        if parameter.param_type_name == "argument":
            arguments.append(described)
        else:
            flags |= dict.fromkeys([*parameter.opts, *parameter.secondary_opts], described)
    return {"arguments": arguments, "flags": flags}


def _describe_kind(annotation):
    """As in "switch", "integer", "text, text" or "any number of text". A choice also lists its words."""
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if type(None) in inner:
        return _describe_kind(inner[0])
    if origin is list:
        item = _describe_kind(inner[0])
        return item | {"kind": f"any number of {item['kind']}"}
    if origin is tuple:
        return {"kind": ", ".join(_describe_kind(item)["kind"] for item in inner)}
    if origin is typing.Literal:
        return {"kind": "choice", "choices": list(inner)}
    if issubclass(annotation, enum.Enum):
        return {"kind": "choice", "choices": [member.value for member in annotation]}
    return {"kind": PARAMETER_KINDS.get(annotation, annotation.__name__)}


# These took one of some words, and now take more. A test of their own runs each with the words of every release.
WIDENED = {("decide", 3), ("list", "--sort")}


def command_problems(name, then, now):
    """Lists the ways in which a call that the release accepted would now be refused or misread."""
    old = dict(enumerate(then["arguments"], 1)) | then["flags"]
    new = dict(enumerate(now["arguments"], 1)) | now["flags"]
    problems = []
    for key in old | new:
        where = f"{name}: argument {key}" if isinstance(key, int) else f"{name}: {key}"
        if key not in new:
            problems.append(f"{where} is gone")
            continue
        if new[key]["required"] and not (key in old and old[key]["required"]):
            problems.append(f"{where} is now required")
        if key in old and (name, key) not in WIDENED:
            fixed = {part: old[key][part] for part in ("kind", "default") if part in old[key]}
            problems += differences(fixed, new[key], where)
            lost = [choice for choice in old[key].get("choices", ()) if choice not in new[key].get("choices", ())]
            problems += [f"{where} no longer takes {choice}" for choice in lost]
    return problems


def observe(line):
    """Runs a command line in the current folder. Describes its exit code, its output and the file that it wrote."""
    arguments = shlex.split(line)
    outcome = run(*arguments)
    seen = {"exit_code": outcome.exit_code}
    if "--json" in arguments and outcome.output:
        seen["keys"] = json_keys(json.loads(outcome.output))
    if arguments[0] in ("export", "agenda") and outcome.exit_code == 0:
        seen |= _describe_export(Path(arguments[2]), outcome.output, ";" if "--semicolons" in arguments else ",")
    return seen


def json_keys(value):
    """Gives every path in a JSON value its types: [{"a": 1}, {"a": null}] has "$[].a": "integer or null"."""
    types = defaultdict(set)

    def visit(path, item):
        types[path].add(JSON_TYPES[type(item)])
        if isinstance(item, dict):
            for key, inner in item.items():
                visit(f"{path}.{key}", inner)
        elif isinstance(item, list):
            for inner in item:
                visit(f"{path}[]", inner)

    visit("$", value)
    return {path: " or ".join(sorted(names)) for path, names in types.items()}


def _describe_export(path, output, delimiter):
    if path.name == "-":
        return {"columns": {"table": _header(output, delimiter)}}
    if path.is_dir():
        pages = [page.read_text(encoding="utf-8") for page in sorted(path.rglob("*.md"))]
        properties = [yaml.safe_load(page.split("---\n")[1]) for page in pages if page.startswith("---\n")]
        return {"file_keys": json_keys(properties)}
    if path.suffix == ".xlsx":
        return {"columns": {sheet.title: [cell.value for cell in sheet[1]] for sheet in openpyxl.load_workbook(path)}}
    text = path.read_text(encoding="utf-8")
    match path.suffix:
        case ".csv" | ".tsv":
            header = _header(text.removeprefix("\ufeff"), "\t" if path.suffix == ".tsv" else delimiter)
            return {"byte_order_mark": text.startswith("\ufeff"), "columns": {"table": header}}
        case ".json":
            return {"file_keys": json_keys(json.loads(text))}
        case ".jsonl":
            return {"file_keys": json_keys([json.loads(line) for line in text.splitlines()])}
        case ".ris":
            return _fields(r"^(\w\w)  -", text)
        case ".bib":
            return _fields(r"^\s+(\w+)\s*=", text)
        case ".ics":
            return _fields(r"^([A-Z-]+)[:;]", text[text.index("BEGIN:VEVENT") :])
    return {}


def _header(text, delimiter):
    return next(csv.reader(io.StringIO(text), delimiter=delimiter))


def _fields(pattern, text):
    return {"file_keys": dict.fromkeys(sorted(re.findall(pattern, text, re.MULTILINE)), "field")}


def output_problems(then, now):
    """Lists what a program that read the release's output would miss. Columns may be added between the old ones."""
    problems = differences({part: then[part] for part in ("exit_code", "byte_order_mark") if part in then}, now)
    for part in ("keys", "file_keys"):
        for path, types in then.get(part, {}).items():
            if path not in now.get(part, {}):
                problems.append(f"{path} is gone")
            elif types not in ("null", now[part][path]):  # a null alone does not say what type a value has
                problems.append(f"{path} was {types}, and is now {now[part][path]}")
    for table, columns in then.get("columns", {}).items():
        present = now.get("columns", {}).get(table, [])
        if [column for column in present if column in columns] != columns:
            problems.append(f"the columns of {table} were {columns}, and are now {present}")
    return problems
