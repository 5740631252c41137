"""Groups papers into named topics, and places them on a map."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from annotator.core.learning import clustering, map_layout, phrases, steady_topics
from annotator.core.learning.steady_topics import Grouping
from annotator.core.learning.vectors import Floats, Rows, best_first
from annotator.project.learning import features, topic_memory
from annotator.project.learning.findings import Topic, TopicMap
from annotator.project.learning.knowledge import Knowledge
from annotator.store.database import Database

_TEXTS_READ = 80
_PHRASES = 6


def topic_map(database: Database, known: Knowledge, rows: Sequence[int], number: int, memory: Path) -> TopicMap:
    """Of the papers in these rows. The topics that are remembered in `memory` stay, as far as they still fit."""
    papers = known.papers[list(rows)]
    if not rows:
        return TopicMap((), papers, papers, np.zeros((0, 2), np.float32))
    points, keys, earlier = known.points(rows), known.text_keys(rows), topic_memory.load(memory)
    is_comparable = earlier is not None and earlier.used_meaning == known.has_embeddings
    if earlier and is_comparable and (kept := steady_topics.extend(earlier, keys, points)):
        groups, names = kept
    else:
        groups = clustering.grouped(points, min(number or clustering.usual_number(len(rows)), clustering.MOST_TOPICS))
        names = _find_names(database, _members(papers, points, groups))
        if earlier:
            names = steady_topics.inherit_names(earlier, keys, groups, names)
        topic_memory.save(memory, Grouping(keys, groups.tolist(), names, known.has_embeddings))
    topics = list(map(Topic, names, _members(papers, points, groups)))
    return TopicMap(topics, papers, groups, map_layout.lay_out(points, groups))


def _members(papers: Rows, points: Floats, groups: Rows) -> list[list[int]]:
    """Each group's papers, the most typical first."""
    members = []
    for group, centre in enumerate(clustering.centres_of(points, groups)):
        rows = np.flatnonzero(groups == group)
        members.append(papers[rows[best_first(points[rows] @ centre)]].tolist())
    return members


def _find_names(database: Database, members: Sequence[list[int]]) -> list[Sequence[str]]:
    # Evenly from the typical to the marginal, so that a name is true of the whole topic.
    samples = [features.documents(database, own[:: math.ceil(len(own) / _TEXTS_READ)]) for own in members]
    return list(phrases.names([[f"{title}. {text}" for title, text in sample] for sample in samples], _PHRASES))
