"""The pairs of records that a person may want to look at."""

from annotator.store.derived.tables import State

# For each record that the detector put into a paper, the surest link that did. Its paper's first record has none.
MERGES = f"""SELECT p.id AS a, m.id AS b, max(l.score) AS score, l.reason FROM (
        SELECT a AS record, b AS other, score, reason FROM link WHERE verdict = 'same' AND NOT by_person
        UNION ALL SELECT b, a, score, reason FROM link WHERE verdict = 'same' AND NOT by_person) l
    CROSS JOIN member m ON m.record = l.record AND m.live AND m.paper != m.record
    CROSS JOIN member o ON o.record = l.other AND o.paper = m.paper
    CROSS JOIN paper p ON p.n = m.paper AND p.state = {State.LIBRARY}
    WHERE NOT EXISTS (SELECT 1 FROM link WHERE a = m.record AND by_person AND verdict = 'same' AND +b = m.paper)
    AND NOT EXISTS (SELECT 1 FROM link WHERE a = m.paper AND by_person AND verdict = 'same' AND +b = m.record)
    GROUP BY m.record"""


def questions(condition: str = "1") -> str:
    """Selects the pairs of papers that may be the same, and that nobody has judged.

    A merge that a veto has stopped is one of them.
    """
    return f"""SELECT a.paper AS a, b.paper AS b, max(l.score) AS score,
        l.reason || CASE l.verdict WHEN 'same' THEN ', but another copy disagrees' ELSE '' END AS reason FROM link l
        CROSS JOIN member a ON a.record = l.a CROSS JOIN member b ON b.record = l.b
        WHERE {condition} AND NOT l.by_person AND l.verdict != 'apart' AND a.paper != b.paper AND a.live AND b.live
        AND (SELECT count(*) FROM paper WHERE n IN (a.paper, b.paper) AND +state = {State.LIBRARY}) = 2
        AND NOT EXISTS (
            SELECT 1 FROM member x CROSS JOIN link d ON d.a = x.record CROSS JOIN member y ON y.record = d.b
            WHERE x.paper IN (a.paper, b.paper) AND d.verdict = 'different' AND +y.paper IN (a.paper, b.paper))
        GROUP BY min(a.paper, b.paper), max(a.paper, b.paper)"""
