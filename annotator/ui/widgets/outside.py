"""Hands an address or a file to another program."""

import os
import sys

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

_LIBRARIES = "LD_LIBRARY_PATH"


def open_outside(address: QUrl) -> bool:
    """The standalone application has libraries of its own, which a browser or viewer must not be told to load."""
    ours = os.environ.get(_LIBRARIES) if getattr(sys, "frozen", False) else None
    if ours is not None:
        os.environ[_LIBRARIES] = os.environ.get(f"{_LIBRARIES}_ORIG", "")
    try:
        return QDesktopServices.openUrl(address)
    finally:
        if ours is not None:
            os.environ[_LIBRARIES] = ours
