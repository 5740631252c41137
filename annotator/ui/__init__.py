"""The window. This is the only package that imports Qt.

It has five floors, and each imports only those below it: app, features, workspace, services and widgets.
"""
