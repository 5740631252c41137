"""The tags in the sidebar, each with a menu to rename, colour, merge or delete it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from annotator.core.changes import Changed
from annotator.core.query import field_query
from annotator.core.wording import quoted
from annotator.project.annotating.tags import COLOURS, Tag
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import without_mnemonics
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, Subject, scope_entry

_TAGS = SidebarSection(50, "Tags")


def tag_entries(services: Services) -> Iterator[Entry]:
    for tag in services.session.overview.tags:
        subject = Subject("tag", tag.name, partial(_fill_menu, services, tag))
        yield scope_entry(_TAGS, _tag_scope(tag.name), tag.papers, colour=tag.colour, subject=subject)


def _tag_scope(name: str) -> Scope:
    return Scope(name, field_query("tag", name), "tag", "Press T on a paper to give it this tag.")


def _fill_menu(services: Services, tag: Tag, menu: QMenu) -> None:
    tags, rename = services.project.tags, partial(_rename, services, tag.name)

    def ask_name() -> None:
        hint = "Giving it the name of another tag merges the two."
        services.dialogs.ask(f"Rename {quoted(tag.name)}", tag.name, "Rename", rename, hint)

    def editing(change: Callable[[], Changed]) -> Callable[[], None]:
        return lambda: services.session.edit(change)

    menu.addAction("Rename…", ask_name)
    colours = menu.addMenu("Colour")
    for colour in COLOURS:
        icon = services.theme.icon("check-circle-fill" if colour == tag.colour else "circle-fill", colour)
        colours.addAction(icon, colour.capitalize(), editing(partial(tags.set_colour, tag.name, colour)))
    others = menu.addMenu("Merge into")
    for other in services.session.overview.tags:
        if other.name != tag.name:
            others.addAction(without_mnemonics(other.name), partial(rename, other.name))
    others.setEnabled(not others.isEmpty())
    menu.addSeparator()
    menu.addAction("Delete", editing(partial(tags.delete, tag.name)))


def _rename(services: Services, old: str, new: str) -> None:
    tags = services.project.tags

    def follow(_: Changed) -> None:
        if services.listing.scope == _tag_scope(old):
            services.listing.show(_tag_scope(tags.spelling(new)))

    services.session.edit(partial(tags.rename, old, new), follow)
