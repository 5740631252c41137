"""Reads an abstract until it has a good heading."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from annotator.core.grammar import DETERMINER, PREPOSITION, Word, words_of
from annotator.core.headings.cues import THINGS
from annotator.core.headings.scoring import Candidate, Scorer
from annotator.core.headings.sentences import Sentence
from annotator.core.headings.spans import Kind, Span, may_have_spans, spans_of
from annotator.core.headings.topics import opening, topics
from annotator.core.phrases import joined

# These were set by reading headings of the ACL Anthology. Later sentences describe only parts of the work.
_LATER_SENTENCE, _JOINING = 0.05, 0.05
# The score at which reading stops, after one, two and three sentences about the work.
_GOOD_ENOUGH = (0.28, 0.2, 0.15)
# The score at which the other spans of a sentence are not tried.
_HARD_TO_BEAT = 0.38


def best_candidate(text: str, sentences: Sequence[Sentence], name: str) -> Candidate | None:
    """Gives nothing if no span ends on a whole phrase in time."""
    scorer, best, highest, rank = Scorer(text, name), None, -1.0, 0
    things: list[Span] = []
    for sentence in sentences:
        if not may_have_spans(sentence, name):
            continue
        candidates = _from_sentence(scorer, sentence, name, things)
        if not candidates:
            continue
        own = max(candidates, key=attrgetter("score"))
        if own.score - _LATER_SENTENCE * rank > highest:
            best, highest = own, own.score - _LATER_SENTENCE * rank
        is_good = highest >= _GOOD_ENOUGH[rank]
        if best and is_good and (not things or len(best.words) > len(things[0].words) + 2):
            return best
        rank += 1
        if is_good or rank == len(_GOOD_ENOUGH) or (name and name in sentence.text and len(own.words) > 4):
            break
    for candidate in _from_background(scorer, sentences, things, wants_sentence=best is None or not (name or things)):
        if candidate.score > highest:
            best, highest = candidate, candidate.score
    return best


def _from_sentence(scorer: Scorer, sentence: Sentence, name: str, things: list[Span]) -> list[Candidate]:
    """Adds to `things` those that do not say what they are for."""
    candidates = []
    for span in spans_of(sentence, name):
        if own := list(scorer.candidates(span)):
            candidates += own
            if _lacks_purpose(span, own[0]):
                things.append(Span(span.kind, own[0].words))
            if own[-1].score >= _HARD_TO_BEAT:
                break
    return candidates


def _lacks_purpose(span: Span, candidate: Candidate) -> bool:
    """For example, "a Bayesian framework" does not say what for."""
    is_thing = span.kind in (Kind.DESCRIPTION, Kind.OFFER) and candidate.words[-1].bare in THINGS
    if not (is_thing or span.kind == Kind.LONG_FORM) or _has_for(span.words[: len(candidate.words) + 3]):
        return False
    return all(word.part != PREPOSITION for word in candidate.words)


def _has_for(words: list[Word]) -> bool:
    return any(word.bare == "for" for word in words)


def _from_background(
    scorer: Scorer, sentences: Sequence[Sentence], things: list[Span], *, wants_sentence: bool
) -> Iterator[Candidate]:
    first = opening(sentences)
    if wants_sentence:
        yield from scorer.candidates(first)
    for topic in topics(sentences, first):
        yield from scorer.candidates(topic)
        if things and topic.words and topic.words[0].part != DETERMINER:
            yield from _with_topic(scorer, things[0], topic)


def _with_topic(scorer: Scorer, thing: Span, topic: Span) -> Iterator[Candidate]:
    """For example, "a Bayesian framework" and "owl counts" give "a Bayesian framework for owl counts"."""
    words = words_of(f"{joined(thing.words)} for")
    said = {stem for word in words for stem in word.stems}
    for candidate in scorer.candidates(Span(thing.kind, words + topic.words)):
        added = candidate.words[len(words) :]
        stems = [stem for word in added for stem in word.stems]
        if len(stems) > 1 and len(said.intersection(stems)) <= len(stems) / 4 and not _has_for(added):
            yield candidate._replace(score=candidate.score - _JOINING)
