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
    things. `labels` gives cryptic tags the names under which they are kept. In a vocabulary that `is_open`, people
    choose the names, so other names and the values count too.
    """

    names: Mapping[str, str]
    labels: Mapping[str, str] = field(default_factory=dict)
    is_open: bool = False

    def candidates(self, present: Mapping[str, str]) -> dict[str, list[str]]:
        """For each field the columns that could hold it, the likeliest first. `present` is keyed by folded name."""
        return {
            field_: [present[name] for name in _folded_names(names) if name in present]
            for field_, names in self.names.items()
        }


@lru_cache(maxsize=256)
def _folded_names(names: str) -> tuple[str, ...]:
    return tuple(map(folded, names.split()))


# For tables, JSON and whatever else has names of anybody's choosing. The two-letter ones are the tags of RIS and of
# Web of Science.
COMMON = Vocabulary(
    {
        "title": """title titles papertitle articletitle documenttitle primarytitle titleprimary submissiontitle
            itemtitle abstracttitle talktitle postertitle presentationtitle contributiontitle studytitle titel titre
            titulo titolo название заголовок 标题 题名 篇名 题目 タイトル 題名 제목 ti t1 displayname papername""",
        "abstract": """abstract abstracts abstractnote abstracttext paperabstract submissionabstract articleabstract
            notesabstract ab n2 briefsummary summary zusammenfassung resume resumen resumo аннотация 摘要 抄録 要旨 초록
            description text""",
        "authors": """authors author authornames authorname authorfullnames authorsprimary primaryauthors firstauthors
            authorlist authorstring authorships speakersauthors creators creator speakers presenters autoren autor
            auteurs autores авторы автор 作者 著者 저자 af au a1""",
        "year": """year publicationyear pubyear yearpublished publishedyear yearofpublication py y1 yr jahr annee ano
            anno год 年份 年 issued publicationdate dateofpublication pubdate datepublished 发表时间 date published
            publishedat pdate""",
        "venue": """venue journal sourcetitle publicationtitle journalbook journalname journaltitle periodicalfull
            containertitle secondarytitle booktitle proceedingstitle publication publicationname conference
            conferencename periodicalabbrev zeitschrift журнал 文献来源 期刊 刊名 venueid so jf t2 jo ja j1 j2""",
        "volume": "volume vol vl vo 卷",
        "issue": "issue issuenumber is 期",
        "pages": "pages page pagerange startpage firstpage pagestart beginningpage bp sp pg 页码",
        "last_page": "endpage lastpage pageend endingpage otherpages ep",
        "doi": "doi di do doiurl doilink",
        "doi_within": "url link ur ids externalids identifier",
        "url": "url link paperurl articleurl forumurl virtualsiteurl pdflink pdfurl fulltextlink ur 网址 链接",
        "id": """id paperid recordid submissionid pid uid key ut # submission submissionnumber pmid referenceid
            papernumber abstractid abstractnumber proposalid nctnumber trialid proquestdocumentid number no code""",
    },
    is_open=True,
)
