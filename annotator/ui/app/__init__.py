"""The main window, opening and closing a project in it, and the list of features."""
