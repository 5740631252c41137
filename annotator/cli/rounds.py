"""The commands that set up a round and report on it."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, ProjectPath, opened
from annotator.cli.outcomes import Naming, Quotas, Removing, Renaming, change_outcomes, outcome_lines
from annotator.core.errors import AnnotatorError
from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.core.wording import count

if TYPE_CHECKING:
    from annotator.project.project import Project
    from annotator.project.reviewing.statistics import Report


def round_(
    path: ProjectPath,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A new round, or one to change or return to.")],
    query: Annotated[str | None, typer.Option("--query", metavar="Q", help="Its papers; * is all.")] = None,
    included: Annotated[
        bool, typer.Option("--included", help="A stage: the papers included so far, and later.")
    ] = False,
    sample: Annotated[int | None, typer.Option("--sample", metavar="N", min=1, help="A random pilot of these.")] = None,
    scale: Annotated[str | None, typer.Option("--scale", metavar="S", help="Such as 1-5, or three-way.")] = None,
    labels: Annotated[list[str] | None, typer.Option("--label", metavar="N=TEXT", help="Names a point.")] = None,
    criteria: Annotated[str | None, typer.Option("--criteria", metavar="TEXT", help="Shown to reviewers.")] = None,
    reasons: Annotated[list[str] | None, typer.Option("--reason", metavar="TEXT", help="One for exclusion.")] = None,
    blind: Annotated[bool | None, typer.Option("--blind/--open", help="Hide or show others’ work.")] = None,
    hides_authors: Annotated[bool | None, typer.Option("--hide-authors/--show-authors")] = None,
    full_text: Annotated[
        bool | None, typer.Option("--full-text/--no-full-text", help="A stage that needs a reason for each exclusion.")
    ] = None,
    discuss: Annotated[
        bool | None,
        typer.Option("--discuss/--no-discuss", help="Open the round and start its discussion, or end that."),
    ] = None,
    outcomes: Naming = None,
    quotas: Quotas = None,
    renamed: Renaming = None,
    removed: Removing = None,
    deadline: Annotated[
        str | None, typer.Option("--deadline", metavar="DATE", help="When the reviews are due; none clears it.")
    ] = None,
    reviewer: As = None,
    in_round: InRound = None,
    as_json: Json = False,
) -> None:
    """Create or change a round, and make it the current one. Labels, reasons and outcomes can be repeated."""
    if any("=" not in label for label in labels or ()):
        raise typer.BadParameter("write N=TEXT, such as 5=Excellent.", param_hint="--label")
    with opened(path, reviewer, in_round) as project, project.all_or_nothing():
        rounds = project.rounds
        included = included or (bool(full_text) and query is None and not rounds.exists(name))
        papers = _papers(project, name, query, included, sample)
        if rounds.exists(name):
            rounds.use(name, remember=True)
            rounds.change(papers=papers, scale=scale, blind=blind, full_text=full_text)
            named = {**rounds.current().labels, **_labels(rounds.current().scale, labels)}
            rounds.change(labels=named, criteria=criteria, reasons=reasons, hides_authors=hides_authors)
        else:
            last = rounds.current()
            points = last.scale if full_text and scale is None else Scale.parse_new(scale or "1-5")
            wanted = Round(name, points, _labels(points, labels), criteria or "", tuple(reasons or ()))
            wanted = replace(wanted, hides_authors=bool(hides_authors))
            chosen = "*" if papers is None else papers
            rounds.add(name, str(points), chosen, blind=bool(blind), like=wanted, full_text=bool(full_text))
            if last.hides_authors and hides_authors is None and not rounds.current().hides_authors:
                output.warn(f"{last.name} hides the authors, and {name} shows them; add --hide-authors to hide them.")
        if deadline is not None:
            rounds.change(deadline=deadline)
        if outcomes or quotas or renamed or removed:
            change_outcomes(project, outcomes or (), quotas or (), renamed or (), removed or ())
        if discuss is not None:
            output.remark_on(project.discussions.start() if discuss else project.discussions.end())
        if files_out := rounds.files_out():
            output.warn(files_out)
        now, totals = rounds.current(), project.papers.totals()
    data = {**asdict(now), "scale": str(now.scale), "papers": totals.in_round}
    settings = f"{now.scale}, {'blind' if now.blind else 'open'}{', full texts' if now.full_text else ''}"
    first = (
        f"{now.name}: {count(totals.in_round, 'paper')}, {settings}{f', due {now.deadline}' if now.deadline else ''}."
    )
    output.result(as_json, data, "\n".join([first, *outcome_lines(now, totals)]))


def _labels(scale: Scale, given: list[str] | None) -> dict[int, str]:
    return {scale.read(point): text for point, _, text in (label.partition("=") for label in given or ())}


def _papers(
    project: "Project", name: str, query: str | None, included: bool, sample: int | None
) -> list[int] | str | None:
    if not included and sample is None and (query is None or query.strip() == "*"):
        return query and "*"
    papers = list(project.papers.select("*" if query is None else query))
    if included:
        passed = set(project.rounds.included(name if project.rounds.exists(name) else None))
        if not passed:
            raise AnnotatorError("No paper is included yet, so a stage would have none; include some first.")
        papers = [paper for paper in papers if paper in passed]
    return papers if sample is None else project.rounds.sample(papers, sample)


def stats(path: ProjectPath, reviewer: As = None, in_round: InRound = None, as_json: Json = False) -> None:
    """Count papers and decisions, and show the round's progress and agreement."""
    with opened(path, reviewer, in_round) as project:
        report, totals = project.statistics.report(), project.papers.totals()
        prisma = project.reports.prisma().figures() if as_json else {}
        if blinding := project.rounds.blinding():
            output.warn(blinding)
    flow = report.flow
    stages = [{**asdict(stage), "excluded": stage.excluded, "reasons": dict(stage.reasons)} for stage in flow.stages]
    data = {
        "papers": totals.papers,
        "round": report.round.name,
        "round_papers": report.papers,
        "blind": bool(blinding),
        "decisions": {word.value: number for word, number in totals.decided.items()}
        | {"none": totals.papers - sum(totals.decided.values())},
        "outcomes": [
            {
                "name": own.name,
                "counts_as": own.counts_as,
                "quota": own.quota,
                "papers": totals.round_outcomes[own.name],
            }
            for own in report.round.outcomes
        ],
        "disputed": totals.disputed,
        "progress": list(map(asdict, report.progress)),
        "ratings": {str(report.round.scale.spell(point)): number for point, number in report.distribution.items()},
        "agreement": asdict(report.agreement),
        "questions": [{"name": own.question.name, **asdict(own.agreement)} for own in report.questions],
        "flow": {
            **asdict(flow),
            "identified": flow.identified,
            "sources": dict(flow.sources),
            "stages": stages,
            "prisma": prisma,
        },
    }
    decided = ", ".join(f"{number:,} {word}" for word, number in totals.decided.items())
    first = f"{count(totals.papers, 'paper')}: {decided}, {flow.undecided:,} undecided"
    if flow.awaiting:
        first += f", {flow.awaiting:,} awaiting a later stage"
    if flow.not_retrieved:
        first += f", {flow.not_retrieved:,} not retrieved"
    lines = [first, *outcome_lines(report.round, totals), *_lines(report, totals.disputed), *_questions(report)]
    output.result(as_json, data, "\n".join(lines))


def _questions(report: "Report") -> list[str]:
    return [
        f"Agreement on {own.question.name}, over {count(own.agreement.papers, 'paper')}: {own.agreement.percent:.0f}%"
        for own in report.questions
        if own.agreement.percent is not None
    ]


def _lines(report: "Report", disputed: int) -> list[str]:
    found = report.agreement
    lines = [f"{report.round.name}: {count(report.papers, 'paper')}, {disputed:,} disputed"]
    lines += [f"  {pace.name}: {pace.done:,} of {pace.asked:,} rated" for pace in report.progress]
    if found.percent is None:
        return [
            *lines,
            "No paper has two visible ratings, so agreement is not known.",
        ]
    figures = {"Krippendorff’s alpha": found.alpha, "Fleiss’ kappa": found.fleiss}
    figures |= {f"Cohen’s kappa of {pair.a} and {pair.b}": pair.kappa for pair in found.pairs}
    lines.append(f"Agreement on {count(found.papers, 'paper')}: {found.percent:.0f}%")
    return lines + [f"  {name}: {'undefined' if value is None else f'{value:z.3f}'}" for name, value in figures.items()]
