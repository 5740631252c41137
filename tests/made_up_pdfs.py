"""Writes small PDFs of made-up papers. They use Helvetica, which pdfium has inside it."""

import hashlib
import textwrap

from annotator.project.library.pdfs import storing
from annotator.project.library.pdfs.examining import Examined

OWLS = "Owls find voles under snow by ear alone"
OWLS_ABSTRACT = (
    "Barn owls strike at prey that they cannot see. We buried small speakers under fresh snow and played the sound of "
    "chewing, and the owls landed within a hand of them in 91 of 100 trials. Crusted snow halved their accuracy."
)
TIDES = "Predicting the flow of estuaries from a handful of buoys"
TIDES_ABSTRACT = (
    "Tidal mills need to know how fast the water will run. We present a model that predicts the current at any point "
    "of an estuary from several buoys and a chart of the depths, and compare it with a winter of measurements."
)
MOTHS = "Moths circle lamps because they turn their backs to light"
MOTHS_ABSTRACT = (
    "Nobody has explained why insects gather at lanterns. We filmed moths with quick cameras and found that they tilt "
    "their backs toward whatever is brightest, which traps them in circles around any lamp that stands in the open."
)
PAPERS_CSV = (
    "id,title,authors,doi,abstract\n"
    f'owls,{OWLS},Ann Lee; Bo Roy,10.5555/owls.1,"{OWLS_ABSTRACT}"\n'
    f'tides,{TIDES},Cy Moreau,,"{TIDES_ABSTRACT}"\n'
    'kites,Kites lift instruments higher than masts,Di Park,10.5555/kites.2,"Kites stay up for hours."\n'
)
_BODY = "Field work began in the autumn and went on until the thaw, with a pause for the storms of midwinter. " * 4


def pdf(*pages, info="", page_entries="", catalog="", objects=()):
    """A page is a list of lines: (x, y, size, text), in points from its bottom left. Page n is object 10 + 2n."""
    parts = {
        1: f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        2: f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{10 + 2 * n} 0 R' for n in range(len(pages)))}] >>",
        3: "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        4: f"<< {info} >>",
        **dict(enumerate([*objects, *["null"] * 5][:5], 5)),
    }
    for n, lines in enumerate(pages):
        text = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{words.encode('cp1252').hex()}> Tj ET" for x, y, size, words in lines
        )
        resources = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
        own = page_entries if n == 0 else ""
        parts[10 + 2 * n] = f"<< /Type /Page /Parent 2 0 R {resources} /Contents {11 + 2 * n} 0 R {own} >>"
        parts[11 + 2 * n] = f"<< /Length {len(text)} >>\nstream\n{text}\nendstream"
    data, offsets = "%PDF-1.4\n", []
    for number, part in sorted(parts.items()):
        offsets.append(len(data))
        data += f"{number} 0 obj\n{part}\nendobj\n"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    trailer = f"trailer\n<< /Size {len(parts) + 1} /Root 1 0 R /Info 4 0 R /ID [<00> <00>] >>"
    return (
        f"{data}xref\n0 {len(parts) + 1}\n0000000000 65535 f \n{table}{trailer}\nstartxref\n{len(data)}\n%%EOF".encode()
    )


def set_in_lines(text, x=60, y=780, size=10, width=95):
    return [(x, y - n * (size + 3), size, line) for n, line in enumerate(textwrap.wrap(text, width))]


def first_page(title, abstract, authors="Ann Lee and Bo Roy", head="Made-up Notes on Nature, volume 3"):
    return [
        (60, 810, 8, head),
        *set_in_lines(title, y=770, size=17, width=45),
        (60, 700, 10, authors),
        (60, 670, 12, "Abstract"),
        *set_in_lines(abstract, y=650),
        (60, 560, 12, "1 Introduction"),
        *set_in_lines(_BODY, y=540),
    ]


def article(title=OWLS, abstract=OWLS_ABSTRACT, *more_pages, **options):
    front = {name: options.pop(name) for name in ("authors", "head") if name in options}
    return pdf(first_page(title, abstract, **front), *more_pages, **options)


def encrypted(data):
    """It asks for a password that nobody has."""
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID"
    return data.replace(b"/ID", lock.encode())


TWO_COLUMNS = [
    (60, 780, 10, "The nests were counted at dawn. Each par-"),
    (60, 767, 10, "ent brought seven voles, and the"),
    (310, 780, 10, "youngest owlet ate the fewest."),
    (310, 767, 10, "Rain stopped all hunting."),
]
SCAN = pdf([])


def attach_quickly(project, paper, name):
    """Stores what attaching does, without starting the process that reads the file. Each name has its own bytes."""
    data, context = SCAN + name.encode(), project.papers._context
    (path := project.path.with_name(name)).write_bytes(data)
    file = Examined(name, path, digest=hashlib.sha256(data).hexdigest(), size=len(data), pages=1)
    storing.keep_files(context, [file])
    with context.gesture() as gesture:
        storing.write_on_papers(gesture, [(gesture.numbers(paper)[0], file)])
        return gesture.commit(f"Attached {name}")
