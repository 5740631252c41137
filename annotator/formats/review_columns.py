"""The columns of the table of reviews, as they are written and as they are known again."""

from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition

WRITTEN = ("id", "short_id", "heading", "round", "reviewer", "rating", "comment")
# Of several names for one thing, the first that a file has counts.
NAMES = {
    "paper": ("id", "paper", "paper id", "submission", "submission id"),
    "short_id": ("short id",),
    "heading": ("heading",),
    "round": ("round",),
    "reviewer": ("reviewer", "reviewer name"),
    "email": ("reviewer email", "email"),
    "rating": ("rating",),
    "comment": ("comment",),
}
# These are there to be read by people.
PASSED_OVER = ("heading", "time", "")
_TAKEN = {*PASSED_OVER, *(name for names in NAMES.values() for name in names)}


def question_column(question: FieldDefinition) -> str:
    """Questions of several rounds that have one name share a column."""
    return f"answer:{question.name}" if folded(question.name) in _TAKEN else question.name
