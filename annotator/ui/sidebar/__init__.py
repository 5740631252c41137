"""The sidebar: the views of the library, tags, saved searches and sources."""
