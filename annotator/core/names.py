"""Reads and writes people's names: lists of authors, and a reviewer's name with an address."""

import re
from collections.abc import Iterable

from annotator.core.markup import plain

_FULL_WIDTH = str.maketrans("，、；（）", ",,;()")
_NAME_SUFFIX = re.compile(r"(?:[A-Z]\.?[ -]?){1,3}|[JS]r\.?")
GENERATION = re.compile(r"[JS]r\.?|II|III|IV")
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")
_PARTICLE = re.compile(r"(?:van|von|de[nrl]?|di|da|dos|du|la|le|ten|ter|el|al)\b", re.IGNORECASE)
_QUOTED_NAME = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
_AND = re.compile(r",? (?:and|&) ")
_HAN_NAME = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af· ]{2,}")
_INSTITUTION = re.compile(
    r"\b(?:academy|administration|agency|alliance|association|board|bureau|cent(?:er|re)s?|coalition|collaborat\w+"
    r"|college|commission|committee|company|consortium|corporation|council|department|federation|force|foundation"
    r"|fund|gmbh|government|group|hospital|inc|initiative|institut\w*|investigators|laborator\w+|labs?|ltd|ministry"
    r"|nations|network|office|organi[sz]ation|panel|partnership|program(?:me)?|project|research|school|services?"
    r"|society|study|team|trust|union|universit\w+)\b",
    re.IGNORECASE,
)
_EMAIL = r"[^\s@<>()\[\],;:\"]{1,64}+@[^\s@<>()\[\],;:\"]{3,255}+"
# What follows a name without being part of it: an address or an affiliation in brackets, the star of a corresponding
# author, and the number by which DBLP tells namesakes apart.
_REMARK = re.compile(
    rf"(?<=[^\s,;|]) ?(?:\((?:[^()]|\([^()]{{0,200}}+\)){{1,400}}+\)|\[[^\[\]]{{1,200}}+\]|<{_EMAIL}>|(?<= )0\d\d\d|\*)"
    r"\*{0,3}(?= ?(?:[,;|(]|\Z)| and | & )"
)
_ADDRESSED = re.compile(rf"(?P<name>.*?) ?(?:[<(\[](?:mailto:)?(?P<email>{_EMAIL})[>)\]]|(?<!\S)(?P<bare>{_EMAIL}))")
# Springer's tables have nothing between names: "Ann LeeBo Roy".
_JOINT = re.compile(r"(?<!\bMac)(?<!\bVan)(?<!\bDel)(?<!\bFitz)(?<!\b(?:Mc|De|Di|Du|Da|La|Le|El|Al))(?<=[^\W\d])(?=\w)")


def parse_authors(text: str) -> tuple[str, ...]:
    """The names in one string, divided by the first of `;`, `|`, "and" or commas that fits.

    "Lee, A. and Roy, B." and "Ann Lee, Bo Roy" are two names each; "Lee, Ann" is one.
    """
    text = _tidied(text)
    if text == "[]" or (text.startswith(("['", '["')) and text.endswith("]")):  # a list as Python prints it
        return _names(single or double for single, double in _QUOTED_NAME.findall(text))
    for separator in (";", "|"):
        if separator in text:
            return _names(text.split(separator))
    if _are_han_names(text):
        return _names(text.split(","))
    parts = _AND.split(text)
    if len(parts) > 1 and all(part.count(",") == 1 for part in parts):
        return _names(parts)
    if len(parts) == 1 and "," not in text:
        return _unglued(text)
    return _names(name for part in parts for name in _split_commas(part))


def names_on_line(line: str) -> tuple[str, ...]:
    """The names where a format asks for one, as after RIS's `AU`. The line is divided only if it plainly has several.

    "García Márquez, Gabriel José" is one name, so "Ann Lee, Bo Roy" has to be one too.
    """
    line = _tidied(line)
    line = line.removesuffix(",") or line
    if ";" in line:
        return _names(name.strip().removesuffix(",") for name in line.split(";"))
    is_plain = "," not in line or (line.count(",") == 1 and line.isascii() and " " not in line.partition(",")[0])
    if is_plain and not _AND.search(line):  # as nearly every line is
        return _names([line])
    names = parse_authors(line)
    if len(names) < 2 or _INSTITUTION.search(line):
        return (line,)
    are_whole = all(" " in name for name in names) and not _is_one_inverted_name(line, names)
    return names if are_whole or _are_han_names(line) else (line,)


def without_remarks(text: str) -> str:
    """One name or several, without what stands in brackets after each. An institution keeps its abbreviation."""
    if not re.search(r"[(\[<*0（]", text) or text.startswith("["):
        return text
    text = text.translate(_FULL_WIDTH)

    def kept(found: re.Match[str]) -> str:
        name = re.split("[,;|)]", text[max(found.start() - 100, 0) : found.start()])[-1]
        return found[0] if _INSTITUTION.search(name) and "@" not in found[0] else ""

    return _REMARK.sub(kept, text)


def joined_authors(names: Iterable[str]) -> str:
    """One string that `parse_authors` divides into the same names. A last `;` keeps a lone name whole."""
    names = tuple([name.replace(";", ",") for name in names])
    text = "; ".join(names)
    return text if len(names) > 1 or parse_authors(text) == names else f"{text};"


def is_institution(name: str) -> bool:
    return _INSTITUTION.search(name) is not None


def family_first(name: str) -> str:
    """Both "Ada van Loon" and "van Loon A" with a comma after "van Loon", as reference managers need a person's name.

    An institution, a single word and a name that has a comma stay as they are.
    """
    parts = name.split()
    if not 1 < len(parts) < 7 or "," in name or is_institution(name) or not all(map(_is_name_part, parts)):
        return name
    generation = [parts.pop()] if len(parts) > 2 and GENERATION.fullmatch(parts[-1]) else []
    initials = _trailing_initials(parts)
    if 0 < initials < len(parts):
        family, given = parts[:-initials], parts[-initials:]
    else:
        particles = (at for at, part in enumerate(parts[:-1]) if at and _PARTICLE.fullmatch(part))
        start = next(particles, len(parts) - 1)
        family, given = parts[start:], parts[:start]
    return ", ".join([" ".join(family), " ".join(given), *generation])


def surname(name: str) -> str:
    """A person's family name as plain text."""
    return plain(family_first(name)).partition(",")[0]


def name_and_email(text: str) -> tuple[str, str]:
    """The two parts of `Ann Lee <ann@example.org>`. An address by itself is also the name."""
    text = " ".join(text.split())
    found = _ADDRESSED.fullmatch(text) if "@" in text and len(text) < 500 else None
    if found is None:
        return text, ""
    email = found["email"] or found["bare"]
    return found["name"].strip(" \"',") or email, email


def typed_people(text: str) -> list[str]:
    """Divides what was typed or pasted from a mail's header, at semicolons or lines if it has any, else at commas."""
    signs = ";\n" if re.search("[;\n]", text.strip()) else ","
    text = re.sub(r"(?<=>) ?,", signs[0], text)  # whatever follows an address is another person
    return list(_names(re.findall(rf'(?:"[^"]*+"|[^{signs}])+', text)))


def _tidied(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_FULL_WIDTH)).split())


def _are_han_names(text: str) -> bool:
    """With one comma and a space, as in "山田, 太郎", it is a family name and a given name."""
    is_inverted = text.count(",") == 1 and ", " in text
    return not text.isascii() and not is_inverted and all(map(_HAN_NAME.fullmatch, _names(text.split(","))))


def _is_one_inverted_name(line: str, names: tuple[str, ...]) -> bool:
    """Two parts are a family name and given names, unless each has initials of its own."""
    has_initials = all(any(map(_INITIALS.fullmatch, name.split())) for name in names)
    return len(names) == 2 and line.count(",") < 3 and not _AND.search(line) and not has_initials


def _is_name_part(word: str) -> bool:
    return (word[0].isupper() or _PARTICLE.match(word) is not None) and not any(map(str.isdigit, word))


def _trailing_initials(parts: list[str]) -> int:
    """How many words at the end are initials. In "Ann LEE" and "ANN LEE", the last word is a family name."""
    if len(parts[-1]) > 2 and parts[-1].isalpha() and re.search("[AEIOUY]", parts[-1]):
        return 0
    return next((at for at, part in enumerate(reversed(parts)) if not _INITIALS.fullmatch(part)), len(parts))


def _unglued(text: str) -> tuple[str, ...]:
    if text.count(" ") < 2 or is_institution(text):
        return _names([text])
    names, start = [], 0
    for at in (found.start() for found in _JOINT.finditer(text)):
        if text[at - 1].islower() and text[at].isupper() and " " in text[start:at] and " " in text[at:]:
            names.append(text[start:at])
            start = at
    return _names([*names, text[start:]])


def _split_commas(text: str) -> list[str]:
    names: list[str] = []
    pieces = _names(text.split(","))
    for piece in pieces:
        is_open = bool(names) and "," not in names[-1]
        # In a list, "Di Wu" and "Le Song" are whole names, and "van Loon" is not.
        has_particle = is_open and _PARTICLE.match(names[-1]) and (names[-1][0].islower() or " " not in piece)
        is_surname = is_open and (" " not in names[-1] or has_particle)
        if (
            is_surname
            or (names and _NAME_SUFFIX.fullmatch(piece))
            or (is_open and len(pieces) == 2 and " " not in piece)
        ):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _names(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, parts) if name)
