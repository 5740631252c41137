"""Finds `db/`, `docs/` and `resources/`, which sit beside the package in a checkout and inside it in a wheel."""

from pathlib import Path


def bundled(*parts: str) -> Path:
    """`bundled("resources", "icon.svg")` is that file's path, however the program was installed."""
    package = Path(__file__).resolve().parent
    packed = package / "_bundled"
    return (packed if packed.is_dir() else package.parent).joinpath(*parts)
