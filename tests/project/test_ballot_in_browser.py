import shutil

import pytest
from playwright.sync_api import sync_playwright

from annotator.project.library.inputs import gathered, pasted

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
HOSTILE = "It ends with </script><script>document.title = 'lost'</script> and <!-- too, for $data."
NAME = '=Zoë, "Z"'


@pytest.mark.skipif(BROWSER is None, reason="install Chromium")
def test_a_ballot_is_filled_in_offline_closed_reopened_and_returned(project, tmp_path):
    project.papers.correct(2, {"abstract": HOSTILE})
    project.shortlists.nominate([1, 2, 5])
    project.voting.save_ballot(tmp_path / "ballot.html")

    def phone():
        options = {"executable_path": BROWSER, "offline": True, "viewport": {"width": 360, "height": 720}}
        browser = playwright.chromium.launch_persistent_context(tmp_path / "profile", **options)
        browser.pages[0].goto((tmp_path / "ballot.html").as_uri())
        return browser, browser.pages[0]

    with sync_playwright() as playwright:
        browser, page = phone()
        cards = page.locator("main section")
        cards.nth(1).get_by_text("Abstract").click()
        assert cards.nth(1).locator("details p").inner_text() == project.papers.get(2).text
        assert "</script><script>" in project.papers.get(2).text and page.title() == "six: Shortlist 1"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_label("Your name").fill(NAME)
        for card, value in ((0, "5"), (1, "2"), (2, "3"), (2, "3")):
            cards.nth(card).get_by_role("button", name=value).click()
        browser.close()

        browser, page = phone()
        assert page.locator("#progress").inner_text() == "2 of 3 rated"
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        download.value.save_as(tmp_path / "votes.csv")
        page.locator("main section").nth(1).get_by_role("button", name="4").click()
        corrected = page.get_by_label("Your votes as text").input_value()
        browser.close()

    for returned, second in ((gathered([tmp_path / "votes.csv"]), 2), ([pasted(corrected)], 4)):
        project.voting.import_ballots(returned)
        assert {p.paper: p.votes for p in project.voting.tally().places} == {1: {NAME: 5}, 2: {NAME: second}, 5: {}}
