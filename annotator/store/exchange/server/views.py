"""The views through which a login is known, and gets what is not whole rows of a table.

A view reads with its owner's rights, so each of them selects for `current_user` alone. Those that are `PRIVATE` are
granted to nobody.
"""

from typing import Any

from sqlalchemy import ARRAY, Boolean, Text, column, table
from sqlalchemy.sql.expression import TableClause
from sqlalchemy.types import TypeEngine

from annotator.store.exchange.server.tables import SCHEMA


def _view(name: str, *texts: str, **typed: type[TypeEngine[Any]] | TypeEngine[Any]) -> TableClause:
    columns = [*(column(own, Text) for own in texts), *(column(own, type_) for own, type_ in typed.items())]
    return table(name, *columns, schema=SCHEMA)


me = _view("me", "reviewer", is_chair=Boolean)
my_id = _view("my_id", "id")
my_login = _view("my_login", "name")
my_offer = _view(
    "my_offer", "record", "short_id", read=Boolean, asked=Boolean, named=Boolean, sourceless=Boolean, pdfs=ARRAY(Text)
)
my_listing = _view("my_listing", "name", "id")
my_sighting = _view("my_sighting", "source", "position", "record", "own_id", cells=ARRAY(Text))
my_attachment = _view("my_attachment", "digest")
noted_of_me = _view("noted_of_me", "id")
# It is made from the list of kinds, by `policies`.
lent = _view("lent", "id", "change", "author", "time", "mark", "kind", "subject", "key", "owner", "value", "name")
discussed_with_me = _view("discussed_with_me", *lent.c.keys(), unblinded=Boolean)

PRIVATE = ("standing", "offered_to_me", "discussed_with_me")
# In the order in which they rest on each other. {named} stands for the kinds that name a reviewer in their key.
DEFINITIONS = {
    "me": """
        SELECT coalesce(person.present, login.reviewer) AS reviewer, login.reviewer AS invited_as, login.is_chair
        FROM annotator.login LEFT JOIN annotator.person ON person.id = login.reviewer
        WHERE login.name = current_user AND NOT login.is_revoked""",
    "my_id": """
        SELECT invited_as AS id FROM annotator.me
        UNION SELECT id FROM annotator.person WHERE present = (SELECT reviewer FROM annotator.me)""",
    "my_login": "SELECT name FROM annotator.login WHERE reviewer IN (SELECT id FROM annotator.my_id)",
    # That somebody has written is no secret, and it lets an exchange with nothing new end at once.
    "activity": "SELECT xid FROM annotator.fact WHERE EXISTS (SELECT FROM annotator.me)",
    # Only a row of the same slot can replace one, whatever else a row claims. The key is compared so that its index
    # is not used, since all ratings of a round have the same.
    "standing": """
        SELECT * FROM annotator.fact WHERE value IS NOT NULL AND NOT EXISTS (
            SELECT FROM annotator.fact later
            WHERE later.subject = fact.subject AND fact.id = ANY (later.replaces)
            AND (later.kind || ' ' || later.owner, later.key || '') = (fact.kind || ' ' || fact.owner, fact.key))""",
    # A conflict of interest takes effect as soon as it is declared, before any chair has seen it.
    "offered_to_me": """
        WITH offered AS NOT MATERIALIZED (
            SELECT * FROM annotator.offer WHERE reviewer = (SELECT reviewer FROM annotator.me)
            UNION ALL SELECT * FROM annotator.offer WHERE reviewer = '' AND EXISTS (SELECT FROM annotator.me)
            AND record NOT IN (SELECT record FROM annotator.offer WHERE reviewer = (SELECT reviewer FROM annotator.me)))
        SELECT offered.*, offered.read AND offered.paper NOT IN (
            SELECT paper FROM annotator.offer
            WHERE reviewer IN ('', (SELECT reviewer FROM annotator.me)) AND record = ANY (ARRAY(
                SELECT subject FROM annotator.standing
                WHERE kind = {conflict} AND key = ANY (ARRAY(SELECT id FROM annotator.my_id))))) AS may_read
        FROM offered""",
    "my_offer": """
        SELECT record, may_read AS read, may_read AND asked AS asked, may_read AND named AS named,
            may_read AND sourceless AS sourceless,
            CASE WHEN may_read THEN short_id ELSE '' END AS short_id,
            CASE WHEN may_read THEN pdfs ELSE ARRAY[]::text[] END AS pdfs
        FROM annotator.offered_to_me""",
    "my_digest": """
        SELECT listing.reviewer, name, digest FROM annotator.listing
        WHERE reviewer IN ('', (SELECT reviewer FROM annotator.me)) AND EXISTS (SELECT FROM annotator.me)""",
    "my_listing": """
        SELECT name, unnest(ids) AS id FROM annotator.listing
        WHERE reviewer IN ('', (SELECT reviewer FROM annotator.me)) AND EXISTS (SELECT FROM annotator.me)""",
    "my_sighting": """
        SELECT source, position, record,
            CASE WHEN named THEN own_id ELSE plain_id END AS own_id,
            ARRAY(
                SELECT cell FROM unnest(columns, cells) WITH ORDINALITY AS given (name, cell, place)
                WHERE name = ANY (ARRAY(SELECT id FROM annotator.my_listing WHERE my_listing.name = {columns}))
                ORDER BY place) AS cells
        FROM annotator.sighting JOIN annotator.offered_to_me USING (record) WHERE may_read""",
    # A PDF may still be on its way when its paper is taken from the reviewer who attached it.
    "my_attachment": """
        SELECT key AS digest FROM annotator.fact
        WHERE kind = {attachment} AND owner IN (SELECT id FROM annotator.my_id)""",
    "noted_of_me": """
        SELECT id FROM annotator.fact
        WHERE kind IN ({named}) AND key = ANY (ARRAY(SELECT id FROM annotator.my_id)) AND value IS NOT NULL
        AND author NOT IN (SELECT id FROM annotator.my_id)""",
    # Others' present values on the papers whose discussion one may read, with the name of whom each is by or about.
    # One that replaces something outside its slot is left out, since the chair's copy sets it aside.
    "discussed_with_me": """
        WITH papers AS MATERIALIZED (
            SELECT * FROM annotator.offered_to_me WHERE cardinality(discussed) > 0 AND may_read),
        said AS MATERIALIZED (
            SELECT papers.paper, papers.discussed, papers.silenced, papers.unblinded, standing.*
            FROM papers, LATERAL (SELECT * FROM annotator.standing WHERE subject = papers.record OFFSET 0) standing)
        SELECT said.id, change, author, time, mark, kind, subject, key, owner, value, unblinded, person.name
        FROM said LEFT JOIN annotator.person ON person.id = coalesce(nullif(owner, ''), btrim(value, '"'))
        WHERE split_part(key, ' ', 1) = ANY (discussed) AND owner <> ALL (silenced)
        AND owner NOT IN (SELECT id FROM annotator.my_id)
        AND (paper, owner) NOT IN (SELECT paper, key FROM said WHERE kind = {conflict})
        AND (cardinality(replaces) = 0 OR replaces <@ ARRAY(
            SELECT earlier.id FROM annotator.fact earlier WHERE earlier.subject = said.subject AND earlier.id <> said.id
            AND (earlier.kind || ' ' || earlier.owner, earlier.key || '')
                = (said.kind || ' ' || said.owner, said.key)))""",
}
