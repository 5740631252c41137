"""Reads PubMed's XML, of articles and of books."""

from xml.etree.ElementTree import Element

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import xml_records
from annotator.formats.readers.xml_records import text_of, texts_of
from annotator.formats.reading import Cells, Table
from annotator.formats.vocabulary import COMMON

RECORD = xml_records.record_start("PubmedArticle", "PubmedBookArticle")
_NO_TITLE = "[Not Available]."


def read(text: Text, _: ReadOptions) -> Table:
    return Table(xml_records.rows(text, RECORD, _cells), COMMON)


def _cells(record: Element) -> Cells:
    citation = next((child for child in record if child.tag in ("MedlineCitation", "BookDocument")), record)
    article = next(citation.iterfind("Article"), citation)

    def first(*paths: str) -> str:
        return next((text for path in paths if (text := text_of(article.find(path))) and text != _NO_TITLE), "")

    pmid = text_of(citation.find("PMID"))
    # The reference list has ArticleIds too, so the paths are spelled out.
    ids = [*record.iterfind("*/ArticleIdList/ArticleId"), *article.iterfind("ELocationID")]
    parts = article.findall("Abstract/AbstractText") or citation.findall("OtherAbstract[1]/AbstractText")
    authors = article.findall("AuthorList/Author") or article.findall("Book/AuthorList/Author")
    date = next(article.iter("PubDate"), article)
    return {
        "id": pmid,
        "title": first("ArticleTitle", "VernacularTitle", "Book/BookTitle"),
        "abstract": "\n\n".join(filter(None, map(_part, parts))),
        "authors": [name for author in authors if author.get("ValidYN") != "N" and (name := _name(author))],
        "year": date.findtext("Year") or date.findtext("MedlineDate") or first("ArticleDate/Year"),
        "venue": first("Journal/Title", "Journal/ISOAbbreviation", "Book/BookTitle"),
        "volume": first("Journal/JournalIssue/Volume"),
        "issue": first("Journal/JournalIssue/Issue"),
        "pages": first("Pagination/MedlinePgn", "Pagination/StartPage"),
        "doi": next((text_of(id_) for id_ in ids if "doi" in (id_.get("IdType"), id_.get("EIdType"))), ""),
        "url": f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdigit() else "",
        "type": texts_of(article, "PublicationTypeList/PublicationType"),
        "language": texts_of(article, "Language"),
        "keywords": texts_of(citation, "KeywordList/Keyword"),
        "MeSH": texts_of(citation, "MeshHeadingList/MeshHeading/DescriptorName"),
    }


def _part(element: Element) -> str:
    label, text = element.get("Label", ""), text_of(element, styled=True)
    return f"{label}: {text}" if text and label and label != "UNLABELLED" else text


def _name(author: Element) -> str:
    names = author.findtext("LastName"), author.findtext("ForeName") or author.findtext("Initials")
    return ", ".join(filter(None, names)) or text_of(author.find("CollectiveName"))
