"""Where on the web a paper is, or might be found."""

import re
from urllib.parse import quote, urlencode

from annotator.core.markup.latex import WEB_ADDRESS
from annotator.core.papers import Paper

_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^a-z]|\s*$)|[。！？]|$)", re.MULTILINE)
_WORDS_SEARCHED = 30


def sentences(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _SENTENCE.finditer(text)]


def doi_address(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/()")


def own_address(paper: Paper) -> str:
    """Empty if it has neither a DOI nor a web address."""
    fields = paper.fields
    return doi_address(fields.doi) if fields.doi else fields.url if WEB_ADDRESS.match(fields.url) else ""


def search_address(paper: Paper) -> str:
    """A web search for its first sentence."""
    first = found[0] if (found := _SENTENCE.search(paper.text)) else paper.heading
    return "https://duckduckgo.com/?" + urlencode(
        {"q": " ".join(first.replace('"', " ").split()[:_WORDS_SEARCHED])[:300]}
    )
