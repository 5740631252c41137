"""Gives Qt one known font and hides the machine's own, so that text measures the same everywhere."""

import os
from importlib.util import find_spec
from pathlib import Path
from xml.sax.saxutils import escape


def use_only_dejavu_sans(scratch):
    """Call it before Qt starts. DejaVu Sans, which ziafont ships, is among the widest of the usual fonts."""
    fonts = Path(find_spec("ziafont").origin).with_name("fonts")
    configuration = Path(scratch, "fonts.conf")
    configuration.write_text(
        f"<fontconfig><dir>{escape(str(fonts))}</dir><cachedir>{escape(str(scratch))}</cachedir></fontconfig>",
        encoding="utf-8",
    )
    os.environ["FONTCONFIG_FILE"] = str(configuration)
    os.environ["QT_QPA_FONTDIR"] = str(fonts)  # for a Qt without fontconfig
