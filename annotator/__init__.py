"""Annotator: read, tag, rate and decide on a pile of paper abstracts, offline.

The public API is what `__all__` names. It loads on first use, so that `annotator --help` is quick.
"""

from typing import TYPE_CHECKING

from annotator.core.errors import AnnotatorError
from annotator.version import VERSION

if TYPE_CHECKING:
    from annotator.project.project import Project

__all__ = ["AnnotatorError", "Project"]
__version__ = VERSION


def __getattr__(name: str) -> object:
    if name == "Project":
        from annotator.project.project import Project

        return Project
    raise AttributeError(f"module 'annotator' has no attribute {name!r}")
