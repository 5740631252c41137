"""Checks a project: its file, its derived tables, and whether its values can be counted."""

from dataclasses import dataclass

from annotator.core.progress import Progress
from annotator.core.wording import count, quoted
from annotator.project.context import Context
from annotator.project.library.pdfs.files import PdfFiles
from annotator.store import verification
from annotator.store.reads import ratings


@dataclass(frozen=True, slots=True)
class CheckReport:
    """`repaired` lists the problems that a rebuild removed. `remarks` need nothing to be done."""

    problems: tuple[str, ...]
    repaired: tuple[str, ...] = ()
    damaged: bool = False
    needs_rebuild: bool = False
    remarks: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def verdict(self) -> str:
        if self.damaged:
            return "A rebuild cannot mend this. Keep the file, and rescue it in the window or with “annotator rescue”."
        if self.needs_rebuild:
            return "Nobody’s work is lost: a rebuild (annotator check --rebuild) mends this."
        if self.problems:
            return "They are kept, and count once they are given again; the search is:conflict finds their papers."
        if self.repaired:
            return "The derived tables were rebuilt, and the project is sound."
        return "The project is sound."


def check(context: Context, progress: Progress, *, rebuild: bool) -> CheckReport:
    database = context.database
    with database.single() as connection:
        if damage := verification.damage(connection):
            database.damaged = True
            return CheckReport(tuple(damage), damaged=True)
        if not rebuild and (drift := verification.drift(connection, progress)):
            return CheckReport(tuple(drift), needs_rebuild=True)
    repaired = []
    if rebuild:
        with database.write() as connection:
            repaired = verification.repair(connection, progress)
    with context.reading() as (connection, view):
        off_scale = [
            f"{quoted(view.rounds[round_id].name)} has {count(number, 'rating')} off its scale "
            f"of {view.rounds[round_id].scale}"
            + ("." if scale == str(view.scale_of(round_id)) else f", given on {scale}.")
            for round_id, scale, number in ratings.off_their_scale(connection)
            if round_id in view.rounds
        ]
        remarks = verification.unread_values(connection)
    files = PdfFiles(context)
    if (missing := files.fetch_missing()) and not files.come_from_server:
        remarks.append(f"The folder {files.folder.name} lacks {count(missing, 'PDF')}; open one to look for them.")
    return CheckReport(tuple(off_scale), tuple(repaired), remarks=tuple(remarks))
