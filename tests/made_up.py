"""Abstracts that were made up for the tests, and ways to look at a project."""

import csv
import random

ABSTRACTS = [
    r"Owls hunt by ear. We propose \textbf{Hoot}, a listener that finds voles under snow. Its optimization takes "
    r"$2\times$ fewer steps than a search by hand, and it is right in 91% of trials on frozen fields.",
    "Bridges hum before they crack. We introduce Span Acoustic Monitoring (SAM), a cheap sensor written in C++ that "
    "optimizes repairs. A test-time correction keeps it accurate through storms and heavy traffic.",
    "Lichens grow slowly and evenly. We show that their width dates a stone wall to within ten years, which lets "
    "historians survey a whole valley in a single summer without digging anywhere.",
    "Tides power mills along the coast. We present Ebb, an E(2)-equivariant model of estuaries that predicts the "
    "flow at any point from a handful of buoys and a chart of the depths by Müller.",
    "蜜蜂通过舞蹈告诉同伴花在哪里。本文提出一种从视频中自动识别舞蹈方向的方法，并在三个蜂群上进行了验证。",
    "Kites can lift instruments higher than masts. We study how long a kite stays up in gusty wind, and give a "
    "survey of the shapes that are best for carrying a camera over a test field in time.",
]
REWORDED = ABSTRACTS[2].replace("slowly", "steadily").replace("single", "short").upper()


def papers(project, query=""):
    return list(project.papers.each(project.papers.find(query)))


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


SUBJECTS = (
    "owl vole feather nest talon prey dusk barn wing beak roost hatchling",
    "glacier melting moraine crevasse icefall snowpack summit valley meltwater firn serac tundra",
    "violin melody concert rhythm chord tempo soloist orchestra cello sonata timbre fugue",
    "bread yeast dough oven flour crust bakery loaf starter gluten crumb rye",
)


def on_subjects(size):
    """Texts of shuffled words. The nth is on subject n % 4."""
    chance = random.Random(size)
    filler = ["we", "show", "that", "the", "of", "a", "with", "results", "in", "this", "study", "and"]
    texts = [chance.choices(SUBJECTS[at % 4].split(), k=20) + chance.choices(filler, k=20) for at in range(size)]
    return [" ".join(chance.sample(words, len(words))).capitalize() + "." for words in texts]


def conference_listings():
    """The texts of three listings, with 57 abstracts of which 8 repeat an earlier one."""
    chance = random.Random(57)
    words = " ".join(SUBJECTS).split()

    def sentence():
        opening = chance.choice(["We show that", "Our study of", "In this work the", "Results on", "Earlier work on"])
        first, second = (" ".join(chance.sample(words, 5)) for _ in range(2))
        return f"{opening} {first} {chance.choice(['improves', 'predicts', 'explains', 'limits'])} the {second}."

    abstracts = [" ".join(sentence() for _ in range(10)) for _ in range(49)]
    abstracts[0] += " We study them in video and audio."  # so that a reviewer can be the expert on it
    parts = abstracts[:20], abstracts[15:35], abstracts[32:]
    return ["\n\n".join(["Made-up Conference Papers", *part]) for part in parts]


def programme():
    """A conference's list as CSV, with a column of each type and one of junk."""
    cells = [
        "Oral,owls; Hearing,12,2026-03-01,https://example.org/1,0001",
        "Poster,hearing; tides,7,2026-03-15,https://example.org/2,0002",
        "Poster,,,2026-04-02,,0003",
        "poster,Hearing,130,,https://example.org/4,0004",
        "Oral (withdrawn),walls,n/a,2025-12-31,https://example.org/5,0005",
        "Poster,tides,7,2026-03-31,https://example.org/6,0006",
    ]
    rows = [
        f'S-{number},{2020 + number % 2},https://example.net/{number},"{abstract}",{own},;;;;;;'
        for number, (abstract, own) in enumerate(zip(ABSTRACTS, cells, strict=True), 1)
    ]
    return "\n".join(["id,year,url,abstract,Status,Keywords,Cited by,Submitted,Slides,Booth,Notes to self", *rows])
