"""The sidebar's section of filters: choices with counts that follow the search, and ranges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from annotator.core.fields.catalogue import NO_FIELDS, folded
from annotator.core.fields.definitions import YEAR, FieldDefinition, ValueType
from annotator.core.query import field_terms
from annotator.core.query.filtering import Filtered, take_apart
from annotator.core.wording import count
from annotator.project.fields.filters import Facet, has_choices, has_range
from annotator.ui.features.fields.filter_sheets import ask_choice, ask_range, toggle_choice
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection

_FILTERS = SidebarSection(55, "Filters", keeps_itself_short=True)
_MOST_SHOWN, _MOST_SUGGESTED = 5, 300
# Counting waits for a pause between keys, so that it never holds up a search.
_PAUSE_MS = 40


class Filters(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services, self._session = services, services.session
        self._worker = services.session.create_worker("filters")
        self._suggester = services.session.create_worker("filter suggestions")
        self._likeliest: Sequence[FieldDefinition] = ()
        self._facets: Mapping[str, Facet] = {}
        # Whether a field is unfolded, for those that somebody has clicked.
        self._unfolded: dict[str, bool] = {}
        self._catalogue = services.session.overview.fields
        self._is_survey_due = True
        self.suggested: dict[str, Mapping[str, str]] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._count)
        services.listing.listed.connect(self._count_soon)
        services.session.reshaped.connect(self._survey_soon)
        services.session.overview_changed.connect(self._follow_overview)

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive()

    @property
    def filterable(self) -> list[FieldDefinition]:
        fields = [own for own in self._catalogue if not own.hidden and (has_choices(own) or has_range(own))]
        return [*fields, YEAR] if fields else []

    def stop(self) -> None:
        self._pause.stop()
        self._catalogue = NO_FIELDS
        self._facets = {}
        for worker in (self._worker, self._suggester):
            self._services.session.abandon_read(worker)

    def ask_field(self) -> None:
        lines = [Line(field.title, partial(self._ask_value, field), field.type.value) for field in self.filterable]
        self._services.dialogs.pick("Filter", "Filter by which field", lines)

    def sidebar_entries(self) -> Iterator[Entry]:
        for id_, facet in self._facets.items():
            filtered = self._take_apart(facet.field)
            if has_range(facet.field):
                yield self._range_entry(facet, filtered)
                continue
            is_unfolded, fold = self._is_unfolded(facet.field), partial(self._fold, facet.field)
            icon = "caret-down" if is_unfolded else "caret-right"
            aside = "" if is_unfolded else ", ".join(filtered.chosen)[:10]
            yield Entry(_FILTERS, facet.field.title, f"filter {id_}", icon, step=fold, aside=aside)
            if is_unfolded:
                yield from self._choice_entries(facet, filtered)
        if self._facets and len(self.filterable) > len(self._facets.keys() | {YEAR.id}):
            yield Entry(_FILTERS, "More filters…", "filter more", "funnel", step=self.ask_field)

    def _choice_entries(self, facet: Facet, filtered: Filtered) -> Iterator[Entry]:
        line, chosen = partial(Entry, _FILTERS, is_indented=True), set(map(folded, filtered.chosen))
        for value, number in facet.counts:
            icon, colour = ("check-square-fill", "accent") if folded(value) in chosen else ("square", "muted")
            toggle = partial(toggle_choice, self._services, facet.field, value)
            yield line(value, f"filter {facet.field.id} {value}", icon, number, colour=colour, step=toggle)
        if facet.size > len(facet.counts):
            ask = partial(ask_choice, self._services, facet.field)
            yield line(f"All {facet.size:,}…", f"filter all {facet.field.id}", "dots-three", step=ask)

    def _range_entry(self, facet: Facet, filtered: Filtered) -> Entry:
        """It shows the range that was asked for, or else that of the listed papers."""
        ends = filtered.range if filtered.chosen else facet.extent or ("", "")
        low, high = (end[:4] for end in ends) if facet.field.type is ValueType.DATE else ends
        icon, colour = ("funnel-fill", "accent") if filtered.chosen else ("arrows-left-right", "muted")
        ask, aside = partial(ask_range, self._services, facet.field), low if low == high else f"{low}–{high}"
        return Entry(
            _FILTERS, facet.field.title, f"filter {facet.field.id}", icon, colour=colour, step=ask, aside=aside
        )

    def _take_apart(self, field: FieldDefinition) -> Filtered:
        return take_apart(self._services.listing.search, field, self._catalogue)

    def _is_unfolded(self, field: FieldDefinition) -> bool:
        """At first only the likeliest field is, and any that the search asks about."""
        return self._unfolded.get(field.id, field in self._likeliest[:1] or bool(self._take_apart(field).chosen))

    def _fold(self, field: FieldDefinition) -> None:
        self._unfolded[field.id] = not self._is_unfolded(field)
        self._count()

    def _ask_value(self, field: FieldDefinition) -> None:
        (ask_range if has_range(field) else ask_choice)(self._services, field)

    def _follow_overview(self) -> None:
        """Edits change the counts of your own fields and of questions, and no others."""
        fields, before = self._session.overview.fields, self._catalogue
        self._catalogue = fields
        if fields != before:
            self._survey_soon()
        elif any(field.is_editable for field in self.filterable):
            self._is_survey_due = True
            self._count_soon()

    def _survey_soon(self) -> None:
        self._is_survey_due, self.suggested = True, {}
        self._count_soon()

    def _count_soon(self) -> None:
        if self._catalogue or self._facets:
            self._pause.start()

    def _count(self) -> None:
        self._worker.forget()
        if self._is_survey_due:
            self._worker.run(self._services.project.filters.likeliest, self._take_likeliest, quiet=True)
            return
        in_search = [
            own for own in self.filterable if ":" in self._services.listing.search and self._take_apart(own).chosen
        ]
        kept = [own for own in self.filterable if own.id in self._unfolded]
        fields = list({own.id: own for own in (*self._likeliest, *kept, *in_search)}.values())
        self._worker.run(self._counting(fields), self._take_facets, quiet=True)

    def _counting(self, fields: Sequence[FieldDefinition]) -> Callable[[], Sequence[Facet]]:
        """A field is counted without its own filter, so that its other choices stay in sight."""
        by_search: dict[str, list[tuple[str, Sequence[str]]]] = {}
        for field in (own for own in fields if has_range(own) or self._is_unfolded(own)):
            filtered = self._take_apart(field)
            by_search.setdefault(" ".join(filtered.rest), []).append((field.id, filtered.chosen))
        groups = [(self._services.listing.finder_for(search), wanted) for search, wanted in by_search.items()]
        facets = partial(self._services.project.filters.facets, most=_MOST_SHOWN)

        def count_all() -> list[Facet]:
            counted = {facet.field.id: facet for find, wanted in groups for facet in facets(wanted, find())}
            return [counted.get(field.id, Facet(field)) for field in fields]

        return count_all

    def _take_likeliest(self, fields: Sequence[FieldDefinition]) -> None:
        self._likeliest, self._is_survey_due = fields, False
        self._count()
        due = [own for own in self.filterable if own.is_editable or field_terms.word_for(own) not in self.suggested]
        wanted = [(own.id, own.choices) for own in due if has_choices(own)]
        facets = partial(self._services.project.filters.facets, wanted, None, most=_MOST_SUGGESTED)
        self._suggester.forget()
        self._suggester.run(facets, self._take_suggestions, quiet=True)

    def _take_facets(self, facets: Sequence[Facet]) -> None:
        self._facets = {facet.field.id: facet for facet in facets}
        for facet in facets:  # so that it does not fold up under the pointer when its last tick is taken off
            if facet.counts:
                self._unfolded.setdefault(facet.field.id, True)
        self._services.navigation.places_changed.emit()

    def _take_suggestions(self, facets: Sequence[Facet]) -> None:
        self.suggested |= {
            field_terms.word_for(facet.field): {value: count(number, "paper") for value, number in facet.counts}
            for facet in facets
        }
