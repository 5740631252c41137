"""What RIS, BibTeX and CSL-JSON carry to a reference manager, and that it all comes back as it was."""

import html
import json
import re

import bibtexparser
import pytest
import rispy

from annotator import Project
from annotator.core.anchors import Anchor
from annotator.core.notes.links import link_to
from annotator.project.library.inputs import Bring, ReadOptions
from tests.made_up import ABSTRACTS, papers

HEADING = "Hoot: a listener that finds voles under snow"
NAMED = "title,authors\nTides and mills,Ada Lovelace; Roy B; Owl Health Organization\n"
ALL = ReadOptions(bring=frozenset(Bring))


@pytest.fixture
def worked(empty):
    empty.sources.import_text(f"Bird Papers 2026\n\n{ABSTRACTS[0]}\n\n{ABSTRACTS[1]}")
    empty.sources.import_text(NAMED)
    owls, _, tides = papers(empty)
    empty.tags.add(owls.id, "night", "to read")
    empty.decisions.set(owls.id, "exclude", "No mills")
    empty.highlights.add(owls.id, Anchor("Owls hunt"))
    empty.notes.set(tides.id, f"Is a<b and c>d? See [[{owls.id}]] and {link_to(owls.id, owls.heading)}.")
    return empty


def exported(project, path):
    project.exports.save(path)
    return path.read_text(encoding="utf-8")


def test_ris_has_what_zotero_keeps(worked, tmp_path):
    owls, _, tides = rispy.loads(exported(worked, tmp_path / "a.ris"))
    assert (owls["title"], owls["secondary_title"], owls["year"]) == (HEADING, "Bird Papers 2026", "2026")
    said = " ".join(owls["notes"])
    for part in ("Highlight: “Owls hunt”", "Decision: exclude", "Reason: No mills", "Title derived from the abstract"):
        assert part in said
    assert tides["authors"] == ["Lovelace, Ada", "Roy, B", "Owl Health Organization"]
    assert tides["notes"] == ["<p>Is a&lt;b and c&gt;d? See Hoot and Hoot.</p>"]


def test_bibtex_has_what_zotero_keeps(worked, tmp_path):
    owls, _, tides = bibtexparser.parse_string(exported(worked, tmp_path / "a.bib")).entries
    assert (owls["title"], owls["journal"], owls["annote"]) == (HEADING, "Bird Papers 2026", "Highlight: “Owls hunt”")
    assert owls["comment"].startswith("Decision: exclude\nReason: No mills\nTitle derived from the abstract")
    assert tides["author"] == "Lovelace, Ada and Roy, B and {Owl Health Organization}"


def test_csl_has_tags_and_the_decision_in_the_note_that_zotero_keeps(worked, tmp_path):
    owls, _, tides = json.loads(exported(worked, tmp_path / "a.json"))
    assert "Decision: exclude\nReason: No mills\nTags: night; to read\n" in owls["note"]
    assert tides["author"][::2] == [{"family": "Lovelace", "given": "Ada"}, {"literal": "Owl Health Organization"}]


@pytest.mark.parametrize("suffix", [".ris", ".bib", ".json"])
def test_they_read_back_as_the_same_untitled_papers(worked, tmp_path, suffix):
    text = exported(worked, tmp_path / f"a{suffix}")
    with Project.create(tmp_path / "other.annot") as other:
        other.sources.import_files([tmp_path / f"a{suffix}"], options=ALL)
        assert [(p.id, p.fields, p.tags, p.reason) for p in papers(other)] == [
            (p.id, p.fields, p.tags, p.reason) for p in papers(worked)
        ]
        assert [[note.text for note in paper.notes] for paper in papers(other)] == [
            ["Highlight: “Owls hunt”"],
            [],
            ["Is a<b and c>d? See Hoot and Hoot."],
        ]
        assert exported(other, tmp_path / f"b{suffix}").count("Bird Papers 2026") >= text.count("Bird Papers 2026")


def test_they_also_come_back_from_zotero_with_a_title_that_was_corrected_there(worked, tmp_path):
    """Zotero drops our ids and the tags `U1` and `U2`, and writes each note as HTML."""
    text = re.sub(r"(?m)^(?:ID|U1|U2)  - .*\n", "", exported(worked, tmp_path / "a.ris"))
    note = re.compile(r"(?<=N1  - )[^<].*?(?=\n[A-Z][A-Z0-9]  - )", re.DOTALL)
    text = note.sub(lambda found: "<p>" + html.escape(found[0]).replace("\n", "<br/>") + "</p>", text)
    text = text.replace(f"TI  - {papers(worked)[1].heading}", "TI  - The real title")
    with Project.create(tmp_path / "other.annot") as other:
        other.sources.import_text(text, options=ALL)
        owls, second, _ = papers(other)
        assert (owls.id, owls.decision, owls.reason) == (papers(worked)[0].id, "exclude", "No mills")
        assert second.fields.title == "The real title"


def test_the_neurips_listings_go_out_with_titles_and_come_back_without(empty, listings, tmp_path):
    empty.sources.import_files(listings)
    assert all(entry["title"] for entry in rispy.loads(exported(empty, tmp_path / "a.ris")))
    exported(empty, tmp_path / "a.bib")
    with Project.create(tmp_path / "other.annot") as other:
        assert other.sources.import_files([tmp_path / "a.ris", tmp_path / "a.bib"]).papers == 49
        assert [paper.text for paper in papers(other, "is:untitled")] == [paper.text for paper in papers(empty)]


def test_a_chapter_stays_a_chapter(empty, tmp_path):
    empty.sources.import_text("TY  - CHAP\nTI  - Owls\nT2  - Handbook of Birds\nPB  - Made-up Press\nER  - \n")
    assert "TY  - CHAP" in exported(empty, tmp_path / "a.ris")
    (entry,) = bibtexparser.parse_string(exported(empty, tmp_path / "a.bib")).entries
    assert (entry.entry_type, entry["booktitle"], entry["publisher"]) == (
        "incollection",
        "Handbook of Birds",
        "Made-up Press",
    )
    assert json.loads(exported(empty, tmp_path / "a.json"))[0]["type"] == "chapter"
