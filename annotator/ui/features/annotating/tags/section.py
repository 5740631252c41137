"""The section of the panel in which tags are added to the selected papers and removed from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtGui import QAction

from annotator.core.papers import Paper
from annotator.ui.features.annotating.tags.chips import ShownTag, TagChips
from annotator.ui.services.actions import Action
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.widgets.completing import CompletingField
from annotator.ui.widgets.controls import column, label
from annotator.ui.widgets.picker import Line
from annotator.ui.workspace.panel import PanelSection


class TagsSection(PanelSection):
    order = 30

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._selected: list[int] = []
        self._chips = TagChips(services.theme)
        self.field = CompletingField("Add a tag", "Add a tag  (T)", self._known_tags)
        add = QAction("Add this tag", self)
        services.theme.give_icon(add, "plus-circle")
        add.triggered.connect(lambda: self._add(self.field.text()))
        self.field.addAction(add, CompletingField.ActionPosition.TrailingPosition)
        add.setVisible(False)
        self.setLayout(column(label("Tags", "section"), self._chips, self.field, spacing=6))
        self.field.textChanged.connect(lambda text: add.setVisible(bool(text.strip())))
        self.field.entered.connect(self._add)
        self.field.escaped.connect(services.navigation.back_to_list)
        self._chips.remove_wanted.connect(self._remove)
        services.navigation.papers_shown.connect(self.field.clear)

    def create_actions(self) -> Iterator[Action]:
        on_paper = self._services.navigation.is_on_paper
        yield Action(
            "tag",
            "Add a tag",
            "Paper/3",
            self.field.setFocus,
            ("T",),
            on_paper,
            writes_in=Pane.PANEL,
            list_menu_order=50,
        )
        yield Action("untag", "Remove a tag…", "Paper/3", self._ask_which_to_remove, ("Shift+T",), on_paper)

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        if selected != self._selected:
            self._store(self._selected, self.field.text())  # it was typed for the papers that are being left
            self._selected = selected
        counts, shown = Counter(tag for paper in papers for tag in paper.tags), []
        for tag in sorted(counts, key=str.casefold):
            share = f"{counts[tag]} of {len(papers)}" if counts[tag] < len(papers) else ""
            shown.append(ShownTag(tag, self._services.session.tag_colour(tag), share))
        self._chips.show_tags(shown)
        self.field.setEnabled(bool(selected))

    def _known_tags(self) -> list[str]:
        return [tag.name for tag in self._services.session.overview.tags]

    def _add(self, text: str) -> None:
        """The field keeps the focus, for the next tag."""
        if text.strip():
            self._store(self._services.selection.numbers(), text)
        else:
            self._services.navigation.back_to_list()

    def _store(self, papers: list[int], text: str) -> None:
        """Commas divide several tags, unless a tag with that very name exists."""
        if not text:
            return
        typed = [text] if text in self._known_tags() else text.split(",")
        self.field.setText("")  # unlike clearing it, this leaves nothing to undo but the tag
        if names := [name.strip() for name in typed if name.strip()]:
            self._services.session.edit(partial(self._services.project.tags.add, papers, *names))

    def _remove(self, name: str) -> None:
        self._services.selection.edit(lambda papers: self._services.project.tags.remove(papers, name))

    def _ask_which_to_remove(self) -> None:
        """A selection that is too large to load is offered every tag."""
        names = [tag.name for tag in self._chips.tags] if self._services.selection.papers() else self._known_tags()
        if names:
            lines = [Line(name, partial(self._remove, name)) for name in names]
            self._services.dialogs.pick("Remove a tag", "Which tag to remove", lines, beside=self)
        else:
            self._services.notices.show_status("There is no tag to remove.")
