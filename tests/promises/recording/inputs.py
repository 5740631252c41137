"""The made-up files that a release is given to work on."""

import csv
from pathlib import Path

SUBJECTS = {
    "Owls hunt by ear": "Barn owls find voles under snow. We record their wing beats at dusk in frozen fields.",
    "Bridges hum before they crack": "A cheap sensor hears steel tire. It plans repairs through storms and traffic.",
    "Lichens date stone walls": "Lichens grow slowly and evenly, so their width tells historians the age of a wall.",
    "Tides that turn mills": "A model of estuaries predicts the flow at a mill from a handful of buoys and a chart.",
    "蜜蜂的舞蹈 and how to read it": "Bees dance to show where flowers are. We read the direction from video of hives.",
    "Kites as masts": "A kite lifts a camera higher than a mast. We measure how long it stays up in gusty wind.",
    "Owls that nest in barns": "Barn owls raise more young where voles abound. We count their nests over ten winters.",
    "Bread that rises in the cold": "Rye dough rises overnight in a cold bakery, and its crust keeps for a week.",
}
FAMILIES = ("Müller", "Okafor", "Tanaka", "Silva", "Novak", "Haddad", "Lindqvist", "Quispe")
NOTICE = "This abstract is made up."

# The first is certainly the first paper again. The second may be the third paper, which a person has to decide.
SECOND_SOURCE = f"""\
TY  - JOUR
ID  - R1
TI  - Owls hunt by ear
AU  - Müller, Ada
PY  - 2011
DO  - 10.5555/made-up.1
ER  -

TY  - JOUR
ID  - R2
TI  - Lichens date stone walls
AU  - Tanaka, Ada
PY  - 2016
JO  - Made-up Letters
AB  - A second survey of the valley measures lichens on each stone wall, and corrects their ages. {NOTICE}
ER  -
"""


def write_inputs(folder: Path):
    papers = [_paper(number, title, text) for number, (title, text) in enumerate(SUBJECTS.items(), 1)]
    _write_table(folder / "made-up.csv", papers)
    _write_table(folder / "labelled.csv", [paper | {"relevant": int("owls" in paper["abstract"])} for paper in papers])
    _write_table(folder / "people.csv", [{"name": "Cy", "email": "cy@example.org", "capacity": 3}])
    _write_table(folder / "conflicts.csv", [{"paper": "S2", "reviewer": "Cy"}])
    _write_table(folder / "bids.csv", [{"paper": "S1", "reviewer": "Ann", "bid": 1}])
    votes = [{"id": f"S{n}", "reviewer": name, "rating": 1 + n % 3} for name in ("Ann", "Bo") for n in range(1, 7)]
    _write_table(folder / "votes.csv", votes)
    (folder / "made-up.ris").write_text(SECOND_SOURCE, encoding="utf-8")


def _paper(number, title, text):
    return {
        "id": f"S{number}",
        "title": title,
        "abstract": f"{text} {NOTICE}",
        "authors": f"{FAMILIES[number - 1]}, Ada; Example{number}, Ben",
        "year": 2010 + number,
        "venue": "Journal of Made-up Results",
        "volume": number,
        "issue": 2,
        "pages": f"{number}0-{number}9",
        "doi": f"10.5555/made-up.{number}",
        "url": f"https://example.org/made-up/{number}",
        "track": "Made-up posters",
    }


def _write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
