"""The list of features. Within a group of a menu, their actions stand in this order."""

from annotator.ui.features.annotating.feature import AnnotatingFeature
from annotator.ui.features.discussion.feature import DiscussionFeature
from annotator.ui.features.fields.feature import FieldsFeature
from annotator.ui.features.group.feature import GroupFeature
from annotator.ui.features.learning.feature import LearningFeature
from annotator.ui.features.letters.feature import LettersFeature
from annotator.ui.features.library.feature import LibraryFeature
from annotator.ui.features.pdfs.feature import PdfsFeature
from annotator.ui.features.purposes.feature import PurposesFeature
from annotator.ui.features.reporting.feature import ReportingFeature
from annotator.ui.features.reviewing.feature import ReviewingFeature
from annotator.ui.features.studies.feature import StudiesFeature
from annotator.ui.features.teamwork.feature import TeamworkFeature

FEATURES = (
    LibraryFeature,
    PurposesFeature,
    AnnotatingFeature,
    PdfsFeature,
    ReviewingFeature,
    DiscussionFeature,
    LettersFeature,
    StudiesFeature,
    ReportingFeature,
    FieldsFeature,
    GroupFeature,
    LearningFeature,
    TeamworkFeature,
)
