"""Works out what became of every paper, for the flow diagram."""

from collections.abc import Iterable

from annotator.core.reasons import stated_reason
from annotator.core.report.prisma import Course, Outcome, Prisma, Search, sorted_into_arms
from annotator.core.rounds import assessing_stage
from annotator.core.verdicts import Decision
from annotator.project.library.sources import short_name
from annotator.store.connections import Connection
from annotator.store.reads import descriptions, library, reporting, rounds, studies
from annotator.store.reads.descriptions import Described
from annotator.store.viewpoint import Viewpoint


def prisma(connection: Connection, view: Viewpoint) -> Prisma:
    described = descriptions.by_source(connection)
    update = max((own.description.update for own in described.values()), default=0)
    searches = {
        id_: Search(own.label or short_name(name, heading), own.kind, is_previous=own.update < update)
        for id_, (name, heading, _, own, _) in described.items()
    }
    outcomes = _Outcomes(connection, view)
    courses = (
        Course(found.paper, [searches[id_] for id_ in found.sources], *outcomes.of(found))
        for found in reporting.found_papers(connection)
    )
    stage = view.rounds.get(assessing_stage(view.rounds) or "")
    return Prisma(
        *sorted_into_arms(courses, list(searches.values())),
        grouping=studies.grouping(connection),
        update=update,
        included_before=_included_before(connection, described.values(), update),
        stage=stage.name if stage else "",
        full_texts=bool(stage and stage.full_text),
        hidden=frozenset(reporting.hidden_decisions(connection, view)),
    )


def _included_before(connection: Connection, sources: Iterable[Described], update: int) -> frozenset[int] | None:
    """The papers that were included when the update began, if the review was finished by then."""
    noted = (own.included_before for own in sources if own.is_in_library and own.description.update == update)
    if not update or (ids := next(filter(None, noted), None)) is None:
        return None
    return frozenset(library.papers_by_record_id(connection, ids, live_only=False).values())


def rounds_of_reports(view: Viewpoint) -> list[str]:
    """The ids of the stage that assesses reports, and of the rounds after it."""
    ids, stage = list(view.rounds), assessing_stage(view.rounds)
    return ids[ids.index(stage) :] if stage else []


class _Outcomes:
    def __init__(self, connection: Connection, view: Viewpoint) -> None:
        self._rounds = view.rounds
        self._decided = reporting.final_decisions(connection)
        self._held = reporting.held_papers(connection)
        self._unread = reporting.unread_papers(connection)
        self._of_reports = rounds_of_reports(view)
        stages = (id_ for id_ in self._of_reports if view.rounds[id_].is_stage)
        self._sought = {paper for stage in stages for paper in rounds.listed_papers(connection, stage)}

    def of(self, found: reporting.Found) -> tuple[Outcome, str]:
        """Its outcome, and the reason if it was excluded."""
        paper = found.paper
        if found.is_trashed:
            return Outcome.REMOVED if paper in self._unread else Outcome.REMOVED_LATE, ""
        if held := self._held.get(paper):
            if held.is_unavailable:
                return Outcome.NOT_RETRIEVED, ""
            return Outcome.REPORT_AWAITING if held.stage in self._of_reports else Outcome.RECORD_AWAITING, ""
        if (decided := self._decided.get(paper)) is None:
            return Outcome.UNREAD if paper in self._unread else Outcome.RECORD_AWAITING, ""
        if decided.word == Decision.INCLUDE:
            return Outcome.INCLUDED, ""
        is_report = decided.round in self._of_reports and paper in self._sought
        if decided.word == Decision.MAYBE:
            return Outcome.REPORT_AWAITING if is_report else Outcome.RECORD_AWAITING, ""
        listed = self._rounds[decided.round].reasons if decided.round in self._rounds else ()
        return Outcome.REPORT_EXCLUDED if is_report else Outcome.RECORD_EXCLUDED, stated_reason(decided.reason, listed)
