"""A reviewer's page, used in Chromium with no network."""

import re
from email.message import EmailMessage

import pytest

from annotator import AnnotatorError
from annotator.core.purposes import Purpose
from annotator.project.library.inputs import pasted
from tests.handouts.browser import PHONE
from tests.handouts.looking import acting_as, all_in, answers, ratings, seen_by
from tests.made_up_pdfs import article

HOSTILE = "</script><img src=x onerror=\"document.title='lost'\"><!-- $data & <svg onload=alert(1)>"


def test_bids_and_conflicts_of_interest_are_given_by_key_and_by_tap(bidding, send, browser):
    ann = browser().opens(send()).presses("+", "=", "-", "c", "+", "k", "0")
    assert ann.text("#progress") == "4 of 6 done"
    bo = browser(PHONE).opens(send("Bo")).picks(4).clicks("Want").clicks("Conflict of interest")
    report = bidding.exchange.receive([ann.sends_back(), bo.sends_back()])
    assert str(report) == "Received 4 bids, 2 declared conflicts"
    assert [seen_by(bidding, "Ann", number).your_bid for number in range(1, 7)] == [2, 1, -2, 0, 0, 0]
    assert [bidding.papers.get(number).conflicts_of_interest for number in (4, 6)] == [("Ann",), ("Bo",)]


def test_a_whole_review_is_kept_as_it_is_typed_and_arrives_as_the_window_would_store_it(with_form, send, browser):
    page = send()
    ann = browser().opens(page).presses("Shift+C").types("Sound, j4x.").presses("Escape", "4", "Control+Enter")
    assert (ann.number, ann.text("#said")) == ("1", "“Confidence” needs an answer.")
    ann.clicks("2", "Confidence").clicks("Theory, mostly").clicks("Walls").clicks("Owls").clicks("No")
    for label, text in {"Doubts": "Two\nlines 𝔸", "Size": "12,5", "Seen": "2026-03", "Code": "www.example.org"}.items():
        ann.fills(label, text)
    ann.presses("Escape", "t").types("owls, Night").presses("Enter", "Enter", "n").types("Ask Bo")
    ann.opens(page)  # closed in the middle of typing
    assert (ann.text("#progress"), ann.picks(0).field("Note").input_value()) == ("1 of 4 done", "Ask Bo")

    (delivery,) = with_form.exchange.receive([ann.sends_back()]).deliveries
    assert delivery.values == {"rating": 1, "answer": 8, "tag": 2, "tagging": 2, "note": 1}  # typing leaves no history
    paper = seen_by(with_form, "Ann", 1)
    assert (paper.your_rating.value, paper.your_rating.comment) == (4, "Sound, j4x.")
    assert (paper.tags, paper.notes[0].text) == (("Night", "owls"), "Ask Bo")
    given = answers(with_form, 1)
    assert given == {
        "Confidence": 2,
        "Track": "Theory, mostly",
        "Topics": ("Owls", "Walls"),
        "Doubts": "Two\nlines 𝔸",
        "Size": 12.5,
        "Prize": False,
        "Seen": "2026-03",
        "Code": "https://www.example.org",
    }
    with acting_as(with_form, "Ann"):
        assert not any(with_form.answers.set(1, name, value) for name, value in given.items())


def test_what_does_not_fit_a_question_is_said_and_not_kept(with_form, send, browser):
    ann = browser().opens(send()).fills("Size", "12").fills("Size", "12 mice").fills("Seen", "2026-02-30")
    assert ann.texts(".mistake:not(:empty)")[0] == "This is not kept until it is a number, such as 12.5."
    assert not with_form.exchange.receive([ann.sends_back()]).changed


def test_a_rating_key_moves_on_and_can_be_commented_on_and_undone(committee, send, browser):
    ann = browser().opens(send()).presses("5", "Shift+C").types("Fine").presses("Escape", "j", "s", "1", "2")
    assert ann.number == "2"
    ann.presses("Control+z", "Control+z", "Control+Shift+z", "j", "Shift+X")
    committee.exchange.receive([ann.sends_back()])
    assert ratings(committee) == {1: 5, 3: 1}
    assert (seen_by(committee, "Ann", 1).your_rating.comment, committee.papers.get(4).declined) == ("Fine", ("Ann",))


def test_replies_are_harmless_when_repeated_stale_or_out_of_order_and_are_one_step(committee, send, browser):
    ann = browser().opens(send()).presses("1", "2")
    first = ann.sends_back()
    second = ann.picks(0).presses("5").picks(1).presses("0").sends_back()
    assert str(committee.exchange.receive([second], trial=True)) == "Received 2 ratings" and not ratings(committee)
    for order in ([first, second], [second, first]):
        for reply in order:
            committee.exchange.receive([reply])
        assert ratings(committee) == {1: 5}
        assert not committee.exchange.receive([first, second, first]).changed
        while ratings(committee):
            committee.history.undo()
    committee.exchange.receive([first, second])
    committee.history.undo()
    assert not ratings(committee)


def test_an_answer_that_was_also_given_elsewhere_is_a_conflict_which_the_next_page_settles(committee, send, browser):
    reply = browser().opens(send()).presses("n").types("On the train").presses("Escape", "2").sends_back()
    with acting_as(committee, "Ann"):
        committee.ratings.set(1, 4)
        committee.notes.set(1, "At home")
    assert committee.exchange.receive([reply]).warnings[0].startswith("Ann has given two values on 1 paper")
    assert ratings(committee) == {1: [2, 4]}

    ann = browser().opens(send())
    assert ann.text("#verdict .warning") == "You gave 2 and 4 in different places. Choose one."
    assert sorted(ann.field("Note").input_value().split("\n\n— — —\n\n")) == ["At home", "On the train"]
    ann.presses("3", "Control+z")
    assert ann.down("Your rating") == [] and "Two versions" in ann.text(".row[aria-current]")
    assert committee.exchange.receive([ann.fills("Note", "Both").clicks("3").sends_back()]).warnings == []
    assert ratings(committee) == {1: 3}


def test_work_goes_on_in_another_browser_from_the_file_or_its_text(committee, send, browser):
    page = send()
    saved = browser().opens(page).presses("1", "2").sends_back()
    phone = browser(PHONE).opens(page).picks(3).clicks("4")
    assert [phone.loads(saved), phone.loads(saved)] == ["Loaded 2 values.", "Everything in it was here already."]
    from_phone = phone.clicks("‹ List").picks(0).clicks("5").sends_back()
    committee.exchange.receive([from_phone, saved])
    assert ratings(committee) == {1: 5, 2: 2, 4: 4}

    third = browser().opens(page).clicks("Send back")
    third.fills("Paste saved text", "".join(f"> {line}\n" for line in from_phone.read_text("utf-8").splitlines()))
    assert third.text("#loading-said:not(:empty)") == "Loaded 3 values."
    bo = browser().opens(send("Bo"))
    assert bo.loads(saved) == "That is the work of Ann, not yours. Nothing was changed."
    saved.write_text(saved.read_text("utf-8").replace("H4sI", "H4sJ"), "utf-8")
    assert bo.loads(saved).startswith("That was cut short or altered.")


def test_a_newer_page_has_what_the_chair_received_and_what_this_browser_has_not_sent(committee, send, browser):
    ann = browser().opens(send()).presses("1")
    committee.exchange.receive([ann.sends_back()])
    ann.presses("2")
    committee.assignments.add(5, "Ann")
    committee.assignments.remove(1, "Ann")
    newer = send()
    assert browser().opens(newer).texts(".row .chips") == ["", "", "", "", "★ 1No longer asked"]
    assert ann.opens(newer).texts(".row .chips")[0] == "★ 2" and ann.text("#kept").endswith("not sent yet")
    committee.exchange.receive([ann.picks(4).presses("3").sends_back()])
    assert ratings(committee) == {1: 3, 2: 2} and ann.text("#kept") == "Kept in this browser"


def test_the_rating_buttons_stay_where_they_are_on_a_phone(with_form, send, browser):
    ann = browser(PHONE).opens(send()).picks(0)
    before = ann.button("4", "Your rating").bounding_box()
    assert ann.clicks("4", "Your rating").button("4", "Your rating").bounding_box()["y"] == before["y"]


def test_a_double_click_gives_one_verdict(bidding, send, browser):
    ann = browser().opens(send())
    ann.button("Want").dblclick()
    ann.clicks("Rate instead").button("4").dblclick()
    assert ann.texts(".row .chips")[:2] == ["", "★ 4"]
    assert str(bidding.exchange.receive([ann.sends_back()])) == "Received 1 rating, 1 bid"


def test_it_says_who_reads_a_review_what_is_unfinished_and_that_there_is_a_newer_page(with_form, send, browser):
    old, new = send(), send()
    old.write_bytes(re.sub(rb'"made":"\d{4}', b'"made":"2001', old.read_bytes()))
    ann = browser().opens(new).presses("4", "j").fills("Doubts", "Few")
    assert ann.text(".readers").startswith("The authors may be sent") and not ann.page.locator("#outdated").is_visible()
    assert ann.texts(".row .chips")[:3] == ["★ 4Not finished", "Not finished", ""]
    assert ann.picks(0).text(".missing") == "Still to answer: Confidence"
    assert "without a rating or a required answer: 2 reviews" in ann.clicks("Send back").text("#sending-state")
    assert ann.opens(old).page.locator("#outdated").is_visible()


def test_two_tabs_do_not_overwrite_each_other(committee, send, browser):
    page = send()
    ann = browser().opens(page)
    first = ann.presses("1").page
    ann.tab().opens(page).picks(2).presses("3").picks(0).presses("5")
    ann.page = first
    first.bring_to_front()
    committee.exchange.receive([ann.picks(1).presses("2").sends_back()])
    assert ratings(committee) == {1: 5, 2: 2, 3: 3}


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('No', 'SecurityError') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError') }",
        "Storage.prototype.setItem = () => {}",
    ],
)
def test_it_says_when_the_browser_will_not_keep_the_work_and_still_gives_it(committee, send, browser, refusal):
    ann = browser()
    ann.context.add_init_script(refusal)
    assert ann.opens(send()).page.get_by_role("alert").inner_text().startswith("This browser will not keep your work.")
    committee.exchange.receive([ann.presses("4", "5").sends_back()])
    assert ratings(committee) == {1: 4, 2: 5}


def test_a_preview_that_runs_no_script_says_what_to_do(committee, send, browser):
    assert "needs a web browser" in browser({"java_script_enabled": False}).opens(send()).text("body")


def test_search_finds_the_starts_of_words_phrases_numbers_tags_and_notes(committee, send, browser):
    committee.assignments.add(5, "Ann")
    ann = browser().opens(send()).picks(1).presses("t").types("loud").presses("Enter").fills("Note", "Café")

    def found(query):
        return "".join(ann.fills("Search", query).texts(".row .number"))

    queries = ["optimiz", "optimiz -owls", '"test time"', "muller", "舞蹈", "tag:lou", "cafe", "#3", "c++", "imiz"]
    assert list(map(found, queries)) == ["12", "2", "2", "4", "5", "2", "2", "3", "2", ""]
    assert ann.text("#no-rows") == "No paper has those words."


def test_screening_has_votes_and_reasons_and_a_full_text_needs_one(project, send, browser):
    project.purposes.start(Purpose.REVIEW)
    project.reviewers.add("Ann")
    ann = browser().opens(send()).presses("i", "m", "Alt+2", "Shift+C").types("mice").presses("Escape")
    project.exchange.receive([ann.sends_back()])
    assert ratings(project) == {1: "include", 2: "maybe", 3: "exclude"}
    assert seen_by(project, "Ann", 3).your_rating.comment == "Wrong population: mice"

    project.decisions.set([1, 2], "include")
    project.rounds.add("Full text", "three-way", [1, 2], like=project.rounds.current(), full_text=True)
    assert ann.opens(send()).presses("x").text("#said") == "An exclusion needs a reason: choose one."
    project.exchange.receive([ann.presses("Alt+1", "Shift+U").sends_back()])
    assert seen_by(project, "Ann", 1).your_rating.comment == "Off topic"
    assert project.papers.get(2).not_retrieved_by == ("Ann",)


def test_the_discussion_shows_the_others_marks_what_is_new_and_takes_comments_and_the_summary(committee, send, browser):
    with acting_as(committee, "Bo"):
        committee.ratings.set([3, 4], 2, "Too *few* walls")
    committee.discussions.start()
    committee.discussions.set_lead(3, "Ann")
    ann = browser().opens(send()).picks(2)
    assert ann.texts("#discussion .entry") == ["BoNewRating: 2 Weak rejectToo few walls\n"]
    ann.presses("Shift+M").types("I disagree").presses("Control+Enter", "Shift+M").types("Half a tho").fills(
        "Summary", "Close."
    )
    ann.picks(3).clicks("Conflict of interest")
    assert not ann.page.locator("#discussion").is_visible()
    committee.exchange.receive([ann.sends_back()])
    paper = committee.papers.get(3)
    assert [own.text for own in (*paper.comments, *paper.summaries)] == ["I disagree", "Half a tho", "Close."]

    committee.discussions.comment(3, "Why?")
    assert ann.opens(send()).texts(".row .chip.new") == ["1 new"]
    assert ann.picks(2).texts("#discussion .entry:has(.new) .prose") == ["Why?\n"]
    ann.page.get_by_role("button", name="Delete").last.click()
    committee.exchange.receive([ann.clicks("Edit").types(" now").sends_back()])
    assert sorted(own.text for own in committee.papers.get(3).comments) == ["I disagree now", "Why?"]


def test_work_on_a_merged_paper_replaces_that_on_each_of_its_records(committee, send, browser):
    with acting_as(committee, "Ann"):
        committee.ratings.set([1, 2], 3)
    committee.duplicates.merge([1, 2])
    committee.exchange.receive([browser().opens(send()).picks(0).presses("5").sends_back()])
    assert ratings(committee) == {1: 5}


def test_a_rating_for_a_scale_that_has_changed_is_not_reinterpreted(committee, send, browser):
    ann = browser().opens(send()).presses("4")
    committee.rounds.change(scale="1-10")
    assert "Kept but not counted: 1 rating" in committee.exchange.receive([ann.sends_back()]).warnings[0]
    assert ann.opens(send()).picks(0).text("#verdict .warning").startswith("The scale has changed")


def test_a_conflict_of_interest_that_the_chair_noted_cannot_be_taken_back(committee, send, browser):
    with acting_as(committee, "Ann"):
        committee.ratings.set(1, 5)
    committee.stances.set_conflict(1, "Ann")
    ann = browser().opens(send()).picks(3).clicks("Conflict of interest")
    assert "noted by the chair" in ann.text("#said") and ann.down("Cannot review it") == ["Conflict of interest"]


def test_text_that_looks_like_html_stays_text_and_nothing_is_wider_than_a_phone(committee, send, browser):
    long_word = "x" * 90
    abstract = rf"{HOSTILE} {long_word} $$\frac{{{'a+' * 60}b}}{{\href{{javascript:alert(1)}}{{c}}}}$$ $\sqrt{{<y}}$"
    committee.papers.correct(3, {"title": HOSTILE, "abstract": abstract})
    committee.rounds.rename("</title><b>R")
    committee.rounds.change(
        criteria=f"{HOSTILE} [a](javascript:alert(1)) ![b](https://example.org/b.png)", labels={1: HOSTILE}
    )
    committee.fields.define(HOSTILE, "choice", options=[HOSTILE, long_word], form=True)
    committee.reviewers.rename("Bo", "<i>Bo")
    with acting_as(committee, "<i>Bo"):
        committee.ratings.set(3, 1, HOSTILE)
    committee.discussions.start()
    committee.discussions.comment(3, HOSTILE)
    ann = browser(PHONE).opens(send())
    widest = "Math.max(...[...document.querySelectorAll('html, main, #rows, dialog')].map(own => own.scrollWidth))"
    assert ann.page.evaluate(widest) <= 360
    ann.picks(2).fills("Note", HOSTILE).fills("Add to the discussion", HOSTILE).fills("Add a tag", "<b>t").clicks(
        "Finish comment"
    )
    assert ann.page.title() == "six: </title><b>R" and ann.text("#reader h2") == committee.papers.get(3).heading
    assert ann.page.locator("#app :is(img, svg, script, i:has-text('Bo'), [href^=javascript])").count() == 0
    assert ann.page.locator("math msqrt").count() == 1 and ann.text("#discussion").count(HOSTILE) == 4
    assert ann.clicks("Send back").page.evaluate(widest) <= 360
    committee.exchange.receive([ann.sends_back()])
    assert seen_by(committee, "Ann", 3).notes[0].text == HOSTILE


def test_a_page_carries_pdfs_when_asked(committee, send, browser, write, tmp_path):
    committee.attachments.attach([write("owls.pdf", article())], 1)
    assert b'application/pdf">' not in send().read_bytes()
    invited = committee.reviewer_mail.write_invitations(tmp_path / "invitations", pdfs=True)
    assert [b'application/pdf">' in all_in(file.read_bytes()) for file in sorted(invited.folder.glob("*.eml"))] == [
        True,
        False,
    ]
    ann = browser().opens(send(pdfs=True))
    with ann.page.expect_download() as download:
        ann.clicks("Open owls.pdf")
    assert download.value.path().read_bytes() == article()


def test_a_folder_with_nothing_that_came_back_is_refused(committee, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    (folder / "minutes.txt").write_text("We met on Monday.", "utf-8")
    with pytest.raises(AnnotatorError, match="None of those files is a reply"):
        committee.exchange.receive([folder])


def test_the_text_outlives_a_mail_program_and_damage_is_named(committee, send, browser, write):
    page = send()
    saved = browser().opens(page).presses("4").sends_back()
    text = saved.read_text("utf-8-sig")
    as_body, attached = EmailMessage(), EmailMessage()
    as_body.set_content(f"Grüße!\n{text}", cte="base64")
    attached.set_content("See the file.")
    attached.add_attachment(saved.read_bytes(), "application", "octet-stream", filename=saved.name)
    quoted = "Thanks [1]\n" + "\n".join(f">> {line[:40]}\n>> {line[40:]}" for line in text.splitlines()) + "\nAnn"
    variants = [write("a.txt", text.encode("utf-16")), write("b.eml", bytes(as_body)), write("c.eml", bytes(attached))]
    for variant in (pasted(quoted), saved.parent, *variants):
        assert str(committee.exchange.receive([variant], trial=True)) == "Received 1 rating"

    lines = text.splitlines()
    for damaged in (
        lines[:-1],
        lines[:5] + lines[6:],
        [line.replace("A", "B") if "H4sI" not in line and " " not in line else line for line in lines],
    ):
        with pytest.raises(AnnotatorError, match="cut short or altered"):
            committee.exchange.receive([pasted("\n".join(damaged))])
    with_page = EmailMessage()
    with_page.set_content("Here it is.")
    with_page.add_attachment(page.read_bytes(), "text", "html", filename=page.name)
    for wrong in (page, write("d.eml", bytes(with_page))):
        with pytest.raises(AnnotatorError, match="ask them to press Send back"):
            committee.exchange.receive([wrong])
    for file in (saved, page):
        with pytest.raises(AnnotatorError, match="receive it in the project"):
            committee.sources.import_files([file])
    assert not ratings(committee)
