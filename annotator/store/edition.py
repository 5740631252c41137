"""What marks a file as a project, and which format this version writes."""

APPLICATION_ID = 0x414E4E4F  # "ANNO"
MARK_AS_PROJECT = "PRAGMA application_id = 0x414E4E4F"  # a pragma takes no parameters
REVISION = "0001"
# The oldest version of the application that can read what this one writes.
OLDEST_READER = "0.1.0"
