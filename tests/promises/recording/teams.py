"""Has a release write the files that a committee, a team with a shared folder and a reading group exchange.

Everything is written to the current folder, which holds the made-up inputs.
"""

import shutil
import typing
from pathlib import Path

from playwright.sync_api import sync_playwright

from annotator import Project
from tests.promises.command_line import run_for_json
from tests.promises.stories import remember_folder

KEPT = (
    "chair.annot",
    "sent-to-ann.annot",
    "sent-to-bo-without-authors.annot",
    "kept-by-ann.annot",
    "returned-by-ann.annot",
    "member.annot",
    "group.annot",
    "ballot.html",
    "votes-ann.csv",
    "votes-bo.csv",
)


def write_committee():
    """Ann has worked in the first round. Bo's file is from a second round, which is blind and hides authors."""
    with Project.create("chair.annot", reviewer="Chair") as project:
        project.sources.import_files(["made-up.csv", "made-up.ris"])
        project.reviewers.add("Ann", "Bo")
        first_round = project.rounds.current().name
        project.rounds.change(criteria="Is it new?", reasons=["Off topic"], labels={5: "Excellent"})
        project.assignments.add(range(1, 8), "Ann")
        project.stances.set_conflict(8, "Ann")
        project.tags.add(1, "birds")
        project.notes.set(1, "The chair's made-up note.")
        project.ratings.set(1, 3)
        project.decisions.set(8, "exclude", "Off topic")
        project.exchange.send("sent-to-ann.annot", "Ann")
        project.rounds.add("Anonymous", "1-5", [1, 7, 8], blind=True)
        project.rounds.change(hides_authors=True)
        project.assignments.add([1, 7], "Bo")
        project.exchange.send("sent-to-bo-without-authors.annot", "Bo")
        project.rounds.use(first_round, remember=True)
    with Project.open(shutil.copy("sent-to-ann.annot", "kept-by-ann.annot")) as project:
        owls, bridges, lichens, tides, bees, kites, _ = project.papers.queue()
        project.ratings.set(owls, 5, "A made-up comment: très bien.", in_turn=True)
        project.ratings.set(bridges, 4)
        project.ratings.set(bridges, 2, "Lower on a second reading.")
        project.tags.add([owls, bees], "birds", "field work")
        project.tags.remove(bees, "birds")
        project.notes.set(owls, "Ann's made-up note,\n\nin **two** paragraphs.")
        project.notes.set(bridges, "Ann's made-up private note.", private=True)
        _highlight(project, owls, "voles under snow", colour="blue", comment="The claim.", tags=("evidence",))
        project.stances.bid(lichens, 1)
        project.stances.bid(tides, -1)
        project.stances.decline(tides)
        project.assignments.skip(lichens)
        project.decisions.set(owls, "include", "Not a reviewer's to decide")
        project.papers.correct(kites, {"title": "Kites as tall masts"})
        project.exchange.send("returned-by-ann.annot")


def _highlight(project, paper, quote, **remarks):
    # The classes come from the signature, because the modules that define them may move.
    highlight, anchor = typing.get_args(typing.get_type_hints(project.highlights.add)["highlight"])
    text = project.papers.get(paper).text
    start = text.index(quote)
    project.highlights.add(paper, highlight(anchor.at(text, start, start + len(quote)), **remarks))


def write_shared_folder():
    """Three people have written to the folder, and two decided one paper differently.

    Ann's copy, member.annot, is behind. It has work of its own to send, with a note that she also wrote elsewhere.
    """
    with Project.create("founder.annot", reviewer="Chair") as project:
        project.sources.import_files(["made-up.csv"])
        project.reviewers.add("Ann", "Bo")
        project.syncing.sync("shared")
    for path, name in (("member.annot", "Ann"), ("laptop.annot", "Ann"), ("bo.annot", "Bo")):
        run_for_json("sync", path, "shared", "--as", name)
    with Project.open("member.annot", reviewer="Ann") as project:
        project.ratings.set(1, 5, "A made-up comment.")
        project.decisions.set(2, "include")
        project.syncing.sync("shared")
        project.notes.set(1, "Written at the desk.")
        project.notes.set(1, "Ann's made-up private note.", private=True)
        project.tags.add(3, "not sent yet")
    with Project.open("laptop.annot", reviewer="Ann") as project:
        project.notes.set(1, "Written on the train.")
        project.syncing.sync("shared")
    with Project.open("bo.annot", reviewer="Bo") as project:
        project.sources.import_files(["made-up.ris"])
        project.ratings.set(1, 2)
        project.tags.add([1, 7], "birds")
        project.decisions.set(2, "exclude", "Off topic")
        _highlight(project, 1, "wing beats", colour="pink")
        project.syncing.sync("shared")
    remember_folder("member.annot", "/made-up/shared")


def write_reading_group():
    """Ann and Bo fill in the ballot in a browser, and Cy does not vote."""
    with Project.create("group.annot", reviewer="Chair") as project:
        project.sources.import_files(["made-up.csv"])
        project.reviewers.add("Ann", "Bo", "Cy")
        project.shortlists.nominate([1, 2, 3, 5])
        project.voting.save_ballot("ballot.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, choices in (("Ann", (-1, 0, 1, -1)), ("Bo", (-1, 1, 0))):
            page = browser.new_context(offline=True).new_page()
            page.goto(Path("ballot.html").absolute().as_uri())
            page.locator("#name").fill(name)
            for card, choice in zip(page.locator("main section").all(), choices, strict=False):
                card.get_by_role("button").nth(choice).click()
            with page.expect_download() as download:
                page.locator("#download").click()
            download.value.save_as(f"votes-{name.lower()}.csv")
        browser.close()
