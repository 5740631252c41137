"""Finds a word or phrase where it is written otherwise: solid, with hyphens or with spaces.

A word can be divided in dozens of ways, so those are dropped first whose parts the index lacks. For most words that
leaves none. The rest are chained word by word in one statement, which goes on only with beginnings that the index has.
The index holds no hyphens, so the texts of its hits are read for what stands between the parts.
"""

import re
from functools import cache, partial

from sqlalchemy import CTE, Table, and_, bindparam, case, false, func, not_, or_, select, true

from annotator.core.query import Text
from annotator.core.query.compounds import MOST_PARTS
from annotator.core.query.spellings import BARELY_BEGUN, Spelling, may_be_spelled_otherwise, spellings
from annotator.core.words import HYPHENS
from annotator.store.declaring.scopes import Scope
from annotator.store.declaring.searching import Findings, Selection
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, Value, constant, each, json_list, json_part

# What more papers have than this is common. Reading that many abstracts takes a few milliseconds.
_COMMON = 300
# The index of words answers a prefix at once if it is no longer than this.
_QUICK_PREFIX = 3
_LONG_PART = 3


def search(scope: Scope, text: Text, *, begun: bool = False) -> list[Selection]:
    """Leaves out the spelling that was typed. If the text is `begun`, its last word is a prefix, else a stem."""
    if not may_be_spelled_otherwise(text) or all(step.is_as_typed for step in spellings(text, begun=begun)):
        return []
    statement, prepare = _statement(scope, begun), partial(_parameters, scope, text, begun)
    return [Selection(statement, {"text": text}, scope.is_steady, scope.index_that_may_be_empty, prepare)]


def _parameters(scope: Scope, text: Text, begun: bool, findings: Findings) -> dict[str, object] | None:
    steps = spellings(text, begun=begun)
    length, last_word = steps[-1].end, "".join(steps[-1].words)
    if begun:  # a phrase whose last word is barely begun is looked for without that word
        steps = tuple(step for step in steps if step.end < length or len("".join(step.words)) > BARELY_BEGUN)
    others = [step for step in steps if not step.is_as_typed]
    if begun and text.stem and scope.is_steady and findings.with_hits(scope.indexes.words, [_word(last_word)]):
        # The word is complete, and is found by its stem. As a prefix, "understand" would find "under standard".
        others = [step for step in others if step.end < length or len(step.words) == 1 or step.needs_hyphens]
    if scope.is_steady and findings.papers_so_far() > _COMMON:
        others = [step for step in others if not step.is_far_fetched]
    if not (others := _in_the_index(scope, others, length if begun else None, findings)):
        return None
    kept = [*others, *(step for step in steps if step.is_as_typed)]
    return {"steps": json_list(_as_json(step, begun) for step in kept), "length": length}


def _in_the_index(scope: Scope, steps: list[Spelling], prefix_at: int | None, findings: Findings) -> list[Spelling]:
    """Those whose parts the index has. The last part of one that ends at `prefix_at` may go on."""
    for part in range(MOST_PARTS - 1):
        tests = {step: _word(step.words[part]) for step in steps if part + 1 < len(step.words)}
        known = findings.with_hits(scope.indexes.words, set(tests.values()))
        steps = [step for step in steps if step not in tests or tests[step] in known]
    tests = {step: _test_of_last_part(step, step.end == prefix_at) for step in steps}
    known = findings.with_hits(scope.indexes.words if prefix_at else scope.indexes.stems, set(tests.values()))
    return [step for step in steps if tests[step] in known]


def _word(word: str) -> str:
    return f'"{word}"'


def _test_of_last_part(step: Spelling, is_prefix: bool) -> str:
    """That of a prefix stays the same while the word is typed on, so that its answer is kept."""
    *leading, last = step.words
    return " ".join(map(_word, [*leading, last[:_QUICK_PREFIX]])) + "*" if is_prefix else _word(last)


def _as_json(step: Spelling, begun: bool) -> dict[str, object]:
    return {
        "start": step.start,
        "end": step.end,
        "words": " ".join(step.words),
        "pattern": _like_pattern(step) if begun else _glob_pattern(step),
        "differs": not step.is_as_typed,
        "hyphens": step.needs_hyphens,
    }


def _like_pattern(step: Spelling) -> str:
    """The index of words has no positions, so the text must show that all of them are neighbours."""
    words = [_in_ascii(word, "_") for word in step.words]
    return ("_" if step.start else "") + ("-" if step.needs_hyphens else "_").join(words)


def _glob_pattern(step: Spelling) -> str:
    """The index of stems has shown the order of the words. A stem keeps its first two letters."""
    *leading, last = step.words
    # A vowel may have an accent. The first letter is left plain, as SQLite looks for that quickly.
    parts = [re.sub("(?<=.)[aeiou]", "[\\g<0>\u00c0-\u024f]", _in_ascii(part, "?")) for part in (*leading, last[:2])]
    gap = f"[{HYPHENS}]" if step.needs_hyphens else f"[{HYPHENS} \n\u00a0]"
    return gap.join(parts) + "*" if leading else ""


def _in_ascii(word: str, any_character: str) -> str:
    """SQLite knows the case of ASCII letters only."""
    return re.sub("[^a-z0-9]", any_character, word)


@cache
def _statement(scope: Scope, begun: bool) -> Query:
    index, chains = scope.indexes.words if begun else scope.indexes.stems, _chains(scope)
    match, is_wanted, is_certain = _plan_for_prefix(scope, chains) if begun else _plan_for_stem(scope, chains)
    # It is materialised, or SQLite would ask whether a spelling is common once for each of its hits.
    whole = (
        select(match.label("query"), chains.c.pattern, chains.c.hyphens, case((is_certain, 1)).label("is_certain"))
        .where(case((and_(chains.c.end == bindparam("length"), chains.c.differs), is_wanted)))
        .cte("whole")
        .prefix_with("MATERIALIZED")
    )
    is_read = scope.passes(index.c.rowid, partial(_fits_like if begun else _fits_glob, whole))
    hits = select(index.c.rowid).select_from(CrossJoin(whole, index, index.c.whole.match(whole.c.query)))
    return scope.papers(hits.where(or_(whole.c.is_certain, is_read)))


def _plan_for_stem(scope: Scope, chains: CTE) -> tuple[Value, Condition, Condition]:
    """A spelling's FTS5 query, whether to run it, and whether its hits stand without being read.

    Parts that commonly stand together are taken to be one word.
    """
    match = _quoted(scope, chains.c.words)
    is_usual = and_(not_(chains.c.hyphens), _is_common(scope, scope.indexes.stems, match))
    return match, true(), or_(chains.c.pattern == constant(""), is_usual)


def _plan_for_prefix(scope: Scope, chains: CTE) -> tuple[Value, Condition, Condition]:
    """The same for a last word that may go on.

    One that needs a hyphen, as "finet" does, waits for its next letters if too many texts would have to be read.
    """
    match = _quoted(scope, func.replace(chains.c.words, constant(" "), constant('" "')), "*")
    is_solid = func.instr(chains.c.words, constant(" ")) == constant(0)
    return match, or_(not_(chains.c.hyphens), not_(_is_common(scope, scope.indexes.words, match))), is_solid


def _is_common(scope: Scope, index: Table, match: Value) -> Condition:
    """In people's work nothing may depend on a count, which would tell of what is hidden."""
    return _hits(index, match).offset(_COMMON).limit(1).exists() if scope.is_steady else false()


def _chains(scope: Scope) -> CTE:
    """Each row is a spelling of the text's words up to `end`. Those that stop short are in the index."""
    names = "start", "end", "words", "pattern", "differs", "hyphens"
    given = each(bindparam("steps"))
    steps = select(*(json_part(given.c.value, name).label(name) for name in names)).subquery()
    chains = select(*steps.c[names[1:]]).where(steps.c.start == constant(0)).cte("chains", recursive=True)
    goes_on = case(
        (chains.c.end < bindparam("length"), _hits(scope.indexes.stems, _quoted(scope, chains.c.words)).exists())
    )
    longer = select(
        steps.c.end,
        chains.c.words.concat(constant(" ")).concat(steps.c.words),
        chains.c.pattern.concat(steps.c.pattern),
        func.max(chains.c.differs, steps.c.differs),
        func.max(chains.c.hyphens, steps.c.hyphens),
    )
    return chains.union_all(longer.select_from(CrossJoin(chains, steps, steps.c.start == chains.c.end)).where(goes_on))


def _fits_like(spelling: CTE, text: Value) -> Condition:
    """The index has each part as a word, so only a short first part is likely to be the end of another word."""
    pattern = spelling.c.pattern
    is_long = and_(not_(spelling.c.hyphens), func.instr(pattern, constant("_")) > constant(_LONG_PART))
    as_glob = func.replace(pattern, constant("_"), constant("?")).concat(constant("*"))
    fits = text.like(constant("%").concat(pattern).concat(constant("%")))
    return and_(fits, or_(is_long, _starts_a_word(func.lower(text), as_glob)))


def _fits_glob(spelling: CTE, text: Value) -> Condition:
    """A space may follow a hyphen where a line once ended."""
    lowered = func.replace(func.lower(text), constant("- "), constant("-"))
    fits = lowered.bool_op("GLOB")(constant("*").concat(spelling.c.pattern))
    return and_(fits, or_(not_(spelling.c.hyphens), _starts_a_word(lowered, spelling.c.pattern)))


def _starts_a_word(lowered: Value, pattern: Value) -> Condition:
    """ "domain-tuned" has no "in-t". Finding that out is slow, so it is asked last."""
    return constant(" ").concat(lowered).bool_op("GLOB")(constant("*[^a-z]").concat(pattern))


def _quoted(scope: Scope, words: Value, after: str = "") -> Value:
    """As an FTS5 query. The words have only letters and digits."""
    return constant(f'{scope.within}("').concat(words).concat(constant(f'"{after})'))


def _hits(index: Table, match: Value) -> Rows:
    own = index.alias()
    return select(own.c.rowid).where(own.c.whole.match(match)).correlate_except(own)
