"""Whatever is done to a valid file, it is read or refused, and what is read can be stored and shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import FILES, OWLS, TIDES, survives

_SIGNS = [*(bytes([sign]) for sign in b'"{}[]<>&\\$@#%,;\t\r\n\0\xff'), b"\\ud800", b"&#0;", b"ER  - ", b"\n\n"]
_EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(_SIGNS) | st.binary(max_size=4)),
    min_size=1,
    max_size=6,
)
_FILES = FILES | {"text": f"# Birds\n\n1. Owls $x^2$\n{OWLS}\n\n2. Title: Tides\nAbstract: \\emph{{{TIDES}}}".encode()}


@pytest.mark.parametrize("format_", _FILES)
@settings(max_examples=60)
@given(edits=_EDITS)
def test_no_mutation_crashes_a_reader_or_the_renderer(format_, edits):
    data = _FILES[format_]
    for place, cut, inserted in edits:
        at = int(place * len(data))
        data = data[:at] + inserted + data[at + cut :]
    assert survives(data)
