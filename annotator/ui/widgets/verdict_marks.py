"""The word and the icon that stand for each decision, so that colour never carries it alone."""

from annotator.core.verdicts import Decision

WORDS = {Decision.INCLUDE: "Included", Decision.MAYBE: "Maybe", Decision.EXCLUDE: "Excluded"}
ICONS = {Decision.INCLUDE: "check-circle", Decision.MAYBE: "question", Decision.EXCLUDE: "x-circle"}
KEYS = {Decision.INCLUDE: "I", Decision.MAYBE: "M", Decision.EXCLUDE: "X"}
# A vote is one person's, and must never be taken for the decision.
VOTE_ICONS = {Decision.INCLUDE: "thumbs-up", Decision.MAYBE: "smiley-meh", Decision.EXCLUDE: "thumbs-down"}
