"""Puts a page together from `resources/page`: one HTML file that needs no other, and can reach no network."""

import base64
import hashlib
import json
import re
from functools import cache
from html import escape
from string import Template

from annotator.bundled import bundled
from annotator.core.handouts import Handout
from annotator.formats.handouts.page_data import page_data

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def write(handout: Handout) -> bytes:
    script, style = _script(), _style()
    # With no "<" in it, nothing in the data can end its script element.
    data = json.dumps(page_data(handout), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    pdfs = "".join(
        f'<script id="{digest}" type="application/pdf">{base64.b64encode(path.read_bytes()).decode()}</script>\n'
        for digest, path in handout.pdfs.items()
    )
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; base-uri 'none'"
    parts = {"title": escape(handout.title), "policy": policy, "style": style, "script": script, "data": data}
    return Template(_read("page", "page.html.in")).substitute(parts, pdfs=pdfs).encode(errors="replace")


@cache
def _script() -> str:
    """A page that is opened from a disk may not import, so the modules become one, each after those that it needs."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = _read("page", name)
            for imported in _IMPORT.findall(source):
                add(imported)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add("main.js")
    return "\n".join(sources.values())


@cache
def _style() -> str:
    light, dark = (json.loads(_read("themes", f"{theme}.json")) for theme in ("light", "dark"))
    sheets = (_read("page", f"{name}.css") for name in ("controls", "text", "layout"))
    return "\n".join([_colours(light), f"@media (prefers-color-scheme: dark) {{ {_colours(dark)} }}", *sheets])


def _colours(theme: dict[str, str]) -> str:
    variables = " ".join(f"--{name.replace('_', '-')}: {colour};" for name, colour in theme.items())
    return f":root {{ {variables} }}"


def _hash(text: str) -> str:
    """With it, the browser runs this text and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _read(folder: str, name: str) -> str:
    return bundled("resources", folder, name).read_text(encoding="utf-8")
