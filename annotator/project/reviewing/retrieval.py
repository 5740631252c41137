"""Saying that the full text of a paper could not be had, and taking that back."""

from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.rounds import assessing_stage
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs
from annotator.project.unavailable_marks import lift_unavailable
from annotator.store.kinds.unavailable import UNAVAILABLE
from annotator.store.reads import decisions, library, names, rounds
from annotator.store.viewpoint import Named


class Retrieval(Subject):
    def mark_unavailable(self, papers: PaperRefs) -> Changed:
        """Marks them as not retrieved in the current stage, or else in the one that reads the full texts.

        Papers that are not in that stage, or that it has decided, are left alone.
        """
        with self._context.gesture() as gesture:
            connection, stage = gesture.connection, _stage(gesture)
            given = set(library.papers_of(connection, gesture.numbers(papers)))
            members = given.intersection(rounds.listed_papers(connection, stage.id))
            decided = decisions.of_round(connection, replace(gesture.view, round=stage), members).keys()
            if given and not members:
                raise AnnotatorError(f"Only a paper of {quoted(stage.name)} needs its full text; choose one of those.")
            if members and members == decided:
                raise AnnotatorError(f"{quoted(stage.name)} has decided that already; clear the decision first.")
            gesture.set_on_papers(UNAVAILABLE, members - decided, True, keys=stage.ids)
            changed = gesture.commit(lambda some: f"Marked {some} as not retrieved")
        left = {"does not have": len(given - members), "has decided": len(decided)}
        remarks = (f"Left alone {count(n, 'paper')} that {quoted(stage.name)} {why}." for why, n in left.items() if n)
        return replace(changed, remarks=tuple(remarks))

    def mark_available(self, papers: PaperRefs) -> Changed:
        """Takes back anybody's marks, so that the papers are to be reviewed again."""
        with self._context.gesture() as gesture:
            if staying := lift_unavailable(gesture, gesture.numbers(papers)):
                leader = "whoever sent you this copy"
                raise AnnotatorError(
                    f"{', '.join(staying)} marked that as not retrieved; ask {leader} to take it back."
                )
            return gesture.commit(lambda some: f"Marked {some} as wanted again")


def _stage(gesture: Gesture) -> Named:
    view = gesture.view
    if view.settings.is_stage:
        return view.round
    stage_id = assessing_stage(view.rounds)
    if stage_id is None or (stage := names.by_id(gesture.connection, stage_id)) is None:
        raise AnnotatorError("No stage reads the full texts yet; start one on the included papers first.")
    return stage
