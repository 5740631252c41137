"""Each paper's thread, its lead reviewer and its summary."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime

from annotator.core.changes import Changed
from annotator.core.discussion import NEW_COMMENT, THE_SUMMARY, Draft, new_comment_id, spread_leads
from annotator.core.errors import AnnotatorError
from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.core.wording import quoted
from annotator.project.authority import require_chair
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, PaperRefs, existing
from annotator.project.reviewing.bids import note_authors
from annotator.project.reviewing.discussion_news import DiscussionNews
from annotator.project.reviewing.rounds import blind_round_sharing_papers
from annotator.store import local, thread_drafts
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.lead import LEAD
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.kinds.summary import SUMMARY
from annotator.store.reads import discussions, papers
from annotator.store.reads.purpose import purpose_of


class Discussions(Subject):
    """All of it is about the current round."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.news = DiscussionNews(context)

    def start(self, *, with_leads: bool = False) -> Changed:
        """Opens the round. From now on a reviewer's file also has the other reviews and comments on their papers.

        A committee's members first get a conflict of interest with the papers that they wrote.
        `with_leads` also does what `spread_leads` does.
        """
        with self._context.gesture() as gesture:
            round_ = _round_for_the_chair(gesture, "start a discussion")
            gesture.set_property(ROUND, gesture.view.round, "blind", None)
            gesture.set_property(ROUND, gesture.view.round, "discussion", True)
            is_committee = purpose_of(gesture.connection, gesture.view) is Purpose.COMMITTEE
            remarks = note_authors(gesture) if is_committee and not gesture.view.settings.in_discussion else ()
            if with_leads:
                _spread_leads(gesture)
            changed = gesture.commit(f"Started the discussion of {round_}")
            if blind := blind_round_sharing_papers(gesture.connection, self._context.view(gesture.connection)):
                remarks += (f"{quoted(blind)} is still blind, and hides the reviews of its papers until you open it.",)
            return replace(changed, remarks=remarks)

    def end(self) -> Changed:
        """The round stays open and the threads stay. Files that are sent from now on have nobody else's reviews."""
        with self._context.gesture() as gesture:
            round_ = _round_for_the_chair(gesture, "end a discussion")
            gesture.set_property(ROUND, gesture.view.round, "discussion", None)
            return gesture.commit(f"Ended the discussion of {round_}")

    def comment(self, paper: PaperRef, text: str) -> Changed:
        """Adds to a paper's thread."""
        if not text.strip():
            raise AnnotatorError("The comment is empty; write something.")
        with self._context.gesture() as gesture:
            number = _paper_to_discuss(gesture, paper).number
            entry = {"text": text.strip(), "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")}
            gesture.set_on_papers(COMMENT, [number], entry, keys=[f"{gesture.view.round.id} {new_comment_id()}"])
            _drop_draft(gesture, Draft(number, NEW_COMMENT, text))
            return gesture.commit("Added a comment")

    def edit(self, paper: PaperRef, comment_id: str, text: str) -> Changed:
        """Changes a comment of yours, which keeps its place in the thread. Empty text deletes it."""
        with self._context.gesture() as gesture:
            shown = _paper_to_discuss(gesture, paper)
            own = next((own for own in shown.comments if own.yours and own.current and own.id == comment_id), None)
            if own is None:
                where = f"on #{shown.short_id} in {quoted(gesture.view.round.name)}"
                raise AnnotatorError(f"You have no comment {quoted(comment_id)} {where}; you can change only your own.")
            entry = {"text": text.strip(), "time": own.time} if text.strip() else None
            gesture.set_on_papers(COMMENT, [shown.number], entry, keys=[f"{gesture.view.round.id} {own.id}"])
            _drop_draft(gesture, Draft(shown.number, own.id, text))
            return gesture.commit("Edited a comment" if entry else "Deleted a comment")

    def summarise(self, paper: PaperRef, text: str) -> Changed:
        """Sets your summary of a paper that you lead; the chair may write one of any. Empty text deletes it."""
        with self._context.gesture() as gesture:
            shown, view = _paper_to_discuss(gesture, paper), gesture.view
            has_one = any(own.yours and own.current for own in shown.summaries)
            if not (shown.you_lead or view.is_chair or has_one):
                who = f"{shown.lead}, its lead reviewer," if shown.lead else "its lead reviewer"
                raise AnnotatorError(f"Only {who} or the chair can write the summary of #{shown.short_id}; ask them.")
            gesture.set_on_papers(SUMMARY, [shown.number], text.strip() or None, keys=view.round.ids)
            _drop_draft(gesture, Draft(shown.number, THE_SUMMARY, text))
            return gesture.commit("Wrote the summary" if text.strip() else "Deleted the summary")

    def set_lead(self, wanted: PaperRefs, reviewer: str | None) -> Changed:
        """The lead is one of a paper's reviewers, or the chair. None leaves the papers without one."""
        with self._context.gesture() as gesture:
            _round_for_the_chair(gesture, "choose a lead reviewer")
            connection, view = gesture.connection, gesture.view
            shown = [_paper_to_discuss(gesture, number) for number in gesture.numbers(wanted)]
            lead = None if reviewer is None else existing(connection, REVIEWER, reviewer)
            possible = discussions.possible_leads(connection, view)
            for paper in shown:
                if lead and lead.name in (*paper.conflicts_of_interest, *paper.declined):
                    why = "has declined" if lead.name in paper.declined else "has a conflict of interest with"
                    raise AnnotatorError(f"{lead.name} {why} #{paper.short_id}; choose somebody else.")
                if lead and lead.id not in possible.get(paper.number, ()) and view.chairs.isdisjoint(lead.ids):
                    raise AnnotatorError(f"{lead.name} is no reviewer of #{paper.short_id}; assign it to them first.")
            gesture.set_on_papers(LEAD, [paper.number for paper in shown], lead and lead.id, keys=view.round.ids)
            return gesture.commit(
                lambda some: f"Made {lead.name} the lead of {some}" if lead else f"Removed the lead of {some}"
            )

    def spread_leads(self) -> Changed:
        """Gives each paper that has no lead one of its reviewers, so that each leads about as many."""
        with self._context.gesture() as gesture:
            _round_for_the_chair(gesture, "choose a lead reviewer")
            _spread_leads(gesture)
            return gesture.commit(lambda some: f"Chose the leads of {some}")

    def keep_draft(self, draft: Draft) -> None:
        """Keeps what you are typing in this copy, where nobody else sees it, until you post it or empty it."""
        with self._context.database.write() as connection:
            thread_drafts.keep(connection, self._context.view(connection), draft)

    def drafts(self) -> list[Draft]:
        with self._context.reading() as (connection, view):
            return thread_drafts.every(connection, view)


def _round_for_the_chair(gesture: Gesture, to: str) -> str:
    """Refuses anybody else, and returns the round's name as a message has it."""
    require_chair(gesture.connection, gesture.view, to)
    if local.get(gesture.connection, "for"):
        raise AnnotatorError(f"This file has only one reviewer’s papers; {to} in the project itself.")
    return quoted(gesture.view.round.name)


def _spread_leads(gesture: Gesture) -> None:
    connection, view = gesture.connection, gesture.view
    picked = spread_leads(discussions.possible_leads(connection, view), discussions.leads(connection, view))
    by_lead = defaultdict(list)
    for paper, lead in picked.items():
        by_lead[lead].append(paper)
    for lead, own in by_lead.items():
        gesture.set_on_papers(LEAD, own, lead, keys=view.round.ids)


def _paper_to_discuss(gesture: Gesture, paper: PaperRef) -> Paper:
    connection, view = gesture.connection, gesture.view
    shown = next(iter(papers.load(connection, view, gesture.numbers(paper)).values()), None)
    if shown is None:
        raise AnnotatorError(f"No paper has the number {paper}; search again.")
    if view.you.name in shown.conflicts_of_interest:
        raise AnnotatorError(f"You have a conflict of interest with #{shown.short_id}; leave it to the others.")
    if not discussions.is_in_round(connection, view, shown.number):
        raise AnnotatorError(f"#{shown.short_id} is not in {quoted(view.round.name)}; choose a round that has it.")
    return shown


def _drop_draft(gesture: Gesture, posted: Draft) -> None:
    """A draft that says something else was typed elsewhere, and stays."""
    if posted in thread_drafts.every(gesture.connection, gesture.view):
        thread_drafts.keep(gesture.connection, gesture.view, replace(posted, text=""))
