from dataclasses import replace

import pytest

from annotator.core.anchors import Anchor
from annotator.core.errors import AnnotatorError
from annotator.core.ids import name_id
from annotator.core.names import parse_authors
from annotator.core.records import FIELDS, Record, most_complete
from annotator.core.spellings import parse_doi, parse_year
from annotator.core.verdicts import Scale

FULL = Record(
    "Owls", "They hunt.", ("Lee, A.", "Roy, B."), 2024, "Birds", "3", "1", "5-9", "10.1000/x", "http://a.example"
)


@pytest.mark.parametrize(
    ("record", "id_"),
    [
        (FULL, "pvg2vcp4te4jt"),
        (Record(abstract="They hunt."), "ptgnow5dghqom"),
        (Record(abstract="蜜蜂会跳舞"), "po3up6bdl2bez"),
    ],
)
def test_the_recipe_for_record_ids_is_frozen(record, id_):
    assert record.id == id_


def test_the_recipe_for_name_ids_is_frozen():
    assert name_id("tag", " ＥＥＧ ") == name_id("tag", "eeg") == "n4pa2bcrrozzp"


def test_id_ignores_spacing_and_composition_only():
    assert Record(title="Caf\u00e9  au\nlait").id == Record(title=" Cafe\u0301 au lait").id
    assert len({Record(title=title).id for title in ("café", "Café", "cafe", "кафе", "кофе")}) == 5


@pytest.mark.parametrize("name", FIELDS)
def test_every_field_counts_towards_the_id(name):
    assert replace(FULL, **{name: getattr(Record(), name)}).id != FULL.id


def test_a_paper_shows_the_most_complete_value_of_each_field():
    shown = most_complete(
        [Record(title="Owls", abstract="They hunt."), Record(abstract="They hunt at night.", year=2020)]
    )
    assert shown == Record(title="Owls", abstract="They hunt at night.", year=2020)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Lee, A.; Roy, B.", ("Lee, A.", "Roy, B.")),
        ("Lee, Ann and Roy, Bo", ("Lee, Ann", "Roy, Bo")),
        ("Ann Lee, Bo Roy, and Cy Ito", ("Ann Lee", "Bo Roy", "Cy Ito")),
        ("Lee, A., van Roy, B. C.", ("Lee, A.", "van Roy, B. C.")),
        ("Lee A., Roy B.", ("Lee A.", "Roy B.")),
        ("Lee, Ann", ("Lee, Ann",)),
        ("", ()),
    ],
)
def test_authors_stay_whole(text, names):
    assert parse_authors(text) == names


def test_years_and_dois_are_found_in_any_spelling():
    assert [parse_year(text) for text in ("2025.0", "3 May 2025", "20250503", "soon")] == [2025, 2025, 2025, None]
    assert parse_doi("https://doi.org/10.1000/x.1") == "10.1000/x.1"


def test_scales_read_their_own_points_only():
    assert Scale.parse("-3-3").read("-2") == -2
    assert Scale.parse("three-way").spell(Scale.parse("three-way").read("Maybe")) == "maybe"
    with pytest.raises(AnnotatorError, match="from 1 to 5"):
        Scale().read("4.5")
    with pytest.raises(AnnotatorError, match="not a scale"):
        Scale.parse("5-1")


def test_an_anchor_finds_its_own_occurrence_after_the_text_changes():
    text = "the cat sat, and then the cat ran"
    anchor = Anchor.at(text, 26, 29)
    assert anchor.locate("At first " + text) == (35, 38)
    assert anchor.locate("no animals") is None
