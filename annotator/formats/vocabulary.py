"""The names that fields go by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from annotator.core.records import FIELDS
from annotator.core.words import words

MAPPABLE = (*FIELDS, "id")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """What "Paper ID", "paper_id" and "PAPER-ID " have in common."""
    return "".join(words(re.sub("[%#]", lambda sign: f"x{ord(sign[0])}", name[:200]))).replace("_", "")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`names` has for each field its names, divided by spaces, the most telling first.

    Besides the mappable fields there are `last_page`, and `doi_within` for cells that may hold a DOI among other
    things. `labels` gives cryptic tags the names under which they are kept.
    """

    names: Mapping[str, str]
    labels: Mapping[str, str] = field(default_factory=dict)

    def candidates(self, present: Mapping[str, str]) -> dict[str, list[str]]:
        """For each field the columns that could hold it, the likeliest first. `present` is keyed by folded name."""
        return {
            field_: [present[name] for name in _folded_names(names) if name in present]
            for field_, names in self.names.items()
        }


@lru_cache(maxsize=256)
def _folded_names(names: str) -> tuple[str, ...]:
    return tuple(map(folded, names.split()))


# For tables and JSON, whoever wrote them.
COMMON = Vocabulary(
    {
        "title": """title titles papertitle articletitle documenttitle primarytitle titleprimary submissiontitle
            itemtitle abstracttitle talktitle postertitle presentationtitle contributiontitle studytitle titel titre
            titulo titolo название 标题 题名 ti t1 displayname papername""",
        "abstract": """abstract abstracts abstractnote abstracttext paperabstract submissionabstract articleabstract
            notesabstract ab n2 summary zusammenfassung resume resumen resumo аннотация 摘要 description text""",
        "authors": """authors author authornames authorname authorfullnames authorsprimary primaryauthors firstauthors
            authorlist authorstring authorships speakersauthors creators creator speakers presenters autoren autor
            auteurs autores авторы 作者 af au""",
        "year": """year publicationyear pubyear yearpublished publishedyear yearofpublication py jahr annee ano anno год
            年份 issued publicationdate dateofpublication pubdate datepublished date published publishedat pdate""",
        "venue": """venue journal sourcetitle publicationtitle journalbook journalname journaltitle periodicalfull
            containertitle secondarytitle booktitle proceedingstitle publication conference conferencename
            periodicalabbrev zeitschrift venueid so""",
        "volume": "volume vol vl",
        "issue": "issue issuenumber is",
        "pages": "pages page pagerange startpage firstpage pagestart beginningpage bp",
        "last_page": "endpage lastpage pageend endingpage otherpages ep",
        "doi": "doi di doiurl doilink",
        "doi_within": "url link ids externalids",
        "url": "url link paperurl articleurl forumurl virtualsiteurl pdflink pdfurl fulltextlink",
        "id": """id paperid recordid submissionid pid uid key ut # submission submissionnumber pmid referenceid
            number no""",
    }
)
