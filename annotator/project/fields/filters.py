"""Counts the values of fields among the papers that a search finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from annotator.core.fields.definitions import YEAR, FieldDefinition, Origin, ValueType
from annotator.core.fields.inference import promise_as_a_filter
from annotator.core.query import And, Node
from annotator.project.context import Subject

# Some papers, a parsed query, which is quicker where they are many, or None for the library.
Among = Sequence[int] | Node | None
_LIKELIEST_WITH_CHOICES, _LIKELIEST_WITH_A_RANGE = 4, 2


@dataclass(frozen=True, slots=True)
class Facet:
    """What some papers have in one field: `counts` for the commonest of its `size` choices, or the `extent` of its
    numbers or dates.
    """

    field: FieldDefinition
    counts: Sequence[tuple[str, int]] = ()
    size: int = 0
    extent: tuple[str, str] | None = None


def has_choices(field: FieldDefinition) -> bool:
    return field.type.has_options or field.type is ValueType.YES_NO


def has_range(field: FieldDefinition) -> bool:
    return field.type.is_numeric or field.type is ValueType.DATE


class Filters(Subject):
    def facet(self, name: str, papers: Among = None, *, most: int | None = None, always: Sequence[str] = ()) -> Facet:
        """The choices in `always` are counted however rare they are."""
        return self.facets([(name, always)], papers, most=most)[0]

    def facets(
        self, wanted: Sequence[tuple[str, Sequence[str]]], papers: Among, *, most: int | None = None
    ) -> list[Facet]:
        """`facet` for several fields, each with its `always`."""
        with self._context.reading() as (connection, view):
            finder = self._context.finder
            found = finder.mask_of(connection, view, And() if papers is None else papers)
            facets = []
            for name, always in wanted:
                field = view.fields.existing(name)
                if has_choices(field):
                    facets.append(
                        Facet(field, *finder.indexes.get(connection, view, field).counts(found, most, always))
                    )
                elif has_range(field):
                    facets.append(Facet(field, extent=finder.indexes.get(connection, view, field).extent(found)))
                else:
                    facets.append(Facet(field))
        return facets

    def likeliest(self) -> list[FieldDefinition]:
        """The few fields that best divide the library, and then the year. A project without any has no year either."""
        with self._context.reading() as (connection, view):
            questions = [own for own in view.fields.form if own.shown or has_choices(own)]
            fields = [own for own in (*view.fields.own, *view.fields.imported, *questions) if not own.hidden]
            fields = sorted(filter(_is_promising, fields), key=_precedence)
            if not any(has_choices(own) or has_range(own) for own in fields):
                return []
            finder = self._context.finder
            library = finder.mask_of(connection, view, And())

            def divides(field: FieldDefinition) -> bool:
                return finder.indexes.get(connection, view, field).divides(library)

            found = list(islice(filter(divides, filter(has_choices, fields)), _LIKELIEST_WITH_CHOICES))
            found += islice(filter(divides, filter(has_range, fields)), _LIKELIEST_WITH_A_RANGE)
            return [*found, YEAR] if found and divides(YEAR) else found


def _is_promising(field: FieldDefinition) -> bool:
    return field.shown or field.is_editable or promise_as_a_filter(field.name) >= 0


def _precedence(field: FieldDefinition) -> tuple[bool, ...]:
    """What somebody chose or made comes first, then what its name recommends, and one choice before a list."""
    is_recommended = field.origin is Origin.OWN or promise_as_a_filter(field.name) > 0
    return (
        not field.shown,
        bool(field.round),
        field.origin is not Origin.OWN,
        not is_recommended,
        field.type is ValueType.CHOICES,
    )
