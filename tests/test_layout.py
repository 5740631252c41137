"""What import-linter cannot see: code above the store holds connections, and must do nothing with them."""

import ast
import re
from pathlib import Path

import annotator

PACKAGE = Path(annotator.__file__).parent
RUNNING = {"execute", "executemany", "executescript", "exec_driver_sql", "scalar", "scalars"}
SQL = re.compile(
    r"\b(SELECT\s.*\bFROM|INSERT\s.*\bINTO|DELETE FROM|UPDATE \w+ SET|PRAGMA \w|CREATE TABLE)\b", re.DOTALL
)


def nodes(*, in_store):
    for path in sorted(PACKAGE.rglob("*.py")):
        if path.is_relative_to(PACKAGE / "store") == in_store:
            name = path.relative_to(PACKAGE)
            for node in ast.walk(ast.parse(path.read_bytes())):
                yield f"{name}:{getattr(node, 'lineno', 0)}", node


def is_sql(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and bool(SQL.search(node.value))


def is_running(node):
    return isinstance(node, ast.Attribute) and node.attr in RUNNING


def test_no_statement_is_written_or_run_outside_the_store():
    assert [place for place, node in nodes(in_store=False) if is_running(node) or is_sql(node)] == []


def test_no_statement_is_put_together_in_an_f_string():
    assert any(is_sql(node) for _, node in nodes(in_store=True))
    f_strings = [(place, node) for place, node in nodes(in_store=True) if isinstance(node, ast.JoinedStr)]
    assert [place for place, node in f_strings if SQL.search(ast.unparse(node))] == []
