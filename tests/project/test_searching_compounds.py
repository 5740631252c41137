"""Words find each other whether they are written solid, with a hyphen or with a space."""

import pytest

from annotator import Project
from annotator.core.anchors import Anchor
from annotator.core.notes.highlights import Highlight
from annotator.core.order import Order
from annotator.core.query import Mode, parse, wanted_texts

SAYINGS = [
    "finetuning",
    "fine-tuning",
    "fine tuning",
    "Fine‐tuned",
    "fine- tunes",
    "tuning is fine",
    "finetuning pretrained owls",
    "fine-tuning pre-trained owls",
    "the rapist was not able",
    "a notable therapist",
    "on-line",
    "online",
    "on line four",
    "state-of-the-art",
    "stateoftheart",
    "non-pre-trained",
    "nonpretrained",
    "GPT-4",
    "GPT4",
    "1-5",
    "15",
    "a man aged fifty with plane tickets",
    "the data. Sets",
    "data sets",
    "dataset",
    "we achieve vitamin E",
    "naïve-bayes",
]
TUNING = [*SAYINGS[:5], *SAYINGS[6:8]]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compounds")
    rows = [f"Moth {number * 1001},{saying}" for number, saying in enumerate(SAYINGS, 100)]
    (folder / "a.csv").write_text("\n".join(["title,abstract", *rows]), encoding="utf-8")
    with Project.create(folder / "a.annot", reviewer="chair") as project:
        project.sources.import_files([folder / "a.csv"])
        assert project.papers.count() == len(SAYINGS)
        yield project


def found(project, query, mode=Mode.LENIENT):
    return [paper.text for paper in project.papers.each(project.papers.find(parse(query, mode)))]


@pytest.mark.parametrize("mode", [Mode.LENIENT, Mode.TYPING])
@pytest.mark.parametrize(
    ("queries", "expected"),
    [
        (["finetuning", "fine-tuning", '"fine tuning"', "finetuned", "FINE-TUNES", "fine‑tune"], TUNING),
        (["fine tuning"], SAYINGS[:8]),
        (['"finetuning pre-trained owl"', '"fine tuned pretrained owls"'], SAYINGS[6:8]),
        (["fine -finetuning", 'tuning -"fine tuning"'], ["tuning is fine"]),
        (["finetuning -(pre trained)"], SAYINGS[:5]),
        (["online", "on-line -four"], ["on-line", "online"]),
        (["stateoftheart", "state-of-the-art", "state of the art"], ["state-of-the-art", "stateoftheart"]),
        (["nonpretrained", "non-pre-trained", "non-pretrained", "non pre-trained"], SAYINGS[15:17]),
        (["gpt4", "gpt 4", '"gpt-4"'], ["GPT-4", "GPT4"]),
        (["dataset", "datasets"], ["data sets", "dataset"]),
        (["gpt4 OR dataset"], ["GPT-4", "GPT4", "data sets", "dataset"]),
        (["naïvebayes", "naivebayes"], ["naïve-bayes"]),
        (["therapist", "notable"], ["a notable therapist"]),
        (["the rapist", '"not able"', "not able"], ["the rapist was not able"]),
        (["15"], ["15"]),
        (['"1-5"'], ["1-5"]),
        (["manage", "planet", "each"], []),
    ],
)
def test_spellings_find_each_other_and_nothing_else(library, queries, expected, mode):
    assert {query: found(library, query, mode) for query in queries} == dict.fromkeys(queries, expected)


@pytest.mark.parametrize(
    ("typed", "rest", "saying"),
    [
        ("f", "inetuning", "fine-tuning"),
        ("finetu", "ning", "fine tuning"),
        ("fine-", "tuning", "finetuning"),
        ("fine tu", "ning", "finetuning"),
        ('"finetuning', " pretrained owls", "fine-tuning pre-trained owls"),
        ('"fine-tuning pre-', "trained owls", "finetuning pretrained owls"),
        ("o", "nline", "on-line"),
    ],
)
def test_a_half_typed_word_finds_its_other_spellings(library, typed, rest, saying):
    queries = [typed + rest[:end] for end in range(1, len(rest) + 1)]
    assert [query for query in queries if saying not in found(library, query, Mode.TYPING)] == []


def test_a_star_finds_other_spellings_too(library):
    assert found(library, "finetun*") == [saying for saying in TUNING if saying != "fine- tunes"]


@pytest.mark.parametrize("query", ["title:multimodal", "title:multi-modal", 'title:"multi modal"', "title:multi modal"])
def test_a_field_keeps_every_spelling_within_it(project, query):
    project.papers.correct(1, {"title": "Multimodal owls"})
    project.papers.correct(2, {"title": "Multi-modal bridges"})
    project.papers.correct(3, {"title": "Moths", "abstract": "Multi-modal and multimodal moths."})
    assert project.papers.find(query) == [1, 2]


@pytest.mark.parametrize("query", ["pretrained", "pre-trained", "pre trained", "pretrai"])
def test_notes_comments_and_the_notebook_know_the_spellings(project, query):
    project.notes.set(1, "It is pretrained")
    project.notes.set(2, "Pre-trained, they say")
    project.highlights.add(3, Highlight(Anchor("the"), comment="pre trained"))
    project.notes.set(4, "They are trained, and we prefer that")
    assert project.papers.find(parse(query, Mode.TYPING)) == [1, 2, 3]
    expected = {1, 2, 3, 4} if query in ("pre-trained", "pre trained") else {1, 2, 3}  # there, "pre" starts "prefer"
    assert {jotting.paper for jotting in project.notebook.find(query)} == expected


def test_the_notebook_joins_no_words_that_only_stand_together(project):
    project.notes.set(1, "The rapist had plane tickets, and was on-line")
    assert [len(project.notebook.find(text)) for text in ("therapist", "planet", "online")] == [0, 0, 1]


def test_other_spellings_do_not_find_what_is_hidden(project):
    project.reviewers.add("Ann", "Bo")
    project.rounds.add("Blind", papers=[1], blind=True)
    project.reviewers.act_as("Bo")
    project.notes.set(1, "Fine-tuning")
    project.notes.set(2, "Fine-tuning", private=True)
    project.notes.set(3, "Fine-tuning")
    queries = [parse(query, Mode.TYPING) for query in ("finetuning", "finet", "note:finetuned")]
    assert [project.papers.find(query) for query in queries] == [[1, 2, 3]] * 3
    project.reviewers.act_as("Ann")
    assert [project.papers.find(query) for query in queries] == [[3]] * 3


def test_a_word_that_was_in_no_text_is_found_once_it_is(project):
    assert project.papers.find("multimodal") == []
    project.notes.set(2, "multi-modal")
    project.papers.correct(3, {"title": "Multi-modal moths"})
    assert project.papers.find("multimodal") == [2, 3]


def test_another_spelling_in_the_title_is_the_best_match(project):
    project.papers.correct(2, {"abstract": "Bridges hum, and their finetuning takes a long and tiring winter."})
    project.papers.correct(4, {"title": "Fine-tuning"})
    assert project.papers.find("finetuning", Order.RELEVANCE) == [4, 2]


def test_common_words_are_found_as_rare_ones_are(empty):
    """Beyond 300 hits, the search takes short cuts."""
    sayings = ["finetuning", "fine-tuning", "online", "on-line", "on line four"]
    empty.sources.import_text("\n\n".join(f"Moth {n} of {n * n}: {sayings[n % 5]}." for n in range(1550)))
    queries = [parse(query, Mode.TYPING) for query in ("finetuning", "fine-tuning", "finetuni", "online")]
    assert [len(empty.papers.find(query)) for query in queries] == [620] * 4


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("finetuning", ["Fine-tuned", "finetuning", "fine tunes"]),
        ("fine-tuning", ["Fine-tuned", "finetuning", "fine tunes"]),
        ("finet", ["Fine-tuned", "finetuning"]),
        ("fine tuning", ["Fine", "tuned", "finetuning", "fine", "tunes"]),
        ('"finetune pretrained', ["Fine-tuned pre-trained"]),
        ("email online therapist", ["e-mail", "on-line"]),
    ],
)
def test_other_spellings_are_marked(library, query, marked):
    text = "Fine-tuned pre-trained owls e-mail the rapist on-line, on line 4: finetuning fine tunes."
    hits = library.papers.hits(text, wanted_texts(parse(query, Mode.TYPING)))
    assert [text[start:end] for start, end in hits] == marked
