"""Writes the fixtures of whichever release has been imported as `annotator`."""

import getpass
import gzip
import json
import os
import shutil
import socket
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

from annotator import Project
from tests.promises import command_line, python_calls
from tests.promises.recording import inputs, scripts, teams
from tests.promises.releases import unpack
from tests.promises.stories import STORIES

LOGIN = "made-up login"


def write_fixtures(folder):
    with _scratch_folder() as scratch:
        inputs.write_inputs(scratch)
        _store(sorted(scratch.iterdir()), folder / "inputs")
        record_ids = _record_ids()
    with _scratch_folder(folder / "inputs") as scratch:
        teams.write_committee()
        teams.write_shared_folder()
        teams.write_reading_group()
        _store([scratch / name for name in teams.KEPT], folder / "files")
        shutil.copytree(scratch / "shared", folder / "files" / "shared")
    for name, story in STORIES.items():
        with _scratch_folder(folder / "files"):
            _write_json(folder / "stories" / f"{name}.json", story())
    _write_json(folder / "commands.json", command_line.describe_commands())
    _write_json(folder / "output.json", _record_output(folder / "inputs", record_ids))
    with _scratch_folder(folder / "inputs"), Project.create("p.annot", reviewer="Chair") as project:
        _write_json(folder / "members.json", python_calls.describe_members(project))
        results = [
            {"call": call, "attributes": sorted(python_calls.result_attributes(python_calls.evaluate(call, project)))}
            for call in scripts.lines_of(scripts.PYTHON_CALLS)
        ]
        _write_json(folder / "results.json", results)
    _refuse_traces_of_this_computer(folder)


@contextmanager
def _scratch_folder(stored=None):
    """Works in an empty folder or a copy of stored files, with settings of its own and a made-up login name."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, ANNOTATOR_HOME=home, LOGNAME=LOGIN),
        chdir(scratch),
    ):
        if stored:
            unpack(stored, Path(scratch))
        yield Path(scratch)


def _record_ids():
    command_line.run_for_json("import", "ids.annot", "made-up.csv", "made-up.ris")
    papers = command_line.run_for_json("list", "ids.annot")
    return {record["source_id"]: record["id"] for paper in papers for record in paper["records"]}


def _record_output(stored_inputs, record_ids):
    output = {}
    for name, script in scripts.COMMAND_LINES.items():
        with _scratch_folder(stored_inputs):
            lines = scripts.lines_of(script.format_map(record_ids))
            output[name] = [{"line": line, "gave": command_line.observe(line)} for line in lines]
    return output


def _store(files, folder):
    """Compression also keeps git from changing the ends of lines."""
    folder.mkdir(parents=True)
    for file in files:
        (folder / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def _write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(_readable(json.loads(json.dumps(value))) + "\n", encoding="utf-8")


def _readable(value, indent=""):
    """Indented JSON in which whatever is short stays on one line."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= 110 or not isinstance(value, dict | list):
        return line
    inner = indent + " "
    if isinstance(value, list):
        items = [_readable(item, inner) for item in value]
    else:
        items = [f"{json.dumps(key, ensure_ascii=False)}: {_readable(item, inner)}" for key, item in value.items()]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{line[-1]}"


def _refuse_traces_of_this_computer(folder):
    traces = [f"{tempfile.gettempdir()}{os.sep}", f"{Path.home()}{os.sep}", LOGIN]
    traces += [f'"{name}"' for name in (getpass.getuser(), socket.gethostname())]
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes()
        if file.suffix in (".gz", ".bundle"):
            content = gzip.decompress(content[content.index(b"\x1f\x8b") :])
        for trace in traces:
            if trace.encode() in content:
                raise SystemExit(f"{file.name} contains {trace}, so nothing was recorded.")
