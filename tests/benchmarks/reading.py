"""Times reading 10,000 records in each format, from bytes to entries.

    .venv/bin/python -m tests.benchmarks.reading CORPUS_FOLDER [EXPORTS_FOLDER]

The made-up samples of the tests are filled with the corpus's abstracts. With a second folder, each
export in it is also repeated until it has 10,000 records: databases write many more fields than the samples have.
"""

import json
import lzma
import sys
import time
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

from annotator.formats.bibtex_text import encoded_prose
from annotator.formats.reading import UnreadableError
from tests.formats.samples import OWLS, TEXTS, TIDES, entries, workbook

RECORDS = 10_000
SPELLED = {
    "csv": lambda text: text.replace('"', '""'),
    "json": lambda text: json.dumps(text)[1:-1],
    "bibtex": encoded_prose,
    **dict.fromkeys(["pubmed-xml", "endnote-xml", "atom", "zotero-rdf", "xml"], escape),
}


def filled(format_, abstracts):
    spelled = [SPELLED.get(format_, str)(text) for text in abstracts]
    pairs = zip(spelled[::2], spelled[1::2], strict=True)
    return "\n".join(TEXTS[format_].replace(OWLS, a).replace(TIDES, b) for a, b in pairs).encode()


def report(name, data):
    times = []
    for _ in range(3):
        began = time.perf_counter()
        found = len(entries(data, name))
        times.append(time.perf_counter() - began)
    print(f"{name:<32}{found:>7,} records {len(data) / 1e6:>6.1f} MB {min(times):>6.2f} s", flush=True)


def main(corpus, exports=None):
    with lzma.open(min(Path(corpus).glob("*.jsonl.xz"))) as lines:
        rows = list(islice(map(json.loads, lines), RECORDS))
    abstracts = [" ".join(row["abstract"].split()) for row in rows]
    for format_ in TEXTS:
        report(format_, filled(format_, abstracts))
    report("text", "\n\n".join(abstracts).encode())
    cells = [[row["title"], "".join(filter(str.isprintable, a))] for row, a in zip(rows, abstracts, strict=True)]
    report("xlsx", workbook(Papers=[["title", "abstract"], *cells]))
    for path in sorted(Path(exports).iterdir()) if exports else ():
        if path.suffix not in (".xlsx", ".md"):
            try:
                data = path.read_bytes()
                gap = "\n".encode("utf-16-le" if data.startswith(b"\xff\xfe") else "utf-8")
                report(path.name, (data + gap) * -(-RECORDS // len(entries(data, path.name))))
            except UnreadableError as error:
                print(path.name, error)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
