"""Groups the library into named topics, and places its papers on a map."""

import math

import numpy as np

from annotator.core.learning import clustering, map_layout, phrases
from annotator.core.learning.vectors import best_first
from annotator.project.learning import features
from annotator.project.learning.findings import Topic, TopicMap
from annotator.project.learning.knowledge import Knowledge
from annotator.store.database import Database

_TEXTS_READ = 80
_PHRASES = 6


def topic_map(database: Database, known: Knowledge, number: int) -> TopicMap:
    if not len(known.papers):
        return TopicMap((), known.papers, known.papers, np.zeros((0, 2), np.float32))
    points = known.points()
    groups = clustering.grouped(points, min(number or clustering.usual_number(len(points)), clustering.MOST_TOPICS))
    members = []
    for group, centre in enumerate(clustering.centres_of(points, groups)):
        rows = np.flatnonzero(groups == group)
        members.append(known.papers[rows[best_first(points[rows] @ centre)]].tolist())
    # Evenly from the typical to the marginal, so that a name is true of the whole topic.
    samples = [features.documents(database, own[:: math.ceil(len(own) / _TEXTS_READ)]) for own in members]
    names = phrases.names([[f"{title}. {text}" for title, text in sample] for sample in samples], _PHRASES)
    return TopicMap(list(map(Topic, names, members)), known.papers, groups, map_layout.lay_out(points, groups))
