"""The reading group's ballot, which is the same page."""

import gzip
from datetime import datetime

import pytest

from annotator import AnnotatorError
from annotator.project.library.inputs import gathered, pasted
from tests.handouts.browser import PHONE
from tests.promises.releases import FIXTURES

HOSTILE = "It ends with </script><script>document.title = 'lost'</script> and <!-- too, for $data."
NAME = '=Zoë, "Z"'


def votes(project):
    return {place.paper: place.votes for place in project.voting.tally().places}


def test_a_ballot_is_filled_in_on_a_phone_closed_reopened_returned_and_loaded_elsewhere(project, tmp_path, browser):
    project.papers.correct(2, {"abstract": HOSTILE})
    project.shortlists.nominate([1, 2, 5])
    project.voting.save_ballot(page := tmp_path / "ballot.html")
    zoe = browser(PHONE).opens(page).picks(0).clicks("5")
    assert zoe.text(".abstract") == project.papers.get(2).text and zoe.page.title() == "six: Shortlist 1"
    assert zoe.page.evaluate("document.documentElement.scrollWidth") <= 360
    zoe.clicks("2").clicks("3").clicks("3").opens(page)
    assert zoe.texts("#progress") == ["2 of 3 done"]
    zoe.clicks("Send back").clicks("Save the file")
    assert zoe.text("#sending-said") == ""  # it wants a name first
    saved = zoe.fills("Your name", NAME).sends_back()
    with pytest.raises(AnnotatorError, match="Count ballots"):
        project.exchange.receive([saved])
    project.voting.import_ballots(gathered([saved]))
    assert votes(project) == {1: {NAME: 5}, 2: {NAME: 2}, 5: {}}

    laptop = browser().opens(page)
    assert laptop.loads(saved) == "Loaded 2 values."
    laptop.picks(1).presses("4").clicks("Send back").button("Copy as text").click(trial=True)
    project.voting.import_ballots([pasted(laptop.field("Your work as text").input_value())])
    assert votes(project) == {1: {NAME: 5}, 2: {NAME: 4}, 5: {}}


def test_ballots_from_two_browsers_add_up_and_an_older_one_changes_nothing(project, tmp_path, browser):
    project.shortlists.nominate([1, 2, 3])
    project.voting.save_ballot(page := tmp_path / "ballot.html")

    def at(hour, voter):
        voter.page.clock.set_fixed_time(datetime(2031, 1, 1, hour))
        return voter

    def returned(voter):
        return gathered([voter.clicks("Send back").fills("Your name", "Zoe").sends_back()])

    phone, laptop = browser().opens(page), browser().opens(page)
    early = returned(at(9, phone).presses("5", "4"))
    other = returned(at(10, laptop).presses("1", "j", "3"))
    late = returned(at(11, phone).picks(1).presses("0"))
    for ballot in (early, other, late):
        project.voting.import_ballots(ballot)
    assert votes(project) == {1: {"Zoe": 1}, 2: {}, 3: {"Zoe": 3}}
    stale = project.voting.import_ballots(early)
    assert (bool(stale), stale.remarks) == (False, ("Left out 2 votes that a later ballot has changed.",))
    project.history.undo()
    project.history.undo()
    project.history.undo()
    project.voting.import_ballots(early)
    assert votes(project)[1] == {"Zoe": 5}  # the later one no longer stands


def test_a_new_ballot_goes_on_from_the_votes_that_the_first_release_kept_in_the_browser(project, tmp_path, browser):
    project.shortlists.nominate([1, 2])
    project.voting.save_ballot(page := tmp_path / "ballot.html")
    data = page.read_text("utf-8").split('type="application/json">')[1].split("</script>")[0]
    released = gzip.decompress((FIXTURES / "release-0.1.0" / "files" / "ballot.html.gz").read_bytes())
    template = released.decode().split('type="application/json">')
    (old := tmp_path / "old.html").write_text(
        f'{template[0]}type="application/json">{data}</script>{template[1].split("</script>", 1)[1]}', "utf-8"
    )
    zoe = browser().opens(old).fills("Your name", "Zoe")
    zoe.page.locator("main section").nth(1).get_by_role("button", name="4").click()
    project.voting.import_ballots(gathered([zoe.opens(page).picks(0).presses("2").sends_back()]))
    assert votes(project) == {1: {"Zoe": 2}, 2: {"Zoe": 4}}
