"""An open project: wires the sidebar, list, reader, panel and team screen together."""
