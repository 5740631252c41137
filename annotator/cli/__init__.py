"""The command line. It is thin, and imports Qt only to open the window."""

import io
import os
import sys

from annotator.core.errors import AnnotatorError


def main() -> None:
    """Exits with 0 when done, 1 when refused and 2 on wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    from annotator.cli.app import run

    try:
        run(sys.argv[1:])
    except AnnotatorError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
