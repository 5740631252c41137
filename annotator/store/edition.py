"""What marks a file as a project, and which format this version writes."""

APPLICATION_ID = 0x414E4E4F  # "ANNO"
REVISION = "0001"
# The oldest version of the application that can read what this one writes.
OLDEST_READER = "0.1.0"
# The tables of `schema.py`. They are named here too, because opening a project must not wait for SQLAlchemy to load.
LASTING = ("record", "source", "sighting", "change", "fact", "replaces", "local", "undo_step", "draft", "staging")
