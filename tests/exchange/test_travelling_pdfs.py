"""PDFs go to screeners inside their files and through a shared folder, and come back."""

import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from annotator import Project
from annotator.project.teamwork.syncing import join
from tests.made_up import papers
from tests.made_up_pdfs import OWLS, OWLS_ABSTRACT, PAPERS_CSV, SCAN, TIDES, TIDES_ABSTRACT, article, encrypted

NOTE = "/Annots [<< /Subtype /Text /Rect [0 0 9 9] /T (Wrenfield) /Contents (Fix this) >>]"
OWLS_PDF = article(OWLS, OWLS_ABSTRACT, info="/Author (Wrenfield)", page_entries=NOTE)
TIDES_PDF = article(TIDES, TIDES_ABSTRACT, authors="Cy Moreau")


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda path, **options: stack.enter_context(Project.open(path, **options))


@pytest.fixture
def lead(empty, write):
    """Ann has the owls and the kites, and Bo the tides. The kites have no PDF."""
    empty.sources.import_files([write("papers.csv", PAPERS_CSV)])
    empty.attachments.attach([write("Wrenfield 2024.pdf", OWLS_PDF), write("tides.pdf", TIDES_PDF)])
    empty.reviewers.add("Ann", "Bo")
    empty.assignments.add([1, 3], "Ann")
    empty.assignments.add(2, "Bo")
    return empty


def contents(project):
    files = project.attachments.files
    return [files.locate(pdf).read_bytes() for paper in papers(project) for pdf in paper.pdfs]


def test_a_file_carries_its_reviewers_pdfs_only_when_asked(lead, opened, tmp_path):
    lead.exchange.send(tmp_path / "plain.annot", "Ann")
    lead.exchange.send(tmp_path / "full.annot", "Ann", pdfs=True)
    assert (tmp_path / "full.annot").read_bytes().count(b"%PDF") == 1
    plain, full = opened(tmp_path / "plain.annot"), opened(tmp_path / "full.annot")
    assert (plain.attachments.files.gather(), contents(full)) == (1, [OWLS_PDF])
    trial = plain.exchange.receive([full.path], trial=True)
    assert (trial.pdfs, len(plain.attachments.files.missing())) == (1, 1)
    assert str(plain.exchange.receive([full.path])) == "Received the file of 1 PDF" and contents(plain) == [OWLS_PDF]
    full.backups.make("daily")
    assert b"%PDF" not in full.backups.all()[0].path.read_bytes() and full.check().ok


def test_hidden_authors_are_in_no_name_metadata_or_note_of_a_pdf(lead, opened, write, tmp_path):
    lead.attachments.attach([write("locked.pdf", encrypted(OWLS_PDF))], 3)
    lead.rounds.change(hides_authors=True)
    packed = lead.exchange.write(tmp_path / "ann.annot", "Ann", pdfs=True).packed
    assert (packed.pdfs, packed.names) == (1, 1) and "printed on their pages" in packed.warnings[-1]
    assert b"Wrenfield" not in (tmp_path / "ann.annot").read_bytes()
    anns = opened(tmp_path / "ann.annot")
    assert [paper.pdfs[0].name for paper in (anns.papers.get(1), lead.papers.get(1))] == ["PDF 1.pdf"] * 2
    assert anns.papers.find("pdf:voles") == [1]
    lead.papers.get(1).pdfs[0].path.unlink()
    assert "arrived altered" in lead.exchange.receive([anns.path]).warnings[-1]
    assert len(lead.attachments.files.missing()) == 1


@pytest.mark.parametrize("as_it_is", [True, False])
def test_a_pdf_that_a_screener_found_comes_back_and_a_removal_does_not(lead, opened, write, tmp_path, as_it_is):
    lead.exchange.send(tmp_path / "ann.annot", "Ann")
    anns = opened(tmp_path / "ann.annot")
    owls, kites = papers(anns)
    anns.attachments.attach([write("kites.pdf", SCAN)], kites.id)
    anns.attachments.remove(owls.id, owls.pdfs[0])
    anns.exchange.send(tmp_path / "back.annot")
    anns.close()
    report = lead.exchange.receive(
        [anns.path.rename(tmp_path / "mailed.annot") if as_it_is else tmp_path / "back.annot"]
    )
    assert (str(report), contents(lead)) == ("Received 1 PDF, 2 held back", [OWLS_PDF, TIDES_PDF, SCAN])


@pytest.mark.parametrize("with_pdfs", [True, False])
def test_a_whole_copy_that_comes_back_as_it_is_has_its_new_pdf_or_says_so(lead, opened, write, tmp_path, with_pdfs):
    lead.exchange.send(tmp_path / "copy.annot", pdfs=with_pdfs)
    with Project.open(tmp_path / "copy.annot", reviewer="Bo") as bos:
        bos.attachments.attach([write("kites.pdf", SCAN)], 3)
    warnings = lead.exchange.receive([bos.path.rename(tmp_path / "mailed.annot")]).warnings
    assert len(lead.attachments.files.missing()) == sum("Not inside" in own for own in warnings) == (not with_pdfs)


def test_a_digest_from_another_copy_names_no_file_outside_the_folder(lead, opened, tmp_path):
    lead.exchange.send(path := tmp_path / "copy.annot", pdfs=True)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("UPDATE carried_pdf SET digest = '../' || digest")
        file.execute("UPDATE fact SET key = '../' || key WHERE kind = 'attachment'")
    copy = opened(path)
    copy.check(rebuild=True)
    assert (copy.attachments.files.gather(), contents(copy), list(tmp_path.glob("?" * 64 + ".pdf"))) == (0, [], [])


def test_a_shared_folder_holds_each_pdf_once_and_none_that_is_only_linked(lead, opened, write, tmp_path):
    shared = tmp_path / "shared"
    lead.pdfs.link(3, write("mine.pdf", SCAN))
    lead.syncing.sync(shared)
    arriving = shared / "pdfs" / lead.papers.get(2).pdfs[0].path.name
    arriving.write_bytes(TIDES_PDF[:99])
    join(tmp_path / "bo.annot", shared)
    bos = opened(tmp_path / "bo.annot", reviewer="Bo")
    assert (bos.syncing.sync(shared).warnings, bos.papers.find("has:pdf")) == (["Still to arrive: 1 PDF."], [1, 2])
    arriving.write_bytes(TIDES_PDF)
    lead.attachments.share(3, lead.papers.get(3).pdfs[0])
    assert [project.syncing.sync(shared).warnings for project in (lead, bos)] == [[], []]
    assert len(list((shared / "pdfs").iterdir())) == 3 and lead.pdfs.of(3) is None
    shutil.rmtree(shared)
    assert contents(bos) == [OWLS_PDF, TIDES_PDF, SCAN]
