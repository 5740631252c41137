"""The sidebar, list, reader, panel and status line of an open project. They know no feature by name."""
