"""Finding, reading, correcting and trashing papers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from annotator.core.changes import Changed, Event
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldOrder
from annotator.core.names import parse_authors
from annotator.core.notes import markdown
from annotator.core.order import Order, QueueOrder
from annotator.core.papers import Paper
from annotator.core.query import And, Field, Mode, Node, Text, leaves, parse
from annotator.core.records import FIELDS
from annotator.core.spellings import parse_doi, parse_year
from annotator.core.totals import Totals
from annotator.core.wording import quoted
from annotator.project.context import Context, Subject
from annotator.project.learning.learning import Learning
from annotator.project.library.pdfs.texts import PdfTexts
from annotator.project.references import PaperRef, PaperRefs, resolve
from annotator.store.kinds.correction import CORRECTION
from annotator.store.kinds.trash import TRASH
from annotator.store.reads import history, library, papers, queue, totals, word_hits

if TYPE_CHECKING:
    from annotator.store.reads.finding import Ranking

_BATCH = 500


class Papers(Subject):
    def __init__(self, context: Context, learning: Learning) -> None:
        super().__init__(context)
        self._learning = learning

    def find(
        self, query: str | Node = "", order: Order | FieldOrder = Order.ADDED, ranking: "Ranking | None" = None
    ) -> Sequence[int]:
        """The numbers of the papers that match. Malformed text is searched for, and is no error.

        The order of interest is that of `ranking`, which is learned on the spot if none is given.
        """
        tree = self._tree(query)
        if order is Order.ADDED and not self._context.has_finder and _is_everything(tree):
            with self._context.database.single() as connection:
                return library.numbers(connection)  # the first list need not wait for NumPy
        if order is Order.PREDICTED and ranking is None:
            ranking = self._learning.ranking()
        with self._context.reading() as (connection, view):
            found = self._context.finder.find(
                connection, view, tree, order, ranking if order is Order.PREDICTED else None
            )
        return cast("list[int]", found.tolist())

    @staticmethod
    def among(papers: Sequence[int], others: Sequence[int]) -> list[int]:
        """Those of the papers that are also among the others, in their own order."""
        wanted = set(others)
        return [paper for paper in papers if paper in wanted]

    @staticmethod
    def rearranged(papers: Sequence[int], kept: int, order: Sequence[int]) -> list[int]:
        """After the first `kept`, the papers that are in `order` take each other's places to follow it."""
        from annotator.store.reads.finding import rearrange

        return cast("list[int]", rearrange(papers, kept, order).tolist())

    def select(self, query: str) -> Sequence[int]:
        """Like `find`, for papers that are about to be changed: an empty or malformed query is refused."""
        with self._context.reading() as (connection, view):
            tree = parse(query, Mode.STRICT, view.fields)
            ids = [leaf.value for leaf, _ in leaves(tree) if isinstance(leaf, Field) and leaf.name == "id"]
            resolve(connection, [id_.text for id_ in ids if isinstance(id_, Text) and not id_.prefix])
        return self.find(tree)

    def queue(
        self, query: str | Node = "", order: QueueOrder | None = None, ranking: "Ranking | None" = None
    ) -> Sequence[int]:
        """The numbers of the papers that you have left to rate, in the order that you chose or in `order`."""
        tree = self._tree(query)
        with self._context.reading() as (connection, view):
            order = order or queue.choice(connection, view).order
        if order is QueueOrder.RELEVANT and ranking is None:
            ranking = self._learning.ranking()
        with self._context.reading() as (connection, view):
            return cast("list[int]", self._context.finder.queue(connection, view, tree, order, ranking).tolist())

    def get(self, paper: PaperRef) -> Paper:
        with self._context.reading() as (connection, view):
            found = papers.load(connection, view, resolve(connection, paper))
        if not found:
            raise AnnotatorError(f"No paper has the number {paper}; search again.")
        return next(iter(found.values()))

    def load(self, numbers: Sequence[int]) -> dict[int, Paper]:
        """Loads several papers by number. A number whose paper has since been merged gives the merged paper."""
        with self._context.reading() as (connection, view):
            return papers.load(connection, view, numbers)

    def each(self, numbers: Sequence[int]) -> Iterator[Paper]:
        """Yields any number of papers in order, with few of them in memory at once."""
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            loaded = self.load(batch)
            yield from (loaded[number] for number in batch if number in loaded)

    def warm_up(self, step: int) -> bool:
        """Does one short step of making searches and reads quick, and says whether there are more."""
        with self._context.reading() as (connection, view):
            if step == 0:
                papers.warm_up(connection, view)
                markdown.to_html("")  # or the first paper that has a note would wait for the parser to load
            return self._context.finder.warm_up(connection, view, step)

    def count(self) -> int:
        """How many papers the library has."""
        with self._context.database.single() as connection:
            return totals.papers(connection)

    def totals(self, *, counted: bool = True) -> Totals:
        """Unless `counted`, it is quick at any size, and only the library and the trash have their numbers."""
        with self._context.reading() as (connection, view):
            return totals.totals(connection, view) if counted else totals.known_at_once(connection)

    def history(self, paper: PaperRef) -> list[Event]:
        with self._context.reading() as (connection, view):
            return history.events(connection, view, self.get(paper).number)

    @staticmethod
    def hits(text: str, wanted: Sequence[Text], most: int | None = None) -> list[tuple[int, int]]:
        """The start and end of each place where a word of a query stands in a text."""
        return word_hits.find(text, wanted, most)

    def correct(self, paper: PaperRef, fields: Mapping[str, str | None]) -> Changed:
        """Corrects fields by name. The records stay as imported, and None returns a field to them."""
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(paper)
            for name, text in fields.items():
                gesture.set_on_papers(CORRECTION, numbers, _field_value(name, text), keys=[name])
            shown = self.get(paper).fields
            texts = (fields.get(name, getattr(shown, name)) for name in ("title", "abstract"))
            if not any(text is None or text.strip() for text in texts):
                raise AnnotatorError("A paper needs a title or an abstract; to remove it, move it to the trash.")
            return gesture.commit(f"Corrected the {', '.join(fields)}" if len(fields) < 4 else "Corrected the paper")

    def trash(self, papers: PaperRefs) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set_on_papers(TRASH, gesture.numbers(papers), True)
            return gesture.commit(lambda some: f"Moved {some} to the trash")

    def restore(self, papers: PaperRefs) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set_on_papers(TRASH, gesture.numbers(papers), None)
            return gesture.commit(lambda some: f"Restored {some}")

    def _tree(self, query: str | Node) -> Node:
        if isinstance(query, str):
            with self._context.reading() as (_, view):
                query = parse(query, Mode.LIMITED, view.fields)
        PdfTexts(self._context).prepare_for(query)
        return query


def _is_everything(query: Node) -> bool:
    return isinstance(query, And) and all(map(_is_everything, query.nodes))


def _field_value(name: str, text: str | None) -> object:
    if name not in FIELDS:
        raise AnnotatorError(f"A paper has no field {quoted(name)}; choose from {', '.join(FIELDS)}.")
    if text is None:
        return None
    text = text.strip()
    if name == "year" and text:
        if (year := parse_year(text)) is None:
            raise AnnotatorError(f"{quoted(text)} is not a year; give one such as 2024, or leave it empty.")
        return year
    if name == "authors":
        return parse_authors(text)
    return parse_doi(text) if name == "doi" else text
