"""The command line. It is thin, and imports Qt only to open the window."""

import errno
import gc
import io
import os
import sys
from pathlib import Path

from annotator.core.errors import AnnotatorError


def main() -> None:
    """Exits with 0 when done, 1 when refused and 2 on wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] or ["open"]
    if arguments[0].lower().endswith((".annot", ".invitation")):  # as a file manager starts it
        arguments = ["open", *arguments]
    try:
        if arguments[0] == "open" and not any(argument.startswith("-") for argument in arguments):
            # With no options there is nothing to parse, and typer would delay the window by a tenth of a second.
            from annotator.cli.window import show_window

            sys.exit(show_window([Path(argument) for argument in arguments[1:]]))
        gc.set_threshold(50_000)  # commands make many objects and few cycles
        from annotator.cli.app import run

        try:
            run(arguments)
        finally:
            sys.stdout.flush()  # so that a failure to write shows here
    except AnnotatorError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        print("The disk is full, so the output is cut short; make room and try again.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()  # or leaving would spend a tenth of a second on collecting the libraries' own objects
