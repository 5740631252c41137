"""Finds the paper that each of some PDFs belongs to."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from annotator.core.markup import plain
from annotator.core.papers import Paper
from annotator.core.pdfs.matching import Candidate, Match, match, telling_phrases
from annotator.core.progress import Progress
from annotator.core.words import words
from annotator.project.context import Context
from annotator.project.library.pdfs.examining import Examined
from annotator.store.reads import papers, pdfs

# Shorter words are in too many titles to be worth scoring.
_SHORTEST_TITLE_WORD = 4


def find_papers(context: Context, files: Sequence[Examined], progress: Progress) -> list[Match]:
    """A file that is attached already stays with its paper, which a person may have chosen."""
    with context.database.read() as connection:
        attached = pdfs.papers_by_digest(connection)
        by_doi = pdfs.papers_by_doi(connection, (doi for file in files for doi in file.front.dois))
    matches = []
    for done, file in enumerate(files):
        progress(f"Matching {file.file_name}", done / len(files))
        if file.digest in attached:
            matches.append(Match("it was attached already", attached[file.digest]))
        elif not file.can_be_attached:
            matches.append(Match(file.obstacle))
        else:
            matches.append(_match(context, file, [paper for doi in file.front.dois for paper in by_doi.get(doi, ())]))
    return matches


def _match(context: Context, file: Examined, with_doi: list[int]) -> Match:
    name = PurePosixPath(file.name).stem
    every_word = dict.fromkeys(words(" ".join([*file.front.headlines[:2], name])))
    title_words = [word for word in every_word if len(word) >= _SHORTEST_TITLE_WORD or not word.isascii()]
    with context.reading() as (connection, view):
        numbers = with_doi + pdfs.most_alike(connection, telling_phrases(file.front), title_words)
        candidates = papers.load(connection, view, list(set(numbers))).values()
    found = match(file.front, map(_candidate, candidates), name)
    return Match(file.obstacle, suggested=found.suggested) if file.obstacle else found


def _candidate(paper: Paper) -> Candidate:
    fields = paper.fields
    title = paper.heading if fields.title else ""
    return Candidate(paper.number, title, paper.text, list(map(plain, fields.authors)), [fields.doi] * bool(fields.doi))
