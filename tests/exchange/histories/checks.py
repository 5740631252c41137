"""What must hold in a history. Each check works its answer out in a plainer way than the product does."""

import json
from collections import Counter

from tests.made_up import papers
from tests.prisma import assert_boxes_add_up
from tests.store import asking

_WORK_OF_OTHERS = """
    SELECT json_array(f.kind, f.subject, f.key, f.owner, f.value) FROM fact f JOIN change c ON c.n = f.change
    WHERE f.n NOT IN (SELECT old FROM replaces) AND f.value IS NOT NULL AND f.kind != 'match'
    AND c.reviewer NOT IN (SELECT value FROM json_each(:yours)) AND c.reviewer != ''
    AND c.label NOT LIKE 'Undid:%'"""
_UNAVAILABLE = """
    SELECT json_array(m.paper, n.name) FROM head h JOIN member m ON m.id = h.subject JOIN name n ON n.id = h.key
    WHERE h.kind = 'unavailable' AND h.value IS NOT NULL"""
_STANDING = """
    SELECT json_array(kind, subject, key, owner, value) FROM fact WHERE n NOT IN (SELECT old FROM replaces)"""


def everything(project):
    return papers(project, "* OR is:trashed")


def words(found, but=None):
    """The notes, comments and written answers on these papers, except those of one person."""
    texts = [note.text for paper in found for note in paper.notes if note.reviewer != but]
    texts += [rating.comment for paper in found for rating in paper.ratings if rating.reviewer != but]
    answers = [answer for paper in found for answer in paper.answers if answer.reviewer != but]
    texts += [answer.value for answer in answers if answer.field.name == "Remarks"]
    return {word for text in texts for word in text.split("; ") if word}


def state(project):
    shown = [{**{name: getattr(paper, name) for name in paper.__slots__}, "number": 0} for paper in everything(project)]
    questions = {frozenset((question.a, question.b)) for question in project.duplicates.questions()}
    named = project.tags, project.sources, project.rounds, project.reviewers, project.fields
    return shown, questions, [subject.all() for subject in named]


def work_of_others(project):
    """The standing values that anybody but the acting person gave."""
    with project._context.reading() as (_, view):
        yours = json.dumps(view.you.ids)
    return set(asking.column(project, _WORK_OF_OTHERS, yours=yours))


def standing_values(project):
    return set(asking.column(project, _STANDING))


def last_step(project):
    told = "SELECT (SELECT name FROM name WHERE id = reviewer) || ': ' || label FROM change ORDER BY n DESC LIMIT 1"
    return asking.value(project, told)


def name_in(chair, theirs):
    """What the chair's copy now calls the person for whom a file was made."""
    with theirs._context.reading() as (_, view):
        return asking.value(chair, "SELECT name FROM name WHERE id = :id", id=view.you.id)


def assert_counted_ratings_are_on_their_scale(project, found, given):
    scales = {round_.name: round_.scale for round_ in project.rounds.all()}
    for rating in (rating for paper in found for rating in paper.ratings if rating.absence is None):
        assert rating.point in scales[rating.round].points, rating
        assert {given[word] for word in rating.comment.split("; ")} == {(scales[rating.round], rating.point)}, rating


def share(project):
    """The records of each paper in the acting person's queue, and of each that they have rated."""
    found = papers(project, "is:rated"), project.papers.each(project.papers.queue())
    return [{frozenset(sighting.record for sighting in paper.sightings) for paper in own} for own in found]


def assert_short_ids_find_their_papers(project):
    found = everything(project)
    assert [project.papers.get(paper.short_id).id for paper in found] == [paper.id for paper in found]


def assert_shares_the_discussion(theirs, chair):
    """`chair` acts as the reviewer whose file has just been brought up to date."""
    you, is_discussed = chair.reviewers.you(), chair.rounds.current().in_discussion
    has_assignments = any(person.assigned for person in chair.reviewers.all())
    queued, done = set(chair.papers.queue()), {paper.number for paper in papers(chair, f'by:"{you}"')}
    for paper in papers(theirs):
        original = chair.papers.get(paper.id)
        is_assigned = any(own.current and own.reviewer == you for own in original.assignments)
        if original.number in queued or (is_assigned and original.number in done):
            assert paper.short_id == original.short_id
            assert _said_by_others(paper) == (_said_by_others(original) if is_discussed else set())
        elif not is_discussed or you in original.declined or (has_assignments and not is_assigned):
            assert not _said_by_others(paper)
        assert _said_by_others(paper) <= _said_by_others(original)


def _said_by_others(paper):
    said = [(own, own.text) for own in (*paper.comments, *paper.summaries)]
    said += [(own, own.comment) for own in paper.ratings if own.reviewer not in paper.conflicts_of_interest]
    return {(own.reviewer, word) for own, text in said if own.current and not own.yours for word in text.split("; ")}


def assert_flow_matches_a_recount(project):
    current, rounds = project.rounds.current().name, project.rounds.all()
    decided = []
    for round_ in rounds:
        project.rounds.use(round_.name)
        decided.append({paper.number: paper.round_decision for paper in papers(project)})
    project.rounds.use(current, remember=True)
    stages = {at: project.papers.find(f'round:"{own.name}"') for at, own in enumerate(rounds) if own.is_stage}
    marks = _marks(project, rounds)
    recount = Counter(_outcome(paper, decided, stages, marks) for paper in decided[0])
    flow = project.statistics.report().flow
    excluded = sum(stage.excluded for stage in flow.stages)
    drawn = Counter(include=flow.included, exclude=excluded, maybe=flow.maybe, awaiting=flow.awaiting)
    assert drawn + Counter(undecided=flow.undecided, not_retrieved=flow.not_retrieved) == recount
    assert flow.removed == len(project.papers.find("is:trashed"))
    assert len(project.papers.find("decision:include")) == flow.included
    assert len(project.papers.find("is:awaiting")) == flow.awaiting
    left = recount.total()
    for stage in flow.stages:
        assert stage.screened == left
        left -= stage.excluded + stage.maybe + stage.undecided + stage.awaiting + stage.not_retrieved
    assert left == flow.included
    assert_boxes_add_up(project)


def _marks(project, rounds):
    """Each paper that somebody could not get, with the place of the round in which they said so."""
    places = {round_.name: at for at, round_ in enumerate(rounds)}
    return {(paper, places.get(name)) for paper, name in map(json.loads, asking.column(project, _UNAVAILABLE))}


def _outcome(paper, decided, stages, marks):
    """`decided` has the decisions of each round, and `stages` the papers of each stage, by its place."""
    at, word = max(((at, own[paper]) for at, own in enumerate(decided) if own[paper]), default=(-1, "undecided"))
    later = [members for place, members in stages.items() if place > at]
    if word != "exclude" and any(place > at and paper in stages[place] and (paper, place) in marks for place in stages):
        return "not_retrieved"
    if word == "include":
        return "awaiting" if later else word
    return "awaiting" if word != "exclude" and any(paper in members for members in later) else word
