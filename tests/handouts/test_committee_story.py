"""The sample project goes from bids to letters, and none of its reviewers has the program."""

import email
import email.policy

from tests.handouts.browser import PHONE
from tests.handouts.looking import all_in
from tests.handouts.spreadsheet import Spreadsheet
from tests.promises.command_line import run_for_json

ROSTER = "name,email\nAnnika Lund,annika@example.org\nBoris Malek,boris@example.org\nCyrus Quill,cyrus@example.org\n"
# What was written for the committee alone, and who wrote it.
NOT_FOR_AUTHORS = [
    "Annika",
    "Lund",
    "Boris",
    "Malek",
    "Cyrus",
    "Quill",
    "Confided",
    "Noted",
    "Argued",
    "Private thought",
]


def attachment(draft, folder):
    (part,) = email.message_from_bytes(draft.read_bytes(), policy=email.policy.default).iter_attachments()
    (file := folder / part.get_filename()).write_bytes(part.get_payload(decode=True))
    return file


def test_the_sample_goes_through_bids_assignment_reviews_discussion_outcomes_and_letters(tmp_path, write, browser):
    project, sent = tmp_path / "Workshop.annot", []

    def command(name, *arguments):
        return run_for_json(name, str(project), *map(str, arguments))

    def send(person, name):
        command("send", tmp_path / name, "--for", person)
        sent.append((person, tmp_path / name))
        return tmp_path / name

    def paper(number):
        return next(own for own in command("list") if own["short_id"] == number)

    command("sample")
    command("reviewers", "--import", write("roster.csv", ROSTER))
    outcomes = ["--outcome", "Oral=include", "--outcome", "Poster=include", "--outcome", "Reject=exclude"]
    command("round", "Round 1", "--blind", "--hide-authors", "--quota", "Oral=1", *outcomes)
    command("field", "To the chair", "--form", "--type", "text", "--confidential")
    numbers = [own["short_id"] for own in command("list")]
    wanted, barred = numbers[:2]
    command("note", paper(wanted)["id"], "Private thought", "--private")

    # Bids, from an invitation's page, a phone and a workbook.
    command("invitations", tmp_path / "invitations")
    (draft,) = (tmp_path / "invitations").glob("*Annika*.eml")
    annika = browser().opens(attachment(draft, tmp_path)).presses("+", "c")
    cyrus = browser(PHONE).opens(send("Cyrus Quill", "c1.html")).picks(0).clicks("Rather not")
    boris = Spreadsheet(send("Boris Malek", "b1.xlsx")).fills(wanted, {"Bid": "Want"})
    assert command("receive", annika.sends_back(), cyrus.sends_back(), boris.saves())["changes"] == 4

    command("assign", "--per-paper", "2")
    annika.opens(send("Annika Lund", "a2.html"))
    assert wanted in annika.texts(".row .number") and barred not in annika.texts(".row .number")

    # Reviews.
    annika.picks(0).fills("Comment on your rating", "A clear result.").fills("To the chair", "Confided doubt")
    annika.fills("Note", "Noted for later").presses("Escape", "5", "Control+Enter")
    annika.presses(*["3", "Control+Enter"] * (len(annika.texts(".row")) - 1))
    assert annika.text("#said") == "That was the last one. Now press Send back."
    boris = Spreadsheet(send("Boris Malek", "b2.xlsx")).fills(barred, {"Rating": 1, "Comment": "Barred review."})
    boris.fills(wanted, {"Rating": 2, "Comment": "Too few penguins.", "To the chair": "Confided worry"})
    command("receive", annika.sends_back(), boris.saves())
    assert b"Too few" not in all_in(send("Annika Lund", "a3.html").read_bytes())

    # The discussion, in which Boris comes round.
    command("round", "Round 1", "--discuss")
    command("lead", wanted, "Annika Lund")
    annika.opens(send("Annika Lund", "a4.html")).picks(0)
    assert "Too few penguins." in annika.text("#discussion")
    annika.fills("Add to the discussion", "Argued: they are counted from orbit.").fills("Summary", "We liked it.")
    command("receive", annika.sends_back())
    boris = Spreadsheet(send("Boris Malek", "b3.xlsx"))
    assert any("from orbit" in text for *_, text in boris.book["Discussion"].values)
    command("receive", boris.fills(wanted, {"Rating": 4, "Add to the discussion": "Argued well."}).saves())
    assert [own["reviewer"] for own in paper(wanted)["comments"]] == ["Annika Lund", "Boris Malek"]
    assert [own["value"] for own in paper(wanted)["ratings"]] == [5, 4]

    # Outcomes and letters.
    command("decide", "*", "Reject")
    command("decide", f"id:{paper(wanted)['id']}", "Oral")
    addresses = write("authors.csv", f"id,email\n{wanted},author@example.org\n")
    written = command("letters", tmp_path / "letters", "--addresses", addresses)
    assert (written["letters"], len(written["without_address"])) == (len(numbers), len(numbers) - 1)
    contents = [all_in(file.read_bytes()) for file in (tmp_path / "letters").rglob("*") if file.is_file()]
    (letter,) = [own for own in contents if b"X-Unsent" in own and b"author@example.org" in own]
    assert all(text in letter for text in (b"Oral", b"A clear result.", b"Too few penguins.", b"We liked it."))
    assert [word for word in NOT_FOR_AUTHORS for content in contents if word.encode() in content] == []
    command("summary", wanted, "The chair has the last word.")
    command("letters", tmp_path / "letters")
    table = (tmp_path / "letters" / "letters.csv").read_text("utf-8")
    assert "the last word" in table and "We liked it." not in table
    assert command("programme", tmp_path / "programme.html")["outcomes"] == {"Oral": 1}

    send("Annika Lund", "a5.html"), send("Cyrus Quill", "c2.xlsx")
    for person, file in [*sent, ("Annika Lund", draft)]:
        never = ["Private thought", "A. Example", "Poster", "boris@", "cyrus@"]
        never += {"Annika Lund": ["Barred review"], "Boris Malek": ["Noted for"]}.get(person, ["Noted for", "Argued"])
        assert [word for word in never if word.encode() in all_in(file.read_bytes())] == [], file.name
    assert command("check")["ok"]
