"""Counts words in the development part of the corpus, and writes the lists in `annotator/core/word_lists.py`.

.venv/bin/python -m tests.benchmarks.heading_words CORPUS_FOLDER
"""

import re
import sys
import textwrap
from collections import Counter
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.headings import read, stems

TARGET = Path(__file__).parents[2] / "annotator" / "core" / "word_lists.py"
TOKEN = re.compile(r"[^\W_]+(?:[-’'][^\W_]+)*|[^\w\s]")
SUFFIX = re.compile(r"...(?:ed|ly|ing|al|ive|ous|ic|ble|ful|less)$")
OPENING = '''"""English words, counted in the ACL Anthology by `tests/benchmarks/heading_words.py`."""

# ruff: noqa: SIM905
'''


def third_person(verb):
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def grammar(papers):
    counts, as_verb, as_noun = Counter(), Counter(), Counter()
    for paper in papers:
        tokens = TOKEN.findall(paper.text.lower())
        counts.update(tokens)
        for word, following in pairwise(tokens):
            as_verb[following] += word in ("we", "can", "to", "they", "not")
            as_noun[word] += following in (".", ",", "of", "(", "is", "are")
    words = [word for word in counts if re.fullmatch("[a-z]{2,}", word)]

    def is_verb(word):
        gerunds = counts[word.removesuffix("e") + "ing"] + counts[word + "ing"] + counts[word + word[-1] + "ing"]
        is_often_one = as_verb[word] >= 60 or (as_verb[word] >= 8 and as_verb[word] > 0.08 * counts[word])
        return is_often_one and gerunds >= 3 and counts[third_person(word)] >= 2

    verbs = set(filter(is_verb, words))
    forms = verbs | set(map(third_person, verbs))
    yield "Words that often follow “we”, “to” or “can”, and have a verb’s other forms.", "VERBS", verbs
    doubling = {verb for verb in verbs if counts[verb + verb[-1] + "ing"] > counts[verb + "ing"]}
    yield "Those that double their last letter before -ing.", "DOUBLING_VERBS", doubling
    nouns = {form for form in forms if as_noun[form] > 0.12 * counts[form] + 6 and as_verb[form] < 0.4 * counts[form]}
    yield "Their forms that are often nouns.", "ALSO_NOUNS", nouns
    others = {word: as_noun[word] / counts[word] for word in words if word not in forms and counts[word] >= 40}
    suffixed = set(filter(SUFFIX.search, others))
    endings = {word for word in suffixed if others[word] > (0.13 if word.endswith("ing") else 0.3)}
    endings = {word for word in endings if not word.endswith(("ed", "ly", "ble", "ous", "ful", "less"))}
    yield "Nouns that end like an adjective or a participle.", "SUFFIXED_NOUNS", endings
    unfinished = {word for word in others.keys() - suffixed if others[word] < 0.04}
    yield "Other words that seldom end a phrase.", "UNFINISHED", unfinished


def titles(papers):
    in_text, in_both, names = Counter(), Counter(), Counter()
    for paper in papers:
        own = stems(paper.text)
        in_text.update(own)
        in_both.update(own & stems(paper.title))
        names.update(set(re.findall(r"(?<![\w-])[A-Za-z][a-z]*[A-Z][\w-]*", paper.text)))
    shares = {
        stem: in_both[stem] / count for stem, count in in_text.items() if count >= 150 and re.fullmatch("[a-z]+", stem)
    }
    rare = {stem for stem, share in shares.items() if share < 0.035}
    yield (
        "The first six letters of words that are hardly ever in the title of an abstract that has them.",
        "RARE_IN_TITLES",
        rare,
    )
    uncommon = {stem for stem, share in shares.items() if 0.035 <= share < 0.12}
    yield "The same for words that are there now and then.", "UNCOMMON_IN_TITLES", uncommon
    yield "Names and abbreviations that many papers use.", "KNOWN_NAMES", {name for name in names if names[name] >= 30}


def main(folder):
    papers = [paper for paper in read(Path(folder)) if not paper.is_held_out and " the " in paper.text]
    parts = [OPENING]
    for comment, name, words in (*grammar(papers), *titles(papers)):
        lines = textwrap.wrap('"""' + " ".join(sorted(words)) + '""".split()', 116, break_on_hyphens=False)
        parts.append(f"# {comment}\n{name} = frozenset(\n" + "".join(f"    {line}\n" for line in lines) + ")\n")
    TARGET.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
