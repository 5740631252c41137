"""What letters and the programme add to the workspace."""

from annotator.ui.workspace.feature import Feature


class LettersFeature(Feature):
    pass
