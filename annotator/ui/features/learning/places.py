"""The lists and screens that learning offers, and which of them the sidebar shows."""

from collections.abc import Iterator, Sequence

from annotator.core.order import QueueOrder
from annotator.project.learning.findings import Topic, TopicMap
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.workspace.sidebar.entries import LIBRARY, Entry, SidebarSection, scope_entry

STOPPING = "stopping"
TOPICS = "topics"

_TOPICS = SidebarSection(70, "Topics")
_FEWEST_PAPERS_FOR_TOPICS = 10


def papers_scope(title: str, papers: Sequence[int], icon: str = "sparkle") -> Scope:
    return Scope(title, "", icon, "No other paper in the library is close enough.", papers=papers)


def topic_scope(topic: Topic) -> Scope:
    return papers_scope(topic.name, topic.papers, "circles-three")


def sidebar_entries(services: Services, topic_map: TopicMap | None) -> Iterator[Entry]:
    overview, screen_key = services.session.overview, services.navigation.screen_key
    if overview.queue.order is QueueOrder.RELEVANT or screen_key == STOPPING:
        yield Entry(LIBRARY, "When to stop", STOPPING, "chart-line", order=40)
    if (overview.totals.papers >= _FEWEST_PAPERS_FOR_TOPICS and not overview.made_for) or screen_key == TOPICS:
        yield Entry(_TOPICS, "Topic map", TOPICS, "map-trifold")
        for topic in topic_map.topics if topic_map else ():
            yield scope_entry(_TOPICS, topic_scope(topic), len(topic.papers))
