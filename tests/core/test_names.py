import pytest

from annotator.core.names import (
    family_first,
    name_and_email,
    names_on_line,
    parse_authors,
    typed_people,
    without_remarks,
)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Ann Lee, Bo Roy, Cy Wu", ["Ann Lee", "Bo Roy", "Cy Wu"]),
        ("Di Wu, Bin Wang, Le Song", ["Di Wu", "Bin Wang", "Le Song"]),
        ("Ann Lee and Bo Roy", ["Ann Lee", "Bo Roy"]),
        ("Lee, Ann and Roy, Bo", ["Lee, Ann", "Roy, Bo"]),
        ("Lee, A., Roy, B.", ["Lee, A.", "Roy, B."]),
        ("Lee, Ann, Roy, Bo", ["Lee, Ann", "Roy, Bo"]),
        ("Lee A, Roy B", ["Lee A", "Roy B"]),
        ("甲一，乙二、丙三", ["甲一", "乙二", "丙三"]),
        ("甲一,乙二", ["甲一", "乙二"]),
        ("Ann Lee；Bo Roy；", ["Ann Lee", "Bo Roy"]),
    ],
)
def test_several_names_on_one_line(line, names):
    assert list(names_on_line(line)) == list(parse_authors(line)) == names


@pytest.mark.parametrize(
    "name",
    [
        "García Márquez, Gabriel José",
        "Lee, Ann, Jr.",
        "山田, 太郎",
        "van der Berg, Anna Maria",
        "Ministry of Health, New Zealand",
    ],
)
def test_one_name_on_a_line_stays_whole(name):
    assert names_on_line(name) == (name,)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann LeeBo RoyCy J. Wu", ("Ann Lee", "Bo Roy", "Cy J. Wu")),
        ("Mary McDonald Smith", ("Mary McDonald Smith",)),
        ("Ann Marie LeCun", ("Ann Marie LeCun",)),
    ],
)
def test_names_with_nothing_between_them(text, names):
    assert parse_authors(text) == names


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Lee, Ann (ann@example.org)", "Lee, Ann"),
        ("Ann Lee <ann@example.org>, Bo Roy [bo@example.org]", "Ann Lee, Bo Roy"),
        ("Ann Lee (North College (NC), Oslo; Bird Trust)*; Bo Roy (South College)", "Ann Lee; Bo Roy"),
        ("Robert (Bob) Lee", "Robert (Bob) Lee"),
        ("Owl Health Organization (OHO)", "Owl Health Organization (OHO)"),
    ],
)
def test_what_stands_in_brackets_after_a_name_is_no_part_of_it(text, left):
    assert without_remarks(text) == left


@pytest.mark.parametrize(
    ("name", "inverted"),
    [
        ("Ada Lovelace", "Lovelace, Ada"),
        ("Ada K. van der Berg", "van der Berg, Ada K."),
        ("Lovelace AK", "Lovelace, AK"),
        ("van Loon A. K.", "van Loon, A. K."),
        ("A. K. Lovelace", "Lovelace, A. K."),
        ("Ada LEE", "LEE, Ada"),
        ("Martin King Jr.", "King, Martin, Jr."),
        *((name, name) for name in ["Lovelace, Ada", "甲一", "Plato", "Owl Health Organization", "Friends of the Owl"]),
    ],
)
def test_the_family_name_is_put_first(name, inverted):
    assert family_first(name) == inverted


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("Ann Lee <ann@example.org>, Bo", [("Ann Lee", "ann@example.org"), ("Bo", "")]),
        ('"Lee, Ann" <ann@example.org>, bo@example.org', [("Lee, Ann", "ann@example.org"), ("bo@example.org",) * 2]),
        (
            "Lee, Ann <ann@example.org>; Bo (bo@example.org);",
            [("Lee, Ann", "ann@example.org"), ("Bo", "bo@example.org")],
        ),
    ],
)
def test_people_as_a_mail_program_lists_them(typed, people):
    assert list(map(name_and_email, typed_people(typed))) == people
