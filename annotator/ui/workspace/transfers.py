"""Importing, exporting, planning and checking: the long jobs, and what is said when they end."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.library.export_tables import ExportKind
from annotator.project.library.inputs import Input, gathered
from annotator.project.project import CheckReport
from annotator.project.reviewing.plans import Plan
from annotator.ui.jobs import Jobs
from annotator.ui.listing.browser import Browser
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.notice import Notice, Step
from annotator.ui.parts.outside import open_outside
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session
from annotator.ui.sidebar import scopes

if TYPE_CHECKING:
    from annotator.project.library.importing import ImportReport


class Transfers:
    def __init__(
        self,
        session: Session,
        browser: Browser,
        notice: Notice,
        sheets: Sheets,
        before: Callable[[], None],
        show_duplicates: Callable[[], None],
    ) -> None:
        """`before` saves whatever is being typed, so that a job sees it."""
        self._session = session
        self._browser = browser
        self._notice = notice
        self._sheets = sheets
        self._before = before
        self._show_duplicates = show_duplicates
        self.jobs = Jobs(session)

    def import_files(self, paths: Sequence[Path]) -> None:
        self._session.run(partial(gathered, paths), self.import_inputs)

    def import_inputs(self, inputs: Sequence[Input]) -> None:
        self._import(partial(jobs.import_inputs, inputs))

    def import_sample(self) -> None:
        self._import(jobs.import_sample)

    def export(
        self, path: Path, kind: ExportKind, papers: Sequence[int] | None, semicolons: bool, private: bool
    ) -> None:
        if kind is ExportKind.PAGES:
            pages = partial(jobs.export_pages, path, papers, private)
            self.run(
                pages, lambda done: self.wrote(f"Wrote {count(done.pages, 'page')} to {path}. {done.remark}", path)
            )
            return
        task = partial(jobs.export, path, kind, papers, semicolons, private)
        self.run(task, lambda rows: self.wrote(f"Wrote {count(rows, 'row')} to {path}.", path))

    def run(self, task: jobs.Task, then: Callable[[Any], object]) -> None:
        self._before()
        self.jobs.run(task, then)

    def wrote(self, text: str, path: Path) -> None:
        show = partial(open_outside, QUrl.fromLocalFile((path if path.is_dir() else path.parent).absolute()))
        self._notice.tell(text, [("Open the folder", show)])

    def copy(self, papers: Sequence[int], *, markdown: bool) -> None:
        def done(text: str) -> None:
            QApplication.clipboard().setText(text)
            form = "Markdown" if markdown else "citations" if len(papers) > 1 else "a citation"
            self._session.told.emit(f"Copied {count(len(papers), 'paper')} as {form}.", False)

        exports = self._session.project.exports
        self._before()
        self._session.run(partial(exports.markdown if markdown else exports.citations, papers), done)

    def plan(self, per_paper: int, afresh: bool = False, query: str | None = None) -> None:
        def done(plan: Plan) -> None:
            from annotator.ui.team.plan_sheet import PlanSheet

            if plan.pairings or plan.gaps or plan.withdrawn:
                PlanSheet(self._session, self._sheets, plan)
            else:
                self._notice.tell(f"Each of the papers has {count(per_paper, 'reviewer')} already.")

        self.run(partial(jobs.plan, per_paper, query, afresh), done)

    def plan_tie_breaks(self) -> None:
        self.plan((self._session.overview.round.per_paper or 2) + 1, query="is:disputed")

    def check(self, rebuild: bool = False) -> None:
        def done(report: CheckReport) -> None:
            steps = [] if report.ok or report.damaged else [("Rebuild", partial(self.check, True))]
            self._notice.tell(" ".join([*report.problems[:3], report.verdict]), steps, trouble=not report.ok)
            if report.damaged:
                self._session.project.mark_damaged()
                self._session.failed.emit(report.verdict)
            elif rebuild:
                self._session.reload()

        self.run(partial(jobs.check, rebuild), done)

    def _import(self, task: jobs.Task) -> None:
        self._before()
        self._notice.hide()
        self._session.run(self._session.project.reviewers.join)
        self.jobs.run(task, self._imported)

    def _imported(self, report: "ImportReport") -> None:
        self._session.report(report.changed)
        if report.brought:
            self._session.report(report.brought)
        steps: list[Step] = []
        remarks = [*(f"{warning}." for warning in report.warnings), *(f"Skipped {p}." for p in report.problems)]
        if remarks:
            title = "See what was skipped" if report.problems else f"See {count(len(remarks), 'remark')}"
            steps.append((title, partial(self._show_problems, remarks)))
        if report.to_check:
            steps.append(("Check them", self._show_duplicates))
        elif report.duplicates and report.changed and self._session.project.papers.totals().has_merges:
            steps.append(("See the merges", self._show_duplicates))
        if len(report.sources) == 1 and report.papers > report.added:
            steps.append(("Show these papers", partial(self._browser.show, scopes.of_source(report.sources[0]))))
        unchanged = "" if report.changed else " Everything was here already, so nothing changed."
        more = f" {report.brought.message}" if report.brought else unchanged
        self._notice.tell(f"{report}.{more}", steps, trouble=bool(report.problems))

    def _show_problems(self, problems: Sequence[str]) -> None:
        lines = QPlainTextEdit("\n".join(problems), readOnly=True)
        lines.setAccessibleName("Import report")
        close = row(None, button("Close", self._sheets.dismiss))
        self._sheets.open("Import report", column(label("Import report", "subtitle"), lines, close), lines)
