"""Copies a project that was built once, for a test to change."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator import Project
from annotator.project import settings


def made_here(template, folder):
    """A copy whose chair this computer knows, as if it had been created on it."""
    path = Path(shutil.copy(template, folder / template.name))
    settings.remember_you(*_ids_of_project_and_chair(template, template.stat().st_mtime_ns))
    return path


@cache
def _ids_of_project_and_chair(template, _written):
    with (
        TemporaryDirectory() as folder,
        Project.open(shutil.copy(template, folder), reviewer="chair") as project,
        project.papers._context.reading() as (_, view),
    ):
        return project.papers._context.id, view.you.id
