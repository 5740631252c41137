"""Setting a server up, and giving and ending access to it."""

import json
import os
from email import message_from_bytes, policy

import pytest

from annotator import AnnotatorError, Project
from annotator.core.serving import Access
from annotator.project.teamwork.syncing import join
from tests.exchange.server import direct
from tests.made_up import papers
from tests.postgres import run_sql
from tests.promises.command_line import run


def ask(*arguments):
    outcome = run(*map(str, arguments), "--json")
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.output)


def access(project):
    return {member.name: member.access for member in project.server.members()}


def test_the_commands_take_a_review_from_an_invitation_to_the_chair(path, database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ask("reviewers", path, "--add", "Ann", "--add", "Bo/../é")
    assert ask("sync", path, database).keys() == {"changes", "conflicts", "held_back", "sent"}
    assert ask("invite", path, "Ann") == {
        "invitations": [{"name": "Ann", "file": "six for Ann.invitation", "chair": False}]
    }
    assert [own["file"] for own in ask("invite", path, "--all", "all")["invitations"]] == [
        f"all{os.sep}six for Bo_.._é.invitation"
    ]
    assert ask("sync", "ann.annot", "six for Ann.invitation")["changes"] > 0
    ask("rate", "ann.annot", "2", "4")
    assert (ask("sync", "ann.annot")["sent"], ask("sync", path)["changes"], ask("sync", path)["changes"]) == (1, 1, 0)
    assert [own["reviewer"] for own in ask("list", path, "#2")[0]["ratings"]] == ["Ann"]
    assert [ask("invite", path, "Ann", "--revoke") for _ in range(2)] == [{"changed": 1}, {"changed": 0}]
    assert ask("invite", path)[0] == {"name": "Ann", "access": "revoked"}
    assert run("sync", "ann.annot").exit_code == 1


def test_a_password_is_kept_in_no_project_backup_or_log(served, home, postgres):
    anns = served.join("Ann")
    anns.backups.make("for a test")
    served.chair.backups.make("for a test")
    anns.close()
    served.chair.close()
    passwords = [url.split(":")[2].partition("@")[0].encode() for url in (served.url, served.login("Ann"))]
    files = [path for path in (*home.parent.rglob("*"), postgres.folder / "log") if path.is_file()]
    holders = [path for path in files if any(password in path.read_bytes() for password in passwords)]
    assert sorted(holders) == [home / "passwords.json", served.invitations["Ann"]]
    assert os.name == "nt" or [path.stat().st_mode & 0o77 for path in holders] == [0, 0]


def test_somebody_elses_project_file_makes_no_connection(served, home):
    served.invite("Ann")
    (home / "passwords.json").unlink()
    with pytest.raises(AnnotatorError, match="This computer has no password"):
        served.chair.syncing.sync()


def test_a_new_invitation_replaces_a_lost_one_and_the_copy_goes_on(served):
    anns, lost = served.join("Ann"), served.login("Ann")
    anns.ratings.set(1, 4)
    with pytest.importorskip("psycopg").connect(lost, autocommit=True) as still_open:
        assert served.chair.server.invite("Ann", served.invitations["Ann"]).invited[0].replaces
        with pytest.raises(Exception, match="permission denied"):
            still_open.execute("SELECT FROM annotator.record")
    with pytest.raises(AnnotatorError, match=r"revoked, or replaced by a newer one\. Your work is kept"):
        anns.syncing.sync()
    assert anns.server.state().unsent == 1
    assert (anns.syncing.sync(served.invitations["Ann"]).sent, served.chair.syncing.sync().changes) == (1, 1)


def test_an_invitation_that_cannot_be_written_ends_nobodys_access(served, tmp_path):
    anns = served.join("Ann")
    for out, cause in (
        (tmp_path / "absent" / "ann.json", "cannot be written"),
        (anns.path, "is no project"),
        (tmp_path, "is no invitation"),
    ):
        with pytest.raises(AnnotatorError, match=cause):
            served.chair.server.invite("Ann", out)
    assert anns.syncing.sync().warnings == []


def test_a_co_chair_has_everything_and_may_invite_until_they_are_revoked(served, tmp_path):
    chair = served.chair
    chair.decisions.set(4, "include")
    dis = served.join("Di", chair=True)
    assert (dis.reviewers.you(), papers(dis)) == ("Di", papers(chair))
    with Project.open(chair.path) as on_the_same_computer:
        assert on_the_same_computer.reviewers.you() == "chair"
    dis.rounds.change(blind=True)
    dis.assignments.add(5, "Ann")
    dis.server.invite("Ann", tmp_path / "ann.json")
    served.invitations["Ann"] = tmp_path / "ann.json"
    chair.syncing.sync()
    assert (len(served.join("Ann").papers.queue()), chair.rounds.current().blind) == (3, True)
    assert access(chair) == {"Ann": Access.INVITED, "Bo": Access.NONE, "chair": Access.OWNER, "Di": Access.CHAIR}
    for name, cause in (("chair", "owns the database"), ("Di", "ask another chair")):
        with pytest.raises(AnnotatorError, match=cause):
            dis.server.revoke(name)
    with pytest.raises(Exception, match="insufficient_privilege"):
        run_sql(served.login("Di"), "SELECT annotator.set_role('keeper', NULL, NULL)")
    assert chair.server.revoke("Di")
    assert [person.name for person in chair.reviewers.all() if person.is_chair] == ["chair"]
    with pytest.raises(AnnotatorError, match="revoked"):
        dis.syncing.sync()


def test_rating_on_two_computers_loses_no_comment(served):
    first, second = served.join("Ann"), served.join("Ann")
    for copy, point, comment in ((first, 5, "On the train"), (second, 2, "At home")):
        copy.ratings.set(1, point, comment)
    assert [copy.syncing.sync().conflicts for copy in (first, second, first)] == [0, 1, 1]
    first.ratings.set(1, 3)
    assert sorted(first.papers.get(1).your_rating.comment.split("\n\n")) == ["At home", "On the train"]


def test_a_renamed_or_merged_reviewer_keeps_their_invitation(served):
    anns = served.join("Ann")
    served.invite("Bo")
    served.chair.reviewers.rename("Ann", "Bo")
    served.chair.reviewers.rename("Bo", "Bo Roy")
    anns.ratings.set(1, 4)
    for copy in (served.chair, anns, served.chair):
        assert copy.syncing.sync().held_back == 0
    assert (anns.reviewers.you(), len(anns.papers.queue()), served.chair.papers.get(1).ratings[0].reviewer) == (
        "Bo Roy",
        2,
        "Bo Roy",
    )
    assert served.chair.server.revoke("Bo Roy")
    with pytest.raises(AnnotatorError, match="revoked"):
        anns.syncing.sync()


def test_a_sent_file_goes_on_through_the_server_and_no_other_copy_takes_that_invitation(served):
    with Project.open(served.file_for("Ann")) as anns:
        anns.ratings.set(1, 4)
        anns.notes.set(1, "Only for me", private=True)
        for copy, place, cause in (
            (anns, served.invite("Bo"), "somebody else’s"),
            (anns, served.url, "a chair’s login"),
            (served.chair, served.invite("Ann"), "a whole copy"),
        ):
            with pytest.raises(AnnotatorError, match=cause):
                copy.syncing.sync(place)
        assert (anns.syncing.sync(served.invitations["Ann"]).sent, served.chair.syncing.sync().changes) == (1, 1)
    assert "Only for me" not in direct.everything_readable(served.url)


def test_drafts_of_mail_carry_invitations_and_writing_them_again_locks_nobody_out(served, tmp_path):
    chair = served.chair
    chair.reviewers.add("Cy")
    chair.assignments.add(4, "Cy")
    bos = served.join("Bo")

    def write_drafts():
        written = chair.reviewer_mail.write_invitations(folder := tmp_path / "drafts", "")
        drafts = [message_from_bytes(path.read_bytes(), policy=policy.default) for path in sorted(folder.glob("*.eml"))]
        attached = [[part.get_content() for part in draft.iter_attachments()] for draft in drafts]
        return written, [draft.get_body().get_content() for draft in drafts], attached

    _, (to_ann, to_bo, _), ([anns], none, [_]) = write_drafts()
    assert ("attached invitation" in to_ann, "attached" in to_bo, none) == (True, False, [])
    chair.server.revoke("Cy")
    written, _, attached = write_drafts()
    assert (attached, written.reviewers, "revoked: Cy" in str(written.warnings)) == ([[anns], []], ["Ann", "Bo"], True)
    served.invitations["Ann"] = tmp_path / "saved attachment"
    served.invitations["Ann"].write_bytes(anns)
    assert (len(served.join("Ann").papers.queue()), bos.syncing.sync().warnings) == (2, [])


def test_access_can_be_revoked_after_somebody_has_retired_or_adding_them_was_undone(served):
    served.invite("Ann")
    assert served.chair.reviewers.retire("Ann").remarks == (
        "Ann can still log in to the server, until you revoke that.",
    )
    served.chair.reviewers.add("Cy")
    served.invite("Cy")
    served.chair.history.undo()
    assert [served.chair.server.revoke(name) for name in ("Ann", "Cy")] == [True, True]


def test_only_a_chair_sets_up_invites_or_revokes(served):
    served.chair.reviewers.act_as("Ann")
    with pytest.raises(AnnotatorError, match="Only the chair, chair, can set up a server"):
        served.chair.syncing.sync(served.url)
    served.chair.reviewers.act_as("chair")
    anns = served.join("Ann")
    for attempt in (lambda: anns.server.invite("Ann", served.new_path()), lambda: anns.server.revoke("Ann")):
        with pytest.raises(AnnotatorError, match="Only the chair"):
            attempt()


def test_testing_an_address_changes_nothing_and_names_what_is_unfit(project, postgres, database, tmp_path):
    trial = project.server.try_out(database)
    assert (trial.sets_up, len(trial.warnings), project.syncing.has_server) == (True, 1, False)
    with pytest.raises(AnnotatorError, match="holds no project yet"):
        join(tmp_path / "new.annot", database)
    login, _, place = database.rpartition("@")
    with (
        postgres.database(rights="") as roleless,
        postgres.database(options="TEMPLATE template0 ENCODING LATIN1") as latin,
    ):
        causes = {
            roleless: "may not create roles",
            latin: "is in LATIN1",
            f"{login}@{roleless.rpartition('@')[2]}": "does not own it",
            f"{login}wrong@{place}": "refused the password",
            f"{database}absent": "There is no database",
            f"{database}?sslmode=require": "offers no encryption",
        }
        for url, cause in causes.items():
            with pytest.raises(AnnotatorError, match=cause) as refusal:
                project.syncing.sync(url)
            assert login.rpartition(":")[2] not in str(refusal.value)
    assert (project.syncing.has_server, (tmp_path / "new.annot").exists()) == (False, False)


def test_the_migrations_make_the_declared_tables(served):
    from alembic.autogenerate import compare_metadata
    from alembic.migration import MigrationContext

    from annotator.store.exchange.server import addresses, connecting, tables

    served.chair.syncing.sync(served.url)
    with connecting.connected(addresses.parse(served.url)) as server:
        options = {"include_schemas": True, "version_table_schema": tables.SCHEMA, "compare_server_default": False}
        assert compare_metadata(MigrationContext.configure(server, opts=options), tables.metadata) == []
    unguarded = "SELECT tablename FROM pg_tables WHERE schemaname = 'annotator' AND NOT rowsecurity"
    assert run_sql(served.url, unguarded) == [("alembic_version",)]


def test_the_owner_renews_the_rules_of_an_earlier_version_and_leaves_those_of_a_later_one(served):
    served.invite("Ann")
    for version, is_renewed in (("99.0", False), ("0.0.1", True)):
        run_sql(served.url, "UPDATE annotator.project SET rules = 'other', rules_version = %s", [version])
        served.chair.syncing.sync()
        assert run_sql(served.url, "SELECT rules <> 'other' FROM annotator.project") == [(is_renewed,)]
    served.assert_joining_gives_their_file("Ann")
