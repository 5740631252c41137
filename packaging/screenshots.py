"""Takes the manual's pictures: the real window on the made-up sample, with some work done. Needs a display."""

import html
import os
import random
import tempfile
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.core.addresses import sentences
from annotator.core.anchors import Anchor, PdfPage
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import link_to
from annotator.core.notes.markdown import quotation
from annotator.core.purposes import Purpose
from annotator.core.serving import Access, Member, ServerState
from annotator.project.library.inputs import pasted
from annotator.project.library.pdfs.reading import PdfReader
from annotator.project.teamwork.server.server import Server
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
from annotator.ui.features.group.places import VOTES
from annotator.ui.features.group.printing import to_pdf
from annotator.ui.features.learning.places import TOPICS
from annotator.ui.features.teamwork.background import BackgroundExchange

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "images"


def screen(project: Project) -> None:
    project.sources.import_sample()
    papers = project.papers.find()
    project.tags.add([papers[0], papers[2]], "field work")
    project.tags.add(papers[1], "efficiency", "to discuss")
    for paper, rating in zip(papers, (5, 4, 3, 2), strict=False):
        project.ratings.set(paper, rating)
    project.decisions.set(papers[:2], "include", "Fits the theme")
    project.decisions.set(papers[3], "exclude")
    project.notes.set(papers[1], "Clear idea. Ask how it behaves on source code, where reuse is bursty.")
    project.keep_place({"paper": papers[1]})


def take_notes(project: Project) -> None:
    first, paper = project.papers.each(project.papers.find()[:2])
    passage = Anchor.at(paper.text, *sentences(paper.text)[1])
    project.highlights.add(paper.id, Highlight(passage, "blue", "The main claim", ("efficiency",)))
    link = link_to(first.id, first.heading)
    project.notes.set(
        paper.id, f"## Claim\n{quotation(passage.quote)}\n\n## Doubts\n- **One** data set\n- Compare {link}"
    )


def attach_a_pdf(project: Project, path: Path) -> None:
    """The second paper's PDF is made of the sample's abstracts."""
    paper, *others = project.papers.each(project.papers.find()[1:6])
    columns = "".join(f"<td width='50%'><p>{html.escape(own.text)}</p></td>" for own in others[:2])
    head = f"<h1 align='center'>{html.escape(paper.heading)}</h1><p align='center'>A made-up paper</p>"
    body = f"<h3>1 Introduction</h3><table cellpadding='4'><tr>{columns}</tr></table>"
    path.write_bytes(to_pdf(f"{head}<h3>Abstract</h3><p>{html.escape(paper.text)}</p>{body}"))
    project.attachments.attach([path], paper.id)
    with PdfReader() as reader:
        text = reader.open(path).content(0).text.text
    page = PdfPage(project.papers.get(paper.id).pdfs[0].digest, 0)
    project.highlights.add(paper.id, Highlight(Anchor.at(text, *sentences(text)[2], page), comment="How it works"))


def vote(project: Project) -> None:
    shortlist, chance = project.papers.find()[:16], random.Random(3)
    project.purposes.start(Purpose.GROUP)
    project.reviewers.add(*(members := [f"Member {letter}" for letter in "ABCDEF"]))
    project.shortlists.nominate(shortlist, first_term="Spring")
    votes = [f"{p.id},{name},{chance.randint(2, 5)}" for p in project.papers.each(shortlist) for name in members[:5]]
    project.voting.import_ballots([pasted("\n".join(["id,reviewer,rating", *votes]))])
    project.programmes.pick(6)


def review(project: Project) -> None:
    project.shortlists.withdraw(project.papers.find()[1])
    project.purposes.start(Purpose.COMMITTEE)
    project.forms.save(project.forms.templates()["Conference review"])
    paper = project.papers.get(project.papers.find()[1])
    project.ratings.set(paper.id, 4)
    project.answers.set(paper.id, "Summary", "A simple idea that is tested with care, though on **one** data set.")
    project.answers.set(paper.id, "Novelty", 4)
    passage = Anchor.at(paper.text, *sentences(paper.text)[1])
    project.highlights.add(paper.id, Highlight(passage, "blue", questions=("Novelty",)))


def take(window: MainWindow, name: str, screen_key: str = "") -> None:
    assert window.workspace
    window.workspace.services.session.reload()
    if screen_key:
        window.workspace.services.navigation.show_screen(screen_key)
    QTest.qWait(300)
    while not window.workspace.idle:
        QTest.qWait(50)
    window.grab().save(str(PICTURES / f"{name}.png"))


def take_server(window: MainWindow, project: Project) -> None:
    """The server is made up too, so that none has to run."""
    state = ServerState(
        place="“workshop” on db.example.org",
        url="",
        is_chair=True,
        round=project.rounds.current().name,
        to_everyone=False,
        hides_authors=True,
        awaits_opening=False,
        set_aside=(),
        held_back=0,
        unsent=0,
    )
    access = Access.INVITED, Access.CHAIR, Access.INVITED, Access.REVOKED, Access.INVITED, Access.NONE
    members = [Member(f"Member {letter}", own) for letter, own in zip("ABCDEF", access, strict=True)]
    members.append(Member("Organiser", Access.OWNER))
    exchange = window.findChild(BackgroundExchange)
    assert exchange
    exchange.status.last = datetime(2027, 3, 4, 14, 5)
    with patch.multiple(Server, state=lambda _: state, members=lambda _: members):
        exchange.show_server()
        take(window, "server")
    window.dialogs.dismiss()


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ANNOTATOR_HOME": folder, "LOGNAME": "Organiser"}
        with Project.create(path := Path(folder, "Sample.annot")) as project:
            screen(project)
            application = QApplication([])
            window = open_window(Request(path))
            window.resize(1366, 768)
            take(window, "window")
            take_notes(project)
            window.theme.set_mode("dark")
            take(window, "notes")
            window.theme.set_mode("light")
            attach_a_pdf(project, Path(folder, "paper.pdf"))
            take(window, "pdf")
            assert window.workspace
            window.workspace.services.actions.run("pdf")
            take(window, "pdf")
            window.workspace.services.actions.run("pdf")
            project.history.undo()
            project.history.undo()
            vote(project)
            take(window, "votes", VOTES)
            take(window, "topics", TOPICS)
            review(project)
            window.workspace.services.navigation.back_to_list()
            take(window, "form")
            window.workspace.services.actions.run("fill-in")
            take(window, "form")
            take_server(window, project)
            window.close()
            while window.isVisible():
                QTest.qWait(10)
        application.shutdown()


if __name__ == "__main__":
    main()
