"""Copies a project that was built once, for a test to change."""

import shutil
from pathlib import Path

from annotator import Project


def made_here(template, folder):
    """A copy whose chair this computer knows, as if it had been created on it."""
    with Project.open(path := shutil.copy(template, folder / template.name)) as project:
        project.reviewers.switch_to("chair")
    return Path(path)
