"""What waits for you in the discussion of the current round. What you have seen is known to this copy only."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from annotator.core.discussion import News
from annotator.core.errors import StorageError
from annotator.project.context import Subject
from annotator.store import local
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.summary import SUMMARY
from annotator.store.reads import discussions
from annotator.store.reads.discussions import Unseen


class DiscussionNews(Subject):
    def all(self) -> dict[int, News]:
        """By paper. Reviews are news only while the round is in discussion."""
        return self._read(None)

    def of(self, paper: int) -> News:
        return self._read(paper).get(paper, News())

    def mark_seen(self, news: dict[int, News]) -> None:
        """What has arrived since these were read stays new."""
        if news and not self._context.database.read_only:
            with suppress(StorageError), self._context.database.write() as connection:  # it is nobody's work
                view = self._context.view(connection)
                for paper, own in news.items():
                    key = discussions.seen_key(view, paper)
                    local.put(connection, key, max(own.latest, local.get(connection, key, 0)))

    def to_summarise(self) -> Sequence[int]:
        """The papers that you lead and have yet to write the summary of."""
        with self._context.reading() as (connection, view):
            return discussions.left_to_summarise(connection, view)

    def _read(self, paper: int | None) -> dict[int, News]:
        unseen: dict[int, dict[Kind, list[Unseen]]] = defaultdict(lambda: defaultdict(list))
        with self._context.reading() as (connection, view):
            for kind in (COMMENT, SUMMARY, RATING, ANSWER) if view.settings.in_discussion else (COMMENT, SUMMARY):
                for value in discussions.unseen(connection, view, kind, paper):
                    unseen[value.paper][kind].append(value)
        return {number: _news(values) for number, values in unseen.items()}


def _news(unseen: dict[Kind, list[Unseen]]) -> News:
    return News(
        reviews=frozenset(value.reviewer for value in (*unseen[RATING], *unseen[ANSWER])),
        summaries=frozenset(value.reviewer for value in unseen[SUMMARY]),
        comments=frozenset((value.reviewer, value.id) for value in unseen[COMMENT]),
        latest=max(value.fact for values in unseen.values() for value in values),
    )
