"""What the discussion adds to the workspace."""

from annotator.ui.workspace.feature import Feature


class DiscussionFeature(Feature):
    pass
