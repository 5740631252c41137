"""Shows what files would give before they are imported. Enter imports them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QListWidget, QSizePolicy

from annotator.core.wording import count, quoted
from annotator.project.library.inputs import Bring, Input, ReadOptions
from annotator.project.library.previews import Preview, preview
from annotator.ui.features.library.importing.entries import EntryList
from annotator.ui.features.library.importing.form import FORMATS, ReadingForm
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, row, scrolling
from annotator.ui.widgets.theme import Theme

_PATIENCE = 0.05
_REMARKS_SHOWN = 4
_FILES_SHOWN = 5


@dataclass(slots=True, eq=False)
class _File:
    """A file that has no preview is waiting for one."""

    input: Input
    preview: Preview | None = None

    @property
    def is_refused(self) -> bool:
        if self.preview is None:
            return False
        return bool(self.preview.error) or (self.preview.complete and not self.papers)

    @property
    def papers(self) -> int:
        options, entries = self.input.options, self.preview.entries if self.preview else ()
        kept = [number for number in range(1, len(entries) + 1) if number not in options.drop]
        joined = sum(number in options.join for number in kept[1:])  # the first has nothing to be joined to
        return len(kept) - joined

    @property
    def status(self) -> str:
        if self.preview is None:
            return "reading…"
        if self.is_refused:
            return "left out"
        return ("" if self.preview.complete else "over ") + count(self.papers, "paper")


class ImportSheet(QObject):
    def __init__(
        self,
        dialogs: Dialogs,
        theme: Theme,
        worker: Worker,
        inputs: Sequence[Input],
        go: Callable[[list[Input]], object],
    ) -> None:
        super().__init__()
        self._worker = worker
        self._files: list[_File] = []
        self._pdfs: list[Input] = []
        self._has_asked = False
        self.is_open = True
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._read_next)
        self._title = ElidedLabel(role="subtitle")
        self.summary = ElidedLabel(role="muted")
        self.remarks = label(role="warning", wrap=True)
        self._list = QListWidget()
        self._list.setObjectName("boxed")
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.setAccessibleName("Files")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.form, self.entries = ReadingForm(), EntryList(theme)
        self._join = button("Join to the one above", partial(self._toggle, "join"), "link", name="Join")
        self._drop = button("Drop", partial(self._toggle, "drop"), "link")
        self._join.setToolTip("For a paragraph that continues an abstract (+)")
        self._drop.setToolTip("For what is no paper (Delete)")
        self._bring = {kind: QCheckBox(kind.capitalize()) for kind in Bring}
        self._bring_title = label("Bring along earlier work:")
        self._go = button("Import", dialogs.closing(lambda: go(self._inputs())), "primary")
        side = frame(column(self._list, scrolling(self.form, "How the file is read")))
        side.setFixedWidth(300)
        self.summary.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        shown = column(row(self.summary, self._join, self._drop), self.remarks, self.entries)
        buttons = row(self._bring_title, *self._bring.values(), None, button("Cancel", dialogs.dismiss), self._go)
        content = column(self._title, row(side, shown, spacing=16), buttons, spacing=12)
        dialogs.open("Import", content, self.entries, default=self._go, full=True)
        self.setParent(dialogs.sheet)
        dialogs.toggled.connect(self._close, Qt.ConnectionType.SingleShotConnection)
        self._list.currentRowChanged.connect(self._show)
        self.form.changed.connect(self._read_again)
        self.entries.selectionModel().selectionChanged.connect(self._show_edits)
        self.entries.join_wanted.connect(self._join.click)
        self.entries.drop_wanted.connect(self._drop.click)
        for kind, box in self._bring.items():
            box.setAccessibleName(f"Bring {kind}")
            box.toggled.connect(self._show)
        self.add(inputs)

    def add(self, inputs: Sequence[Input]) -> None:
        """PDFs come along without a preview, and a faulty one is left out. The first inputs must not be PDFs alone."""
        present = {(item.content, item.member) for item in (*self._pdfs, *(file.input for file in self._files))}
        fresh = [item for item in inputs if (item.content, item.member) not in present]
        self._pdfs += [replace(item, optional=True) for item in fresh if item.is_pdf]
        new = [_File(item) for item in fresh if not item.is_pdf]
        self._files += new
        self._list.addItems([file.input.name for file in new])
        self._list.setVisible(len(self._files) > 1)
        self._list.setFixedHeight(min(len(self._files), _FILES_SHOWN) * (self._list.fontMetrics().height() + 9) + 4)
        self._list.setCurrentRow(len(self._files) - max(len(new), 1))
        self._read_next()
        self._show_totals()

    @property
    def is_reading(self) -> bool:
        return self.is_open and any(file.preview is None for file in self._files)

    @property
    def _current(self) -> _File:
        return self._files[max(self._list.currentRow(), 0)]

    def _options(self, file: _File) -> ReadOptions:
        return replace(file.input.options, bring=frozenset(k for k, box in self._bring.items() if box.isChecked()))

    def _inputs(self) -> list[Input]:
        usable = (file for file in self._files if not file.is_refused)
        return [*(replace(file.input, options=self._options(file)) for file in usable), *self._pdfs]

    def _close(self) -> None:
        self.is_open = False
        self._next.stop()
        self._worker.forget()

    def _read_again(self, options: ReadOptions) -> None:
        file = self._current
        file.input, file.preview = replace(file.input, options=options), None
        self._read_next()
        self._show()

    def _read_next(self) -> None:
        """One at a time, so that the file in view is always next."""
        waiting = next((file for file in (self._current, *self._files) if file.preview is None), None)
        if waiting is not None and not self._has_asked:
            self._has_asked = True
            patience = _PATIENCE if waiting is self._current else 0
            take = partial(self._take, waiting, waiting.input)
            self._worker.run(
                partial(preview, waiting.input),
                take,
                lambda error: take(Preview(error=str(error))),
                patience=patience,
                quiet=True,
            )

    def _take(self, file: _File, asked: Input, result: Preview) -> None:
        self._has_asked = False
        if file.input is asked:
            file.preview = result
            self._list.item(self._files.index(file)).setText(f"{file.input.name}  ·  {file.status}")
            if file is self._current:
                self._show()
            else:
                self._show_totals()
        self._next.start()

    def _toggle(self, edit: str) -> None:
        file, chosen = self._current, self._editable(edit)
        options = file.input.options
        if edit == "join":
            options = replace(options, join=_toggle_all(options.join, chosen))
        else:
            options = replace(options, drop=_toggle_all(options.drop, chosen))
        file.input = replace(file.input, options=options)
        self._list.currentItem().setText(f"{file.input.name}  ·  {file.status}")
        self._show()

    def _editable(self, edit: str) -> frozenset[int]:
        """The first entry has nothing above it to be joined to."""
        return self.entries.chosen - {1} if edit == "join" else self.entries.chosen

    def _show(self) -> None:
        file = self._current
        shown = file.preview or Preview()
        if file.preview is not None:
            self.form.show_reading(file.input.options, shown)
        self.entries.show_entries(shown.entries, self._options(file))
        listing = f", headed {quoted(shown.heading)}" if shown.heading else ""
        kind = f"{FORMATS[shown.format]}: " if shown.format and not shown.error else ""
        rest = "" if shown.complete else f"; the first {len(shown.entries)} are shown"
        self.summary.setText(f"{kind}{file.status if kind else file.status.capitalize()}{listing}{rest}")
        self.remarks.setText("\n".join(_remarks(shown)))
        self.remarks.setVisible(bool(self.remarks.text()))
        self._show_edits()
        self._show_totals()

    def _show_edits(self) -> None:
        options = self._current.input.options
        edits = (
            (self._join, self._editable("join"), options.join, "Join to the one above", "Keep apart"),
            (self._drop, self._editable("drop"), options.drop, "Drop", "Keep"),
        )
        for control, chosen, marked, do, undo in edits:
            control.setEnabled(bool(chosen))
            control.setText(undo if chosen and chosen <= marked else do)

    def _show_totals(self) -> None:
        files = self._files
        usable = sum(not file.is_refused for file in files)
        refused = ", ".join(file.input.name for file in files if file.is_refused)
        several = count(len(files), "file") + (f", leaving out {refused}" if refused else "")
        pdfs = f", with {count(len(self._pdfs), 'PDF')}" if self._pdfs else ""
        self._title.setText(f"Import {files[0].input.name if len(files) == 1 else several}{pdfs}")
        self._go.setEnabled(bool(usable or self._pdfs))
        self._go.setText("Import" if usable in (0, len(files)) else f"Import {usable:,} of {len(files):,} files")
        for kind, box in self._bring.items():
            box.setVisible(any(file.preview and kind in file.preview.offers for file in files))
        self._bring_title.setVisible(any(not box.isHidden() for box in self._bring.values()))


def _toggle_all(marked: frozenset[int], chosen: frozenset[int]) -> frozenset[int]:
    """Unmarks the chosen entries if they are all marked, and otherwise marks them."""
    return marked - chosen if chosen <= marked else marked | chosen


def _remarks(shown: Preview) -> list[str]:
    if shown.error:
        return [shown.error]
    remarks = [f"{doubt[:1].upper()}{doubt[1:]}." for doubt in shown.doubts]
    remarks += [f"Will skip {problem}." for problem in shown.problems]
    if len(remarks) > _REMARKS_SHOWN:
        return [*remarks[:_REMARKS_SHOWN], f"… and {len(remarks) - _REMARKS_SHOWN:,} more."]
    return remarks
