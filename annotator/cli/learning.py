"""The commands for what a project learns: similar papers, topics, meaning, stopping, and the simulation."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, Limit, ProjectPath, opened
from annotator.core.wording import count


def simulate(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A table of labelled papers.", readable=False)],
    label: Annotated[str, typer.Option("--label", metavar="COLUMN", help="The column with 1 for relevant, else 0.")],
    with_model: Annotated[bool, typer.Option("--meaning", help="Also use the sentence model.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Replay a labelled file through the learning queue, from its first relevant and first irrelevant row."""
    from annotator.project import simulation

    with output.progress_bar() as progress:
        ids, replay = simulation.simulate(path, label, progress, with_model=with_model)
    scores = {"loss": replay.loss, "wss95": replay.wss95, "recall_at_stop": replay.recall_at_stop}
    loss, saved, recall = ("undefined" if score is None else f"{score:.4f}" for score in scores.values())
    output.result(
        as_json,
        {"order": [ids[row] for row in replay.order], **scores, "stop_at": replay.stop_at},
        f"Loss {loss}, WSS@95 {saved}. The advice to stop came after {replay.stop_at:,} of "
        f"{count(len(ids), 'paper')}, at a recall of {recall}.",
    )


def similar(
    path: ProjectPath,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Papers' ids.")],
    limit: Limit = 10,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List the papers that are most like these."""
    with opened(path, reviewer, round_) as project:
        with output.progress_bar() as progress:
            found = project.learning.like(ids, progress)
        output.papers(as_json, project.papers.each(found[:limit]))


def topics(
    path: ProjectPath,
    number: Annotated[int, typer.Option("--number", metavar="N", min=0, help="At most so many.")] = 0,
    query: Annotated[str, typer.Option("--query", metavar="QUERY", help="Only its matches, as in source:NAME.")] = "",
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Group the papers into named topics."""
    with opened(path, reviewer, round_) as project:
        with output.progress_bar() as progress:
            found = project.learning.topics(number, progress, query=query).topics
        data = [
            {"name": topic.name, "phrases": topic.phrases, "papers": [p.id for p in project.papers.each(topic.papers)]}
            for topic in (found if as_json else ())
        ]
    output.result(as_json, data, "\n".join(f"{len(t.papers):>7,}  {', '.join(t.phrases) or t.name}" for t in found))


def stopping(
    path: ProjectPath,
    recall: Annotated[float, typer.Option("--recall", min=0.5, max=0.999, help="The share to have found.")] = 0.95,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Say whether you can stop reading your queue."""
    with opened(path, reviewer, round_) as project:
        found = project.queue.stopping(recall)
    data = {"read": len(found.read), "relevant": sum(found.read), "unread": found.unread, "out_of_order": found.aside}
    output.result(as_json, {**data, "p": found.p, "stop": found.may_stop}, found.advice)


def meaning(
    download: Annotated[bool, typer.Option("--download", help="Fetch the model (23 MB) from Hugging Face.")] = False,
    folder: Annotated[Path | None, typer.Option("--folder", help="Use a model on disk.", readable=False)] = None,
    off: Annotated[bool, typer.Option("--off", help="Stop using it.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set up the optional sentence model on this computer, or say which is in use."""
    from annotator.project.learning import meaning as model

    if download + (folder is not None) + off > 1:
        raise typer.BadParameter("Give only one of --download, --folder and --off.")
    if download:
        with output.progress_bar() as progress:
            model.download(progress)
    elif folder is not None:
        model.use_folder(folder)
    elif off:
        model.turn_off()
    used = model.folder()
    text = f"The model in {used} is in use." if used else "No model is in use; get one with --download or --folder."
    output.result(as_json, {"folder": used and str(used)}, text)
