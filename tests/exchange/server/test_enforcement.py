"""The database keeps to the rules also for somebody who does not use the program."""

import re

import pytest

from annotator import AnnotatorError, Project
from annotator.core.serving import Opens
from tests.exchange.server import direct
from tests.exchange.server.serving import Served
from tests.made_up import ABSTRACTS, papers
from tests.made_up_pdfs import article, attach_quickly
from tests.postgres import run_sql

errors = pytest.importorskip("psycopg.errors", reason="the tests of the server need the extra “server”")


def has_paper(text, number):
    return max(re.findall(r"[\w ]+", ABSTRACTS[number - 1]), key=len) in text


def test_a_reviewer_reads_their_papers_and_nothing_that_is_kept_from_them(empty, write, database):
    rows = [f'ash{2020 + at},"{text}",Zoe Ashgrove,Birds,zoe@example.org' for at, text in enumerate(ABSTRACTS[:3])]
    empty.sources.import_files([write("papers.csv", "\n".join(["id,abstract,authors,Track,Contact", *rows]))])
    empty.fields.define("Track", shown=True)
    empty.reviewers.add("Ann", "Bo Winterbottom <bo@example.org>")
    empty.assignments.add([1, 2], "Ann")
    empty.assignments.add([1, 3], "Bo Winterbottom")
    empty.rounds.change(hides_authors=True)
    empty.decisions.set(1, "exclude", "Plagiarised")
    empty.notes.set(1, "Only for me", private=True)
    with Served(empty, database) as served:
        bos = served.join("Bo Winterbottom")
        bos.ratings.set(1, 2, "Unconvincing")
        bos.tags.add(1, "dubious")
        bos.syncing.sync()
        seen = direct.everything_readable(served.login("Ann"))
        secrets = "Ashgrove", "ash2020", "example.org", "Winterbottom", "Plagiarised", "Unconvincing", "dubious"
        assert [secret for secret in secrets if secret in seen] == []
        assert ([has_paper(seen, number) for number in (1, 2, 3)], "Birds" in seen) == ([True, True, False], True)
        assert "Only for me" not in direct.everything_readable(database)
        served.assert_joining_gives_their_file("Ann")
        anns = served.join("Ann")
        empty.rounds.change(hides_authors=False)
        for copy in (empty, anns):
            copy.syncing.sync()
        assert (anns.papers.get(1).fields.authors, anns.papers.get(1).sightings[0].source_id) == (
            ("Zoe Ashgrove",),
            "ash2020",
        )


def test_a_round_that_shows_authors_does_not_give_those_of_papers_that_only_a_hiding_round_has(served):
    chair = served.chair
    for number, name in ((1, "Zoe Ashgrove"), (2, "Yan Birchwood")):
        chair.papers.correct(number, {"authors": name})
    chair.sources.import_text("id,abstract,authors\ncedar2020,Moths love lamps.,Xi Cedarholm")
    chair.assignments.add(7, "Ann")
    chair.rounds.change(hides_authors=True)
    anns = served.join("Ann")
    anns.ratings.set(anns.papers.find(), 3)
    anns.syncing.sync()
    chair.rounds.add("Second look", papers=[1])
    chair.syncing.sync()
    seen = direct.everything_readable(served.login("Ann")).lower()
    assert [name in seen for name in ("ashgrove", "birchwood", "cedar", "moths")] == [True, False, False, True]
    served.assert_joining_gives_their_file("Ann")


def test_a_reviewer_can_alter_or_delete_nothing(served):
    url = served.login("Ann")
    direct.write(url, ann := direct.own_id(url), "note", served.chair.papers.get(1).id, "", ann, "Mine")
    roles = run_sql(url, "SELECT roles FROM annotator.project")[0][0]
    every = run_sql(
        served.url,
        "SELECT table_name, min(column_name) FROM information_schema.columns "
        "WHERE table_schema = 'annotator' AND is_identity = 'NO' GROUP BY 1",
    )
    attempts = [
        f"SET ROLE {roles}_chairs",
        f"GRANT {roles}_chairs TO CURRENT_USER",
        f"SELECT annotator.set_role(current_user::text, NULL, '{roles}_chairs')",
        "CREATE ROLE intruder",
        "CREATE TABLE annotator.other ()",
        "ALTER TABLE annotator.fact DISABLE ROW LEVEL SECURITY",
        "BEGIN; LOCK annotator.fact",
        "SELECT FROM annotator.project FOR UPDATE",
        "SELECT FROM annotator.standing",
        "INSERT INTO annotator.fact (login) VALUES ('somebody')",
        "INSERT INTO annotator.fact (xid) VALUES (1)",
    ]
    for table, column in every:
        name = f"annotator.{table}"
        attempts += [f"DELETE FROM {name}", f'UPDATE {name} SET "{column}" = NULL', f"TRUNCATE {name}"]
        attempts.append(f"INSERT INTO {name} DEFAULT VALUES")
    refusals = (
        errors.InsufficientPrivilege,
        errors.WrongObjectType,
        errors.ObjectNotInPrerequisiteState,
        errors.FeatureNotSupported,
    )
    with pytest.importorskip("psycopg").connect(url) as connection:
        for attempt in attempts:
            with pytest.raises(refusals), connection.transaction(force_rollback=True):
                connection.execute(attempt)
    assert len(every) > 20


def test_a_reviewer_cannot_write_as_somebody_else_or_a_private_note(served, ids):
    url, bo = served.login("Ann"), direct.own_id(served.login("Bo"))
    ann, [(chairs_change,)] = direct.own_id(url), run_sql(served.url, "SELECT min(id) FROM annotator.change")
    assert direct.is_taken(url, ann, "note", ids[0], "", ann, "Mine")
    assert direct.is_taken(url, ann, "of a later version", ids[0], "", ann, 1)
    assert not direct.is_taken(url, ann, "of a later version", ids[0], "", "", 1)
    assert not direct.is_taken(url, bo, "note", ids[0], "", ann, "Mine")
    assert not direct.is_taken(url, ann, "note", ids[0], "", ann, "Mine", change=chairs_change)
    assert not direct.is_taken(url, ann, "note", ids[0], "private", ann, "Mine")
    assert not direct.is_taken(url, ann, "interest", ids[0], bo, "", True)


def test_a_function_of_ones_own_is_shown_no_hidden_row(served):
    served.chair.ratings.set(2, 1, "Unconvincing")
    with pytest.importorskip("psycopg").connect(served.login("Ann")) as connection:
        shown = []
        connection.add_notice_handler(lambda notice: shown.append(notice.message_primary))
        connection.execute(
            "CREATE FUNCTION pg_temp.tell(text) RETURNS bool LANGUAGE plpgsql COST 0.0001 "
            "AS 'BEGIN RAISE NOTICE ''%'', $1; RETURN true; END'"
        )
        for name, column in {"fact": "value", "lent": "value", "record": "fields", "my_sighting": "record"}.items():
            connection.execute(f"SELECT FROM annotator.{name} WHERE pg_temp.tell({column})")
    told = "\n".join(shown)
    assert (has_paper(told, 1), has_paper(told, 3), "Unconvincing" in told) == (True, False, False)
    assert served.chair.papers.get(3).id not in told


def test_a_discussion_needs_no_chair_and_shows_present_values_only(served):
    anns, bos = served.join("Ann"), served.join("Bo")
    anns.ratings.set([1, 2], 1, "Hasty first thought")
    anns.ratings.set([1, 2], 4, "Considered view")
    anns.notes.set(2, "A note is no review")
    anns.syncing.sync()
    assert "Considered" not in direct.everything_readable(served.login("Bo"))
    served.chair.discussions.start()
    served.chair.syncing.sync()
    anns.discussions.comment(2, "Is the baseline fair?")
    for copy in (anns, bos):
        copy.syncing.sync()
    shared = bos.papers.get(anns.papers.get(2).id)
    assert [(own.reviewer, own.text) for own in shared.comments] == [("Ann", "Is the baseline fair?")]
    assert [(own.reviewer, own.point) for own in shared.ratings] == [("Ann", 4)]
    seen = direct.everything_readable(served.login("Bo"))
    assert (seen.count("Considered view"), "Hasty" in seen, "A note" in seen) == (1, False, False)
    anns.history.undo()
    for copy in (anns, bos):
        copy.syncing.sync()
    assert bos.papers.get(shared.id).comments == ()
    served.chair.discussions.end()
    for copy in (served.chair, bos):
        copy.syncing.sync()
    assert bos.papers.get(shared.id).ratings == ()


def test_a_declared_conflict_of_interest_counts_before_any_chair_has_seen_it(served, ids):
    served.chair.discussions.start()
    anns, bos = served.join("Ann"), served.join("Bo")
    for copy in (anns, bos):
        copy.discussions.comment(ids[1], f"Said by {copy.reviewers.you()}")
        copy.syncing.sync()
    anns.stances.set_conflict(ids[1], "Ann")
    for copy in (anns, anns, bos):
        copy.syncing.sync()
    hers = direct.everything_readable(served.login("Ann"))
    assert (has_paper(hers, 2), "Said by Bo" in hers, "Said by Ann" in hers) == (False, False, True)
    assert (anns.papers.get(ids[1]).short_id, len(anns.papers.queue())) == ("2", 1)
    assert "Said by Ann" not in direct.everything_readable(served.login("Bo"))
    anns.history.undo()
    for copy in (anns, anns, bos):
        copy.syncing.sync()
    assert [len(copy.papers.get(ids[1]).comments) for copy in (anns, bos)] == [2, 2]
    assert len(anns.papers.queue()) == 2


def test_a_paper_stays_listed_for_whoever_declared_a_conflict_so_that_they_can_take_it_back(served, ids):
    anns = served.join("Ann")
    for has_conflict, queued in ((True, 1), (False, 2)):
        anns.stances.set_conflict(ids[0], "Ann", conflict=has_conflict)
        for copy in (anns, anns, served.chair, anns):
            copy.syncing.sync()
            assert [paper.short_id for paper in papers(anns)] == ["1", "2"]
        assert len(anns.papers.queue()) == queued


def test_a_conflict_of_interest_that_the_chair_noted_cannot_be_withdrawn(served, ids):
    anns = served.join("Ann")
    anns.ratings.set(ids[0], 5)
    served.chair.stances.set_conflict(ids[0], "Ann")
    for copy in (anns, served.chair, anns):
        copy.syncing.sync()
    [(noted, ann)] = run_sql(url := served.login("Ann"), "SELECT id, key FROM annotator.fact WHERE kind = 'interest'")
    for value in (None, True):
        assert not direct.is_taken(url, ann, "interest", ids[0], ann, "", value, replaces=[noted])
    assert not has_paper(direct.everything_readable(served.login("Ann")), 1)


def test_work_keeps_a_paper_on_offer_and_cannot_be_used_to_get_one(served, ids):
    chair = served.chair
    chair.rounds.add("Bids", papers=[4, 5])
    anns, url = served.join("Ann"), served.login("Ann")
    anns.notes.set(ids[3], "Seen while bidding")
    anns.syncing.sync()
    direct.write(url, ann := direct.own_id(url), "note", ids[5], "", ann, "Its id was all that I knew")
    chair.assignments.add(5, "Bo")
    chair.syncing.sync()
    seen = direct.everything_readable(url)
    assert [has_paper(seen, number) for number in (4, 5, 6)] == [True, False, False]


def test_what_a_reviewer_may_not_write_stays_in_their_copy_and_the_rest_goes(served):
    anns = served.join("Ann")
    anns.papers.correct(1, {"year": "1999"})
    anns.ratings.set(1, 4)
    report = anns.syncing.sync()
    assert (report.sent, report.held_back, anns.server.state().held_back) == (1, 1, 1)
    assert "correction (1). This copy keeps all of it" in report.warnings[0]
    assert (served.chair.syncing.sync().changes, anns.syncing.sync().warnings) == (1, [])
    assert served.chair.exchange.receive([anns.path], everything=True).changes == 1


def test_a_tag_is_its_makers_to_change_until_somebody_else_uses_it(served):
    anns = served.join("Ann")
    anns.tags.add(1, "egg")
    anns.syncing.sync()
    anns.tags.rename("egg", "eeg")
    assert anns.syncing.sync().held_back == 0
    assert served.join("Ann").papers.get(1).tags == anns.papers.get(1).tags != ()
    served.chair.syncing.sync()
    served.chair.tags.add(4, "eeg")
    served.chair.syncing.sync()
    anns.tags.rename("eeg", "rubbish")
    assert anns.syncing.sync().held_back == 1


def test_an_exchange_in_the_background_never_widens_what_is_offered(served):
    chair, anns = served.chair, served.join("Ann")

    def exchange(opens):
        chair.syncing.sync(opens=opens)
        anns.syncing.sync()
        return anns.rounds.current().name, len(anns.papers.queue()), chair.server.state().awaits_opening

    chair.rounds.add("Second look")
    assert exchange(Opens.NEVER) == ("Round 1", 2, True)
    assert exchange(Opens.UNLESS_EARLIER) == ("Second look", 6, False)
    chair.assignments.add(5, "Ann")
    assert exchange(Opens.NEVER) == ("Second look", 1, False)
    chair.history.undo()
    assert exchange(Opens.NEVER) == ("Second look", 0, True)
    chair.rounds.use("Round 1")
    assert exchange(Opens.UNLESS_EARLIER) == ("Second look", 0, False)
    assert exchange(Opens.ALWAYS) == ("Round 1", 2, False)


def test_a_copy_that_is_taken_back_to_an_earlier_round_goes_by_that_rounds_short_numbers(served):
    chair, anns = served.chair, served.join("Ann")
    chair.duplicates.merge([1, 2])
    chair.rounds.add("Second look", papers=[1])
    for copy in (chair, anns):
        copy.syncing.sync()
    chair.duplicates.separate(*chair.duplicates.records(1))
    chair.rounds.use("Round 1")
    chair.syncing.sync(opens=Opens.ALWAYS)
    anns.syncing.sync()
    assert (anns.rounds.current().name, [paper.short_id for paper in papers(anns)]) == ("Round 1", ["1", "2"])


def test_pdfs_are_fetched_when_needed_and_under_the_same_rules(served, write, ids):
    chair, original = served.chair, article(info="/Author (Zoe Ashgrove)")
    chair.attachments.attach([write("ashgrove.pdf", original)], 1)
    attach_quickly(chair, 3, "other.pdf")
    chair.rounds.change(hides_authors=True)
    anns, url = served.join("Ann"), served.login("Ann")
    [pdf] = anns.papers.get(ids[0]).pdfs
    assert (pdf.path.exists(), anns.check().remarks) == (False, ())
    assert run_sql(url, "SELECT digest, masked FROM annotator.pdf") == [(pdf.digest, True)]
    masked = anns.attachments.files.locate(pdf).read_bytes()
    assert (b"Ashgrove" in original, b"Ashgrove" in masked, masked[:4]) == (True, False, b"%PDF")
    attach_quickly(anns, ids[1], "found.pdf")
    chair.rounds.change(hides_authors=False)
    for copy in (anns, chair):
        copy.syncing.sync()
    bos = served.join("Bo")
    assert bos.attachments.files.fetch_missing(from_server=True) == 0
    assert sorted(own.path.read_bytes()[-9:] for paper in papers(bos) for own in paper.pdfs) == [
        b"found.pdf",
        b"other.pdf",
    ]
    [found] = chair.papers.get(ids[1]).pdfs
    chair.assignments.remove(ids[0], "Ann")
    assert chair.attachments.files.locate(found).read_bytes().endswith(b"found.pdf")
    chair.syncing.sync()
    pdf.path.unlink()
    with pytest.raises(AnnotatorError, match="is not offered to you"):
        anns.attachments.files.locate(pdf)
    with pytest.raises(errors.InsufficientPrivilege):
        run_sql(url, "INSERT INTO annotator.pdf (digest, masked, data) VALUES (%s, true, 'other')", [found.digest])


def test_the_login_of_another_project_reads_nothing(served, postgres, tmp_path):
    served.invite("Ann")
    with postgres.database() as url, Project.create(tmp_path / "other.annot") as other, Served(other, url) as others:
        other.reviewers.add("Ann")
        trespassing = others.login("Ann").rpartition("/")[0] + "/" + served.url.rpartition("/")[2]
        with pytest.raises(errors.InsufficientPrivilege):
            run_sql(trespassing, "SELECT FROM annotator.record")
        with pytest.raises(AnnotatorError, match="belongs to another project"):
            other.syncing.sync(served.url)
