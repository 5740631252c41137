"""The outcomes that the current round names."""

from annotator.project.context import Subject


class Outcomes(Subject):
    pass
