"""The command line. It is thin, and imports Qt only to open the window."""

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
    if arguments[0].lower().endswith(".annot"):  # as a file manager starts it
        arguments = ["open", *arguments]
    try:
        if arguments[0] == "open" and not any(argument.startswith("-") for argument in arguments):
            # With no options there is nothing to parse, and typer would delay the window by a tenth of a second.
            from annotator.cli.window import show_window

            sys.exit(show_window([Path(argument) for argument in arguments[1:]]))
        gc.set_threshold(50_000)  # commands make many objects and few cycles
        from annotator.cli.app import run

        run(arguments)
    except AnnotatorError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # or leaving would spend a tenth of a second on collecting the libraries' own objects
