"""Says what to install where the optional extra `server` is missing."""

import importlib

from annotator.core.errors import AnnotatorError


def require_extra() -> None:
    try:
        for module in ("psycopg", "certifi"):
            importlib.import_module(module)
    except ImportError as error:
        raise AnnotatorError(
            "A server needs the extra “server”, which is not installed; install Annotator again with [server] after "
            "its path, or use the standalone application."
        ) from error
