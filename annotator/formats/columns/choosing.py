"""Finds the columns that could hold each field, and those that seem to but are not used."""

import re
from collections.abc import Iterable, Mapping, Sequence

from annotator.formats.columns import headers, values
from annotator.formats.vocabulary import Vocabulary, folded

# Some of each column's values, without the empty ones.
Sample = Mapping[str, Sequence[str]]
Candidates = dict[str, list[str]]

# CNKI names each column twice, as in "Title-题名".
_BILINGUAL = re.compile("[A-Za-z]+-([\u4e00-\u9fff]+|DOI)")
# Known names that give way to a plainer one, as "Description" does to "Your abstract".
_LOOSE_NAMES = frozenset({"summary", "description", "text", "displayname", "date", "published", "venueid"})
_PERSONAL = frozenset({"name", "fullname", "yourname", "yourfullname", "whatisyourname"})
_TELLING_VALUES = ("doi", "url", "year")
_IMPORTANT = ("title", "abstract", "authors", "doi")


def candidates(
    names: Iterable[str], vocabulary: Vocabulary, chosen: Mapping[str, str], sample: Sample | None = None
) -> Candidates:
    """For each field the columns that could hold it, the likeliest first. A person's choice is the only one.

    Known names come first, then names with the right words, and then columns whose values say what they are.
    """
    names = list(names)
    present = _by_folded_name(names)
    found = vocabulary.candidates(present)
    if vocabulary.is_open and not is_our_export(names):
        _add_guesses(found, names, sample or {})
    picked = {field: _picked(column, names, present) for field, column in chosen.items()}
    taken = {name for columns in picked.values() for name in columns}
    if "authors" in picked:
        found["coauthors"] = []
    return {field: [name for name in columns if name not in taken] for field, columns in found.items()} | picked


def known_fields(names: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    """The fields that have a column under one of their known names."""
    return {field for field, columns in vocabulary.candidates(_by_folded_name(list(names))).items() if columns}


def is_our_export(names: Sequence[str]) -> bool:
    """Our own exports have a column for every field, so one that is empty is not to be looked for elsewhere."""
    return "heading" in names and ("source_ids" in names or "records" in names)


def suspects(unused: Sequence[str], found: Candidates, sample: Sample) -> Candidates:
    """For each field that matters most, the unused columns that seem to hold it."""

    def seems_to_hold(field: str, name: str) -> bool:
        own = sample.get(name, ())
        if name in found[field]:
            return values.could_be(field, own)
        if headers.rules_out(name, field):
            return False
        return (headers.mentions(name, field) or not found[field]) and values.look_like(field, own)

    return {field: [name for name in unused if seems_to_hold(field, name)] for field in _IMPORTANT}


def rival(field: str, found: Candidates, vocabulary: Vocabulary, sample: Sample) -> str:
    """Another column with as good a name as the first, and other values. Empty if there is none."""
    first, *others = found[field] or [""]
    for name in others:
        is_as_good = field in known_fields([name], vocabulary) or headers.words_of(name) == headers.words_of(first)
        if (
            is_as_good
            and (own := sample.get(name))
            and own != sample.get(first)
            and not values.is_form_of_address(own[0])
        ):
            return name
    return ""


def _by_folded_name(names: list[str]) -> dict[str, str]:
    return {folded(both[1] if (both := _BILINGUAL.fullmatch(name)) else name): name for name in reversed(names)}


def _add_guesses(found: Candidates, names: list[str], sample: Sample) -> None:
    known = {name for field, columns in found.items() if field != "doi_within" for name in columns}
    free = [name for name in names if name not in known]
    worded: Candidates = {"title": []}
    for name in sorted(free, key=lambda name: len(headers.words_of(name))):
        for field in headers.fields_named(name):
            if values.could_be(field, sample.get(name, ())):
                worded.setdefault(field, []).append(name)
    worded["abstract"] = [name for name in worded.get("abstract", ()) if name not in worded.get("title", ())]
    worded["coauthors"] = sorted(worded.get("coauthors", ()), key=names.index)
    for field, columns in worded.items():
        found[field] = _ranked(field, found.get(field, []), columns, sample)
    _place_personal_name(found, free, sample)
    if found["volume"] and not found["issue"]:  # as in BibTeX, and in what was made from it
        found["issue"] = [name for name in names if folded(name) in ("number", "no")]
    found["doi_within"] += [name for name in free if headers.words_of(name)[-1:] == ("identifier",)]
    for field in _TELLING_VALUES:
        used = {columns[0] for other, columns in found.items() if columns and other != "doi_within"}
        open_ = (name for name in free if name not in used and not headers.rules_out(name, field))
        if not any(values.could_be(field, sample.get(name, ())) for name in found[field]):
            found[field][:0] = [name for name in open_ if values.look_like(field, sample.get(name, ()))]


def _ranked(field: str, known: list[str], worded: list[str], sample: Sample) -> list[str]:
    """A column named "Title" that is full of "Dr" and "Prof" gives way too."""
    if field == "coauthors":
        return worded
    unfit = [name for name in known if field == "title" and not values.could_be(field, sample.get(name, ()))]
    loose = [name for name in known if folded(name) in _LOOSE_NAMES]
    vague = [name for name in worded if headers.is_vague(name, field)]
    plain = [name for name in (*known, *worded) if name not in (*unfit, *loose, *vague)]
    return list(dict.fromkeys([*plain, *loose, *vague, *unfit]))


def _place_personal_name(found: Candidates, free: list[str], sample: Sample) -> None:
    """ "Name" is the title on a conference's site, and the author on a form."""
    for name in (name for name in free if folded(" ".join(headers.words_of(name))) in _PERSONAL):
        is_person = folded(name) != "name" or values.look_like("authors", sample.get(name, ()))
        if not found["title"] and found["abstract"] and not is_person:
            found["title"] = [name]
        elif is_person and not found["authors"]:
            found["authors"] = [name]


def _picked(column: str, names: list[str], present: Mapping[str, str]) -> list[str]:
    if column in names:
        return [column]
    if column and folded(column) in present:
        return [present[folded(column)]]
    return names[int(column) - 1 : int(column)] if re.fullmatch("[1-9][0-9]{0,4}", column) else []
