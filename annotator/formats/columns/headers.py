"""What a column's name says, word by word: "Title of your talk" is a title, and "Session title" is none."""

import re
from functools import lru_cache

from annotator.core.words import words

_BRACKETS = re.compile(r"\([^()]*+\)?|\[[^\[\]]*+\]?")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=\d)")
_QUESTION_NUMBER = re.compile(r"\AQ?\d+\W+")
_ADVICE = re.compile(r"[?:*]|\. |, | [-–—] ")
_MOST_WORDS = 14


def _set(text: str) -> frozenset[str]:
    return frozenset(words(text))


# A name has one of these words if its column holds the field.
_KEY_WORDS = {
    "title": _set("title titel titre titulo titolo название"),
    "abstract": _set(
        """abstract summary synopsis description zusammenfassung kurzfassung beschreibung resume resumen resumo
        riassunto аннотация"""
    ),
    "authors": _set(
        """author authors authorships speaker speakers presenter presenters creator creators autor autoren autores
        auteur auteurs авторы contrib contributors persons"""
    ),
    "coauthors": _set("coauthor coauthors cospeaker cospeakers copresenter copresenters"),
    "year": _set("year date issued published posted"),
    "venue": _set("journal venue periodical proceedings conference source container booktitle revue revista"),
    "volume": _set("volume vol"),
    "issue": _set("issue"),
    "pages": _set("page pages pagination"),
    "last_page": _set("page"),
    "doi": _set("doi"),
    "url": _set("url link uri linkout website web site"),
}
_FILLERS = _set(
    """the of your their a an and or s please enter list all info information data metadata attributes fields value
    bib bibjson biblio citation article paper item record document work dc dcterms prism meta front"""
)
# These fields go by few names, so every other word has to be one of theirs.
_QUALIFIERS = {
    "authors": _set(
        """name names display full raw string first main lead primary presenting submitting talk presentation poster
        submission proposal abstract who is are what in order group person"""
    ),
    "year": _set(
        """publication pub cover first print online issue journal registration submit struct study status module
        protocol section post origin"""
    ),
    "venue": _set("title name display full abbreviation abbrev publication primary location host anthology in"),
    "volume": _set("journal number no"),
    "issue": _set("journal number no"),
    "pages": _set("journal first start starting beginning range"),
    "last_page": _set("journal last end ending"),
}
_MORE_AUTHORS = _set("co other additional further second third")
_QUALIFIERS["coauthors"] = _QUALIFIERS["authors"] | _KEY_WORDS["authors"] | _MORE_AUTHORS
_LAST = _set("last end ending")
# The other fields go by many names, and it is these words that rule one out.
_OTHER_THINGS = _set(
    """session sessions track room event day source journal conference venue container series book volume issue
    collection parent related reference references cited citing grant funding funder sponsor license licence image
    figure table thumbnail logo photo file files upload attachment author authors speaker speakers presenter
    institution organization organisation affiliation topic topics concept concepts keyword keywords category
    outcome outcomes arm intervention eligibility design review reviewer decision comment comments"""
)
_ABOUT_A_TEXT = _set(
    """id ids number no code type status language length count url link index confirm agree consent permission
    deadline date score rating match"""
)
_EXCLUDED = {
    "title": _OTHER_THINGS
    | _ABOUT_A_TEXT
    | _set("job position academic professional personal honorific salutation short running sub secondary tertiary")
    | _set("publication periodical abbreviated abbreviation anthology host"),
    "abstract": _OTHER_THINGS | _ABOUT_A_TEXT | _set("graphical bio biography"),
    "doi": _OTHER_THINGS | _set("preprint dataset prefix registration agency"),
    "url": (_OTHER_THINGS - {"source"}) | _set("cites citation citations api orcid homepage personal profile video"),
}
_NO_AUTHORS = _set("publisher place city country address location editor editors chair status archive catalog")
_NOT_A_YEAR = _set("id number no nr code count times citations cites page pages start end birth born zip n")
_VAGUE = _set(
    "contributors persons summary synopsis description beschreibung date published posted source site web website"
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Without the advice that a form adds: "2. Abstract (250 words)" is ("abstract",), and "pageInfo" two words."""
    name = _QUESTION_NUMBER.sub("", _BRACKETS.sub(" ", name[:300]))
    found = words(_CAMEL_CASE.sub(" ", name))
    return tuple(words(_CAMEL_CASE.sub(" ", _ADVICE.split(name)[0])) if len(found) > 6 else found)


@lru_cache(maxsize=4096)
def fields_named(name: str) -> frozenset[str]:
    """The fields that a column of this name may hold, if its values agree."""
    said = words_of(name)
    if len(said) > _MOST_WORDS:
        return frozenset()
    found = {field for field in _KEY_WORDS if mentions(name, field) and _allows(field, set(said))}
    is_further = not _MORE_AUTHORS.isdisjoint(said) or any(word.isdigit() and word != "1" for word in said)
    if is_further and mentions(name, "authors") and _allows("coauthors", set(said)):
        found = found - {"authors"} | {"coauthors"}
    return frozenset(found - ({"last_page"} if _LAST.isdisjoint(said) else set()))


def mentions(name: str, field: str) -> bool:
    return not _KEY_WORDS[field].isdisjoint(words_of(name))


def rules_out(name: str, field: str) -> bool:
    """Whether a name says that its column is something else, whatever the values look like."""
    if field == "authors" and not _NO_AUTHORS.isdisjoint(words_of(name)):
        return True
    others = (
        _NOT_A_YEAR if field == "year" else _EXCLUDED.get(field, (_OTHER_THINGS - _KEY_WORDS[field]) | _ABOUT_A_TEXT)
    )
    return not others.isdisjoint(words_of(name))


def is_vague(name: str, field: str) -> bool:
    """Whether a name has none but the field's weaker words, such as "description" for an abstract."""
    return (_KEY_WORDS.get(field, frozenset()) - _VAGUE).isdisjoint(words_of(name))


def _allows(field: str, said: set[str]) -> bool:
    if field in _EXCLUDED:
        return _EXCLUDED[field].isdisjoint(said)
    if "location" in said and "source" not in said:  # OpenAlex has the venue in "primary_location.source"
        return False
    return all(word.isdigit() for word in said - _KEY_WORDS[field] - _QUALIFIERS[field] - _FILLERS)
