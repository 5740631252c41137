"""Letters to authors, mail to reviewers, and the programme."""

import hashlib
import json
import re
import zipfile

import docx
import pytest

from annotator import AnnotatorError, Project
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.project.letters.to_authors import UNTITLED
from tests.copies import made_here
from tests.letters import FORBIDDEN, SUBMISSIONS, drafts, found_in, hold_committee, submissions, text_of
from tests.made_up import read_csv

HEADERS = {"X-Unsent", "X-Mozilla-Draft-Info", "X-Uniform-Type-Identifier", "From", "To", "Subject"}
HEADERS |= {"Content-Type", "Content-Transfer-Encoding", "MIME-Version"}


@pytest.fixture(scope="module")
def held(templates, tmp_path_factory):
    folder = tmp_path_factory.mktemp("letters")
    (file := folder / "submissions.csv").write_bytes(submissions().encode())
    with Project.open(made_here(templates / "empty.annot", folder)) as project:
        return hold_committee(project, file).path


@pytest.fixture
def committee(held, tmp_path):
    with Project.open(made_here(held, tmp_path)) as project:
        yield project


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_each_decided_paper_gets_a_draft_with_its_reviews_and_nothing_confidential(committee, out):
    written = committee.letters.write(out)
    oral, poster, reject = drafts(out)
    assert [own["To"] for own in (oral, poster, reject)] == ["zoe@example.org, li@example.org", "uma@example.org", None]
    assert (oral["X-Unsent"], oral["Subject"]) == ("1", "empty: decision on submission 1, Owls at 2× the speed")
    for part in (
        "Decision: Oral",
        "reviewers liked it",
        "Clear and useful.",
        "Strengths:\nStrength 4",
        "4 (Weak accept)",
    ):
        assert part in text_of(oral)
    assert re.findall(r"Reviewer \d", text_of(oral)) == ["Reviewer 1", "Reviewer 2"]
    assert "We are sorry" in text_of(reject) and found_in(out) == []
    ids = [committee.papers.get(number).id for number in (1, 3)]
    assert (written.letters, written.to_check, written.without_address) == (3, ids[:1], ids[1:])
    assert [(row["outcome"], row["body"]) for row in read_csv(out / "letters.csv")][1] == ("Poster", text_of(poster))


def test_a_round_without_any_setting_up_gives_letters(project, out):
    with pytest.raises(AnnotatorError, match="No paper is decided"):
        project.letters.write(out)
    project.decisions.set_each({1: Decision.INCLUDE, 2: Decision.MAYBE, 3: Decision.EXCLUDE})
    assert len(project.letters.write(out).without_address) == 3
    said = [re.search("Decision: (.*)", text_of(draft))[1] for draft in drafts(out)]
    assert said == ["Accepted", "Maybe", "Rejected"]


def test_the_order_of_reviews_follows_neither_names_nor_time(forty, out):
    for name in ("Ann", "Bo"):
        forty.reviewers.act_as(name)
        forty.ratings.set(forty.papers.find(), 3, f"Text {len(name)}")
    forty.reviewers.act_as("chair")
    forty.decisions.set(forty.papers.find(), "include")
    forty.letters.write(out)
    assert 10 < sum(re.search(r"Text \d", text_of(draft))[0] == "Text 3" for draft in drafts(out)) < 30


def test_a_later_round_without_reviews_tells_those_of_the_round_before(committee, out):
    committee.rounds.add("Meeting")
    committee.decisions.set(2, "exclude")
    committee.letters.write(out)
    assert "Decision: Oral" in text_of(drafts(out)[0])
    assert "Decision: Rejected" in text_of(drafts(out)[1]) and "Remark 3" in text_of(drafts(out)[1])


def test_a_blind_round_gives_only_letters_that_need_no_reviews(committee, out):
    committee.rounds.change(blind=True)
    with pytest.raises(AnnotatorError, match="blind"):
        committee.letters.write(out)
    assert not out.exists()
    committee.letters.write(out, "It is {outcome}.")
    assert (text_of(drafts(out)[0]), found_in(out, ["Remark", "Strength"])) == ("It is Oral.\n", [])


def test_a_chairs_conflict_of_interest_leaves_the_letter_to_another_member(committee, out):
    committee.stances.set_conflict([2], "chair", conflict=True)
    assert committee.letters.write(out).withheld == [committee.papers.get(2).id]
    assert found_in(out, ["Voles"]) == []
    committee.reviewers.act_as("Boris Royce")
    committee.letters.write(other := out.with_name("other"), papers=[2])
    assert "Remark 3" in text_of(*drafts(other)) and found_in(other) == []


def test_only_the_chair_writes_to_hidden_authors(committee, out):
    committee.rounds.change(hides_authors=True)
    committee.letters.write(out, "Dear {authors}")
    assert (drafts(out)[1]["To"], text_of(drafts(out)[0])) == ("uma@example.org", "Dear Zoë Müller and Li Wei\n")
    committee.reviewers.act_as("Boris Royce")
    with pytest.raises(AnnotatorError, match="only the chair"):
        committee.letters.write(out)


def test_templates_are_kept_by_outcome_and_stay_out_of_reviewers_files(committee, out, tmp_path):
    stationery = committee.stationery
    stationery.keep_template(
        stationery.settings().key_of("oral"), "Subject: Talk {number}\n\nQUAINT for {{ @contact }}"
    )
    stationery.keep_template("include", "Any {decision} \\{x\\}")
    stationery.change(event="QUAINT event", sender="Chair <quaint@example.org>")
    with pytest.raises(AnnotatorError, match=r"unknown placeholder “\{titel\}”; did you mean \{title\}"):
        stationery.keep_template("include", "{titel}")
    with pytest.raises(AnnotatorError, match="unknown placeholder"):
        committee.letters.write(out, "{@to_the_chair}")
    committee.letters.write(out)
    oral, poster, _ = drafts(out)
    assert (oral["Subject"], oral["From"], text_of(poster)) == ("Talk 1", "quaint@example.org", "Any accepted {x}\n")
    committee.exchange.send(sent := tmp_path / "sent.annot", "Boris Royce")
    assert b"quaint" not in sent.read_bytes().lower()
    with Project.open(sent) as theirs, pytest.raises(AnnotatorError, match="one reviewer’s part"):
        theirs.letters.write(out)


def test_writing_again_leaves_no_letter_that_is_out_of_date_and_loses_no_edit(committee, out):
    committee.letters.write(out)
    for edited in sorted(out.glob("*.eml"))[:2]:
        edited.write_bytes(edited.read_bytes() + b"My own words")
    (out / "mine.eml").write_text("Subject: Mine\n\nHello", encoding="utf-8")
    committee.decisions.set(2, "Reject")
    committee.decisions.set(3, None)
    written = committee.letters.write(out)
    assert sorted(path.name for path in out.glob("[!.]*")) == [
        "1 - Oral - Owls at 2× the speed.eml",
        "2 - Poster - Voles under snow.eml.outdated",
        "2 - Reject - Voles under snow.eml",
        "letters.csv",
        "mine.eml",
    ]
    assert "My own words" in text_of(drafts(out)[0]) and len(written.changed) == 2
    assert "2 (was Poster, now Reject) and 3 (was Reject, now no letter)" in written.warnings[0]
    assert "mine.eml" in written.warnings[-1]
    committee.decisions.set([1, 2], None)
    assert (committee.letters.write(out).letters, [own["Subject"] for own in drafts(out)]) == (0, ["Mine"])


def test_a_forged_list_deletes_nothing_outside_the_folder(committee, out, write):
    committee.letters.write(out)
    (listing,), outside = out.glob(".*.json"), write("outside.txt", "")
    listing.write_text(json.dumps({"../outside.txt": {"digest": hashlib.sha256(b"").hexdigest()}}), encoding="utf-8")
    committee.letters.write(out)
    assert outside.exists() and len(drafts(out)) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Owls\r\nBcc: spy@example.net\r\n\r\nmore",
        "Owls\u2028Bcc: spy@example.net\x85X: y",
        "=?utf-8?q?x=0D=0ABcc:_spy=40example.net?=",
        "=HYPERLINK(1) ../../猫頭鷹 Совы\\CON {reviews} " + "ü" * 600,
    ],
    ids=["lines", "other breaks", "encoded word", "formula, path and length"],
)
def test_users_text_becomes_no_header_path_or_formula(empty, write, out, text):
    row = ("../1", text, text.replace(" and ", " "), "ann@example.org\nBcc: spy@example.net\njörg@bücher.example")
    empty.sources.import_files([write("one.csv", submissions([row, SUBMISSIONS[1]]))])
    empty.decisions.set(1, "include")
    empty.stationery.change(event=text)
    empty.letters.write(out, "Subject: {title} {authors} {event}\nBcc: spy@example.net\n\n{title}")
    (draft,), (file,) = drafts(out), out.glob("*.eml")
    head = file.read_bytes().partition(b"\r\n\r\n")[0].decode()
    assert set(draft) <= HEADERS and set(re.findall(r"^(\S+):", head, re.MULTILINE)) <= HEADERS
    assert "To: ann@example.org, jörg@bücher.example\r\n" in head and len(draft["Subject"].splitlines()) == 1
    assert max(map(len, file.read_bytes().splitlines())) <= 998
    assert not re.search(r'[\\/:*?"<>|\r\n]|^\.', file.name) and len(file.name.encode()) < 200
    assert [cell for cell in read_csv(out / "letters.csv")[0].values() if cell.startswith(tuple("=+-@"))] == []


def test_addresses_come_from_a_chosen_field_or_a_file_of_authors(committee, write, out):
    authors = "submission #,first name,last name,email\n3,Vic,Stone,vic@example.org\n3,A,B,b@example.org\n9,C,D,c@d.org"
    assert "9" in committee.stationery.import_addresses(write("author.csv", authors)).remarks[0]
    hotcrp = [{"pid": 2, "authors": [{"email": "rao@example.org"}], "pc_conflicts": {"boris@pc.example": True}}]
    committee.stationery.import_addresses(write("hotcrp.json", json.dumps(hotcrp)))
    assert committee.letters.write(out).without_address == []
    assert [own["To"] for own in drafts(out)[1:]] == ["rao@example.org", "vic@example.org, b@example.org"]
    committee.stationery.change(address_field="contact")
    committee.letters.write(out)
    assert drafts(out)[1]["To"] == "uma@example.org"
    with pytest.raises(AnnotatorError, match="no header"):
        committee.stationery.import_addresses(write("bad.csv", "a,b\n1,2"))


def test_the_committees_addresses_in_hotcrps_export_are_never_taken_for_the_authors(empty, real_data, out):
    empty.sources.import_files([file := real_data / "formats" / "hotcrp_papers.json"])
    empty.decisions.set(1, "include")
    empty.letters.write(out)
    assert "mjh@" not in str(drafts(out)[0]["To"])
    empty.stationery.import_addresses(file)
    empty.letters.write(out)
    assert drafts(out)[0]["To"].startswith("puneet@") and "mjh@" not in drafts(out)[0]["To"]


def test_an_invitation_has_the_reviewers_own_file_and_follows_the_round(project, out, tmp_path):
    project.purposes.start(Purpose.COMMITTEE)
    project.reviewers.add("Zoë Bcc: ../Roy <zoe@example.org>", "Bo")
    project.rounds.change(deadline="2999-03-04")
    assert project.reviewer_mail.write_invitations(out, ".annot").without_address == ["Bo"]
    assert "which papers would you like" in drafts(out)[1]["Subject"] and set(drafts(out)[1]) <= HEADERS
    project.assignments.top_up(1)
    project.reviewer_mail.write_invitations(out, ".annot")
    draft = drafts(out)[0]
    assert "review 3 papers" in text_of(draft) and "The deadline is 4 March 2999." in text_of(draft)
    (attached,) = draft.iter_attachments()
    (saved := tmp_path / attached.get_filename()).write_bytes(attached.get_content())
    with Project.open(saved) as theirs:
        assert (theirs.exchange.made_for, theirs.papers.count()) == ("Bo", 3)
    project.discussions.start()
    assert project.reviewer_mail.invitation().key == "discussion"


def test_only_those_with_work_left_are_reminded(committee, out):
    committee.rounds.change(deadline="2020-01-31")
    assert len(committee.reviewer_mail.write_reminders(out).reviewers) == 3
    committee.reviewers.act_as("Annika Leeuw")
    committee.ratings.set(4, 3)
    committee.reviewers.act_as("chair")
    committee.reviewer_mail.write_reminders(out)
    boris, _ = drafts(out)
    assert "- 4: Wrens in winter\n\nThe deadline was 31 January 2020." in text_of(boris)
    assert (boris["To"], found_in(out, ["SECRET", "Oral", "Annika"])) == ("boris@pc.example", [])


def test_while_bids_are_collected_those_without_any_are_reminded(project, out):
    project.purposes.start(Purpose.COMMITTEE)
    project.reviewers.add("Ann", "Bo")
    project.reviewers.act_as("Ann")
    project.stances.bid([1], 2)
    project.reviewers.act_as("chair")
    assert project.reviewer_mail.write_reminders(out).reviewers == ["Bo"]


def test_the_programme_has_the_accepted_papers_by_outcome_and_nothing_of_their_reviews(committee, tmp_path):
    committee.decisions.set(4, "include")
    committee.papers.correct(2, {"title": "Voles <script>alert(1)</script> & $x^2$"})
    for name in ("out.html", "out.docx"):
        committee.accepted.save(tmp_path / name)
    page, document = (tmp_path / "out.html").read_text(encoding="utf-8"), docx.Document(tmp_path / "out.docx")
    assert "Owls at 2× the <i>speed</i>" in page and "<script" not in page and "<sup>2</sup>" in page
    groups = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Heading 1"]
    assert groups == re.findall("<h2>(.*?) <small>", page) == ["Oral", "Poster", "Also accepted"]
    with zipfile.ZipFile(tmp_path / "out.docx") as parts:
        inside = "".join(parts.read(name).decode(errors="replace") for name in parts.namelist())
    assert "Zoë Müller and Li Wei" in inside
    assert [word for word in (*FORBIDDEN, "Herons", "example.org", "Remark", "emph{") if word in page + inside] == []


def test_the_programme_leaves_out_hidden_authors_unless_the_chair_asks(committee):
    committee.rounds.change(hides_authors=True)
    first = [committee.accepted.programme(show_authors=shown).groups[1][1][0].authors for shown in (False, True)]
    assert first == ["", "Uma Rao"]
    committee.reviewers.act_as("Boris Royce")
    with pytest.raises(AnnotatorError, match="Only the chair"):
        committee.accepted.programme(show_authors=True)


def test_the_ranking_gives_nothing_away_of_a_paper_with_which_its_reader_has_a_conflict(committee):
    committee.stances.set_conflict([2], "chair", conflict=True)
    committee.stances.set_conflict([2], "Cyrus Quill", conflict=True)

    def seen_by(name):
        committee.reviewers.act_as(name)
        return committee.standings.current()

    before = seen_by("chair"), seen_by("Cyrus Quill")
    committee.reviewers.act_as("Boris Royce")
    committee.ratings.set(2, 5)
    assert (seen_by("chair"), seen_by("Cyrus Quill")) == before
    assert [[(own.paper, own.outcome) for own in seen.barred] for seen in before] == [
        [(2, "Poster")],
        [(1, ""), (2, "")],
    ]
    assert [own.paper for own in before[0].papers] == [1, 3]


@pytest.mark.parametrize(
    ("suffix", "start", "words"), [(".html", b"<!doctype", "browser"), (".xlsx", b"pk", "workbook")]
)
def test_an_invitation_attaches_a_page_or_a_workbook_and_says_how_to_use_it(committee, out, suffix, start, words):
    committee.reviewer_mail.write_invitations(out, suffix)
    draft = drafts(out)[0]
    (attached,) = draft.iter_attachments()
    assert attached.get_filename() == f"empty for Annika Leeuw (discussion){suffix}" and words in text_of(draft)
    assert attached.get_content().lower().startswith(start)
    assert not any(word in attached.get_content() for word in (b"SECRET reason", b"Poster", b"uma@example"))


def test_letters_that_quote_a_derived_heading_as_the_title_are_named(project, tmp_path):
    project.decisions.set([1, 2], "include")
    project.papers.correct(2, {"title": "A real title"})
    assert f"{UNTITLED}: paper 1." in project.letters.write(tmp_path / "usual").warnings
    without_title = "Subject: Accepted\n\nNumber {number} is in."
    assert UNTITLED not in " ".join(project.letters.write(tmp_path / "own", without_title).warnings)
