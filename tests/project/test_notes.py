import pytest

from annotator import AnnotatorError, Project
from annotator.core.addresses import own_address, search_address
from annotator.core.anchors import Anchor
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import link_to
from annotator.core.notes.markdown import defused, escaped, to_html
from tests.made_up import ABSTRACTS

HOSTILE = "<img src=x> ![a](http://b/c.png) [d](file:///etc/passwd) [e](javascript:f) <b>"


def test_markdown_renders_and_loads_nothing():
    html = to_html(f"**bold** [[paaaaaaaaaaaa|<Hoot>]] [web](https://example.org) `[[pbbbbbbbbbbbb]]`\n\n{HOSTILE}")
    assert '<strong>bold</strong> <a href="annotator:paper/paaaaaaaaaaaa">&lt;Hoot&gt;</a> <a href="https://ex' in html
    assert not any(text in html for text in ("<img", "<b>", 'href="file', 'href="java', "paper/pbbb"))
    assert defused(r"<b> \<b> \\<b> ![a](b) 1 < 2") == r"\<b> \<b> \\\<b> \![a](b) 1 < 2"


@pytest.mark.parametrize(
    "text", ["# a *b* _c_ `d`", "1. a", "- a", "---", "[[paaaaaaaaaaaa]]", "a\\", "2024 was", "~~a~~"]
)
def test_escaped_text_stays_text(text):
    assert to_html(escaped(text)) == f"<p>{text}</p>\n"


@pytest.mark.parametrize(
    ("quote", "now", "found"),
    [
        ("dates a stone wall", "dates a dry-stone wall", "dates a dry-stone"),
        ("their width dates a stone wall", "THEIR WIDTH dates a stone wall", "THEIR WIDTH dates a stone wall"),
        ("ten", "10", "10"),
    ],
)
def test_a_highlight_follows_its_words_through_a_correction(quote, now, found):
    text = ABSTRACTS[2]
    anchor, changed = Anchor.at(text, text.index(quote), text.index(quote) + len(quote)), text.replace(quote, now)
    assert changed[slice(*anchor.locate(changed))].startswith(found)
    assert anchor.locate(ABSTRACTS[4]) is None


def test_a_highlight_is_evidence_and_survives_a_merge_and_a_renamed_tag(project):
    project.highlights.add(3, Highlight(Anchor("stone wall"), "pink", "How?", ("method",), decides=True))
    project.tags.rename("method", "dating")
    project.duplicates.merge([1, 3])
    (highlight,) = project.highlights.yours(1)
    assert (highlight.colour, highlight.remarks) == ("pink", "How? · Evidence for the tag dating, the decision")
    assert project.papers.get(1).tags == ("dating",)


def test_links_are_found_through_merges_and_not_through_blinding(project, ids):
    project.notes.set(1, f"Compare {link_to(ids[2], 'Lichens [grow]')}.")
    project.notes.set(4, f"Only a mention of {ids[2]}.")
    project.duplicates.merge([2, 3])
    assert [id_ for id_, _ in project.notebook.links_to(ids[1])] == [ids[0]]
    project.highlights.add(5, Anchor("蜜蜂"))
    project.rounds.change(blind=True)
    project.reviewers.act_as("Bo")
    assert project.notebook.links_to(ids[1]) == project.notebook.find() == project.notebook.versions(1) == []


def test_the_notebook_finds_by_word_and_tag_and_keeps_versions(project):
    for text in ("First thought", "Second thought", ""):
        project.notes.set(2, text)
    project.notes.set(1, "Voles everywhere")
    project.notes.set(3, "My own doubts", private=True)
    project.highlights.add(3, Highlight(Anchor("stone wall"), comment="Doubtful", tags=("walls",)))
    assert [jotting.paper for jotting in project.notebook.find("doubt")] == [3, 3]
    assert [len(project.notebook.find(tag=tag)) for tag in (None, "walls", "none")] == [3, 2, 0]
    assert [version.text for version in project.notebook.versions(2)] == ["Second thought", "First thought"]


def test_a_linked_pdf_is_checked_and_never_sent(project, write, tmp_path):
    for name, content in (("run.sh", "%PDF"), ("fake.pdf", "#!/bin/sh")):
        with pytest.raises(AnnotatorError, match="is not a PDF"):
            project.pdfs.link(1, write(name, content))
    project.pdfs.link(1, write("secret owls.pdf", "%PDF-1.4"))
    assert project.pdfs.of(1) == tmp_path / "secret owls.pdf"
    project.preferences.set_words([" owls ", "owls", ""], ["survey"])
    project.exchange.send(tmp_path / "sent.annot")
    assert b"secret owls" not in (tmp_path / "sent.annot").read_bytes()
    with Project.open(tmp_path / "sent.annot") as sent:
        assert (sent.preferences.aids().green, sent.preferences.aids().red) == (("owls",), ("survey",))


def test_a_paper_is_looked_for_by_its_doi_or_its_first_sentence(project):
    assert search_address(project.papers.get(1)) == "https://duckduckgo.com/?q=Owls+hunt+by+ear."
    project.papers.correct(1, {"url": "file:///etc/passwd"})
    assert own_address(project.papers.get(1)) == ""
    project.papers.correct(1, {"doi": "10.1000/a#b"})
    assert own_address(project.papers.get(1)) == "https://doi.org/10.1000/a%23b"
