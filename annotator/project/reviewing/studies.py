"""Grouping the papers that report one study, such as a meeting's abstract, the later paper and its erratum."""

from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import random_name_id
from annotator.core.wording import count
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.library.duplicates import keep_apart, write_separation
from annotator.project.references import PaperRefs
from annotator.store.kinds.study import STUDY
from annotator.store.reads import library, studies


class Studies(Subject):
    def group(self, papers: PaperRefs) -> Changed:
        """Makes the papers, and any that were grouped with them, reports of one study.

        They stay different papers, so this also answers whether any two of them are duplicates.
        """
        with self._context.gesture() as gesture:
            numbers = _distinct(gesture, papers)
            if len(numbers) < 2:
                raise AnnotatorError("That is one paper, and a study is grouped from two or more; add another.")
            grouping = studies.grouping(gesture.connection)
            reports = {report for number in numbers for report in grouping.reports(number)}
            if len(grouping.studies(numbers)) > 1:
                gesture.set_on_papers(STUDY, numbers, True, keys=[random_name_id()])
            keep_apart(gesture, reports)
            return gesture.commit(f"Grouped {count(len(reports), 'paper')} as one study")

    def group_pair(self, a: str, b: str) -> Changed:
        """Says of two records that they are different reports of one study. If they were merged, `b` leaves."""
        with self._context.gesture() as gesture:
            study = random_name_id()
            gesture.set_each(STUDY, [(record, study, True) for record in write_separation(gesture, a, b)])
            return gesture.commit("Kept two papers apart, as reports of one study")

    def ungroup(self, papers: PaperRefs) -> Changed:
        """Makes each of the papers a study of its own. The other reports of their studies stay together."""
        with self._context.gesture() as gesture:
            before = studies.grouping(gesture.connection)
            leaving = [number for number in _distinct(gesture, papers) if len(before.reports(number)) > 1]
            if leaving:
                gesture.set_on_papers(STUDY, leaving, None, keys=before.ids_of(leaving))
            after = before.without(leaving)
            for reports in {before.reports(number) for number in leaving}:
                if len(after.studies(staying := reports.difference(leaving))) > 1:  # it was what connected them
                    gesture.set_on_papers(STUDY, staying, True, keys=[random_name_id()])
            changed = gesture.commit(f"Took {count(len(leaving), 'paper')} out of a study")
        return replace(changed, papers=len(leaving))


def _distinct(gesture: Gesture, papers: PaperRefs) -> list[int]:
    return sorted(set(library.papers_of(gesture.connection, gesture.numbers(papers))))
