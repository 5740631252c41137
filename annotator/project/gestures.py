"""One thing that a person does: one change, one transaction, one step to undo."""

from annotator.core.changes import Changed
from annotator.core.wording import quoted
from annotator.project.authority import guarding_rounds
from annotator.project.references import PaperRefs, checked_name, existing, resolve
from annotator.project.required_reasons import require_reasons
from annotator.store import undo
from annotator.store.connections import Connection
from annotator.store.declaring.kind import Kind
from annotator.store.facts import Change, Label
from annotator.store.reads import names
from annotator.store.viewpoint import Named, Viewpoint


class Gesture(Change):
    def __init__(self, connection: Connection, view: Viewpoint) -> None:
        super().__init__(connection, view.you.ids)
        self.view = view

    def numbers(self, papers: PaperRefs) -> list[int]:
        return resolve(self.connection, papers)

    def find_or_create(self, kind: Kind, name: str) -> Named:
        """The tag, reviewer, round or search of this name. One that this creates is not `listed` yet."""
        name = checked_name(kind, name)
        named = names.by_name(self.connection, kind, name) or names.unused(self.connection, kind, name)
        if not named.listed:
            self.set(kind, named.id, "name", name)
        return named

    def set_property(self, kind: Kind, named: Named, key: str, value: object) -> None:
        self.set_each(kind, [(id_, key, value) for id_ in named.ids])

    def rename(self, kind: Kind, old: str, new: str) -> Changed:
        """Renaming onto a name that exists merges the two."""
        source, new = existing(self.connection, kind, old), checked_name(kind, new)
        target = names.by_name(self.connection, kind, new)
        if target is not None and target.listed and target.id != source.id:
            self.set_property(kind, source, "name", target.name)
            return self.commit(f"Merged the {kind.name} {quoted(source.name)} into {quoted(new)}")
        self.set_property(kind, source, "name", new)
        return self.commit(f"Renamed {quoted(source.name)} to {quoted(new)}")

    def record(self, label: Label) -> Changed:
        with guarding_rounds(self.connection, self.view, self.kinds):
            return super().record(label)

    def commit(self, label: Label, *, keeps_redo: bool = False) -> Changed:
        """Stores what changes anything, and makes it the next step to undo."""
        self.drop_idle_writes()
        require_reasons(self.connection, self.view, self.kinds)
        changed = self.record(label)
        if changed:
            undo.push(self.connection, self.view.you.ids, changed, keeps_redo=keeps_redo)
        return changed
