"""The window’s part of exchanging through a server. It is imported only once a project has one, or is to get one."""
