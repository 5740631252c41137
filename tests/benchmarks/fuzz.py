"""Fuzzes one reader and the markup renderer. It needs `pip install atheris`, and is no part of the tests.

    .venv/bin/python -m tests.benchmarks.fuzz FORMAT FOLDER -max_total_time=180

FOLDER keeps the inputs that reached new code, and is seeded with the format's sample.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["annotator"]):
    from annotator.formats.options import Format
    from tests.formats.samples import FILES, OWLS, survives


def read(data):
    assert survives(data) and survives(data, format=format_)


format_, folder = Format(sys.argv[1]), Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
(folder / "sample").write_bytes(FILES.get(format_, f"1. Title: Owls $x^2$\n## <b>{OWLS}\n\n2. \\emph{{a}}".encode()))
atheris.Setup([sys.argv[0], "-timeout=5", f"-artifact_prefix={folder}-", *sys.argv[2:]], read)
atheris.Fuzz()
