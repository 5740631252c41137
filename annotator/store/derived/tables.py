"""The shape of the derived tables."""

from enum import IntEnum

# Raise this when a derived table or anything that fills one (rendering, headings, sketches)
# changes. A file that was derived by another version is rebuilt when it is opened.
VERSION = 11


class State(IntEnum):
    """Where a paper or a source is."""

    LIBRARY = 0
    TRASH = 1
    ABSENT = 2  # its import is unfinished or was undone


TABLES = {
    # The facts that nothing replaces, deletions included.
    "head": """(kind TEXT, subject TEXT, key TEXT, owner TEXT, fact INTEGER, value TEXT,
        PRIMARY KEY (kind, subject, key, owner, fact)) WITHOUT ROWID""",
    # Tags, reviewers, rounds and saved searches. Those that share a name are `same_as` one of them.
    "name": """(id TEXT PRIMARY KEY, kind TEXT, same_as TEXT, name TEXT, folded TEXT, listed INTEGER,
        rank INTEGER) WITHOUT ROWID""",
    "source_state": "(source INTEGER PRIMARY KEY, name TEXT, rank INTEGER, state INTEGER)",
    # One row for each record. It is `sourced` if a source in the library has it, and `live` if it
    # is sourced or somebody has worked on it.
    "member": """(record INTEGER PRIMARY KEY, id TEXT UNIQUE, paper INTEGER, position INTEGER,
        sourced INTEGER, live INTEGER)""",
    "sketch": "(record INTEGER PRIMARY KEY, keys BLOB)",
    # `verdict` is a person's 'same' or 'different', or the detector's `Verdict`.
    "link": """(a INTEGER, b INTEGER, verdict TEXT, by_person INTEGER, score REAL, reason TEXT,
        PRIMARY KEY (a, b)) WITHOUT ROWID""",
    # A paper has the number of its first record. This table is narrow because every search scans it.
    "paper": """(n INTEGER PRIMARY KEY, id TEXT, state INTEGER, position INTEGER, records INTEGER,
        sightings INTEGER)""",
    "census": "(state INTEGER PRIMARY KEY, papers INTEGER)",
    # `abstract` is null where it equals `text`, its rendering.
    "paper_text": """(n INTEGER PRIMARY KEY, year INTEGER, heading TEXT, title TEXT, authors TEXT,
        venue TEXT, volume TEXT, issue TEXT, pages TEXT, doi TEXT, url TEXT, text TEXT, abstract TEXT)""",
    "conflict": "(kind TEXT, paper INTEGER, PRIMARY KEY (kind, paper)) WITHOUT ROWID",
    "tagging": "(paper INTEGER, tag TEXT, reviewer TEXT, PRIMARY KEY (paper, tag, reviewer)) WITHOUT ROWID",
    "note": "(n INTEGER PRIMARY KEY, paper INTEGER, reviewer TEXT, text TEXT, private INTEGER)",
    "rating": """(paper INTEGER, round TEXT, reviewer TEXT, value INTEGER, comment TEXT, time TEXT,
        conflict INTEGER, PRIMARY KEY (paper, round, reviewer, value)) WITHOUT ROWID""",
    # The `final` decision is that of the latest round that has one.
    "decision": """(paper INTEGER, round TEXT, value TEXT, reason TEXT, conflict INTEGER, final INTEGER,
        PRIMARY KEY (paper, round, value)) WITHOUT ROWID""",
    # The papers of each round that does not have them all.
    "membership": "(paper INTEGER, round TEXT, PRIMARY KEY (paper, round)) WITHOUT ROWID",
    # `kind` is 'bid', 'decline' or 'interest'. The last two bar the paper from the reviewer.
    "stance": "(paper INTEGER, reviewer TEXT, kind TEXT, value, PRIMARY KEY (paper, reviewer, kind)) WITHOUT ROWID",
    # Without those that a stance bars.
    "assignment": """(paper INTEGER, round TEXT, reviewer TEXT, pinned INTEGER,
        PRIMARY KEY (paper, round, reviewer)) WITHOUT ROWID""",
    "skip": """(paper INTEGER, round TEXT, reviewer TEXT, place INTEGER,
        PRIMARY KEY (paper, round, reviewer)) WITHOUT ROWID""",
}
INDEXES = {
    "name_folded": "name (kind, folded)",
    "name_same_as": "name (same_as)",
    "member_paper": "member (paper)",
    "link_b": "link (b)",
    "paper_order": "paper (state, position, id)",
    "paper_year": "paper_text (year)",
    "paper_heading": "paper_text (heading COLLATE NOCASE)",
    "paper_untitled": "paper_text (n) WHERE title = ''",
    "tagging_tag": "tagging (tag)",
    "membership_round": "membership (round)",
    "stance_barring": "stance (reviewer) WHERE kind != 'bid'",
    "rating_reviewer": "rating (round, reviewer, conflict)",
    "decision_final": "decision (value) WHERE final",
    "note_paper": "note (paper)",
    "assignment_reviewer": "assignment (round, reviewer)",
}

# Each text has two full-text indexes: stems for whole words, and unstemmed words for prefixes,
# because "optimizat" is no prefix of the stem "optim". Notes and tags are indexed apart from
# abstracts, so that tagging a paper never indexes it again.
STEMS = "tokenize = 'porter unicode61 remove_diacritics 2'"
WORDS = "tokenize = 'unicode61 remove_diacritics 2'"
TEXT_INDEXES = {
    "paper_stems": f"title, abstract, authors, content = '', {STEMS}",
    "paper_words": f"""title, abstract, authors, content = '', detail = column, columnsize = 0,
        prefix = '1 2 3', {WORDS}""",
    "note_stems": f"text, {STEMS}",
    "note_words": f"text, {WORDS}",
    "tag_stems": f"text, tag UNINDEXED, {STEMS}",
    "tag_words": f"text, tag UNINDEXED, {WORDS}",
}
