"""The same two made-up papers in every format, and ways to read them."""

import io
import json
import zipfile
from dataclasses import astuple

import docx
import openpyxl

from annotator.core.headings import heading
from annotator.core.markup import plain
from annotator.core.records import Entry
from annotator.formats.options import Bring, ReadOptions
from annotator.formats.reading import UnreadableError
from annotator.formats.recognition import Reading

TITLES = ["Owls in the café", "Tides and mills"]
OWLS = "Owls hunt by ear, and find voles under the snow. We show that they are right in most trials on frozen fields."
TIDES = "Tides power mills along the coast. We present a model of estuaries that predicts the flow from a few buoys."
AUTHORS = ("Müller, Ann", "Roy, Bo")
DOI = "10.1000/owl"

_ROWS = [
    ["Title", "Abstract", "Authors", "Year", "Journal", "DOI"],
    [TITLES[0], OWLS, "; ".join(AUTHORS), 2024, "Bird Notes", DOI],
    [TITLES[1], TIDES, "", "", "", ""],
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def document(*blocks):
    """A Word file. A block is a text, a text and its style or "bold", or a table as a list of rows."""
    word = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = word.add_table(len(block), len(block[0]))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = str(text)
        elif isinstance(block, str):
            word.add_paragraph(block)
        elif block[1] == "bold":
            word.add_paragraph().add_run(block[0]).bold = True
        else:
            word.add_paragraph(*block)
    word.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _rdf_person(family, given):
    names = f"<foaf:surname>{family}</foaf:surname><foaf:givenName>{given}</foaf:givenName>"
    return f"<rdf:li><foaf:Person>{names}</foaf:Person></rdf:li>"


TEXTS = {
    "csv": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in _ROWS),
    "ris": f"""TY  - JOUR\nT1  - {TITLES[0]}\nAU  - Müller, Ann\nAU  - Roy, Bo\nY1  - 2024/03/01/\nJO  - Bird Notes
N2  - {OWLS}\nDO  - https://doi.org/{DOI}\nER  - \n\nLink to the full text\n\n2.\nTY  - JOUR\nTI  - {TITLES[1]}
AB  - {TIDES}\n""",
    "medline": f"""PMID- 1\nDP  - 2024 Mar\nTI  - {TITLES[0]}\nLID - {DOI} [doi]\nAB  - {OWLS[:48]}\n      {OWLS[49:]}
FAU - Müller, Ann\nAU  - Müller A\nFAU - Roy, Bo\nAU  - Roy B\nJT  - Bird Notes\n\nPMID- 2\nTI  - {TITLES[1]}
AB  - {TIDES}\n""",
    "wos": f"""FN Clarivate\nVR 1.0\nPT J\nAF Müller, Ann\n   Roy, Bo\nTI Owls in\n   the café\nSO Bird Notes\nAB {OWLS}
PY 2024\nDI {DOI}\nER\n\nPT J\nTI {TITLES[1]}\nAB {TIDES}\nER\n\nEF""",
    "endnote": f"""%0 Journal Article\n%A Müller, Ann\n%A Roy, Bo\n%T {TITLES[0]}\n%J Bird Notes\n%D 2024\n%R {DOI}
%X {OWLS}\n\n%0 Book\n%T {TITLES[1]}\n%X {TIDES}\n""",
    "refworks": f"""RT Journal Article\nA1 Müller, Ann\nA1 Roy, Bo\nT1 {TITLES[0]}\nJF Bird Notes\nYR 2024\nDO {DOI}
AB {OWLS}\n\nRT Book, Whole\nT1 {TITLES[1]}\nAB {TIDES}\n""",
    "bibtex": rf"""@string{{bn = "Bird"}}
@Article{{same, title = {{{{Owls}} in the caf\'{{e}}}}, author = "M{{\"u}}ller, Ann and Roy, Bo",
  date = {{2024-03}}, journaltitle = bn # " Notes", doi = {{{DOI}}}, abstract = {{{OWLS}}}}}
@comment{{nothing}}
@misc{{same, title = {{{TITLES[1]}}}, abstract = {{{TIDES}}},}}
""",
    "json": json.dumps(
        [
            {
                "title": TITLES[0],
                "abstract": OWLS,
                "author": [{"family": "Müller", "given": "Ann"}, {"family": "Roy", "given": "Bo"}],
                "issued": {"date-parts": [[2024, 3]]},
                "container-title": "Bird Notes",
                "DOI": DOI,
            },
            {"content": {"title": {"value": TITLES[1]}, "abstract": {"value": TIDES}}},
        ],
        indent=1,
        ensure_ascii=False,
    ),
    "pubmed-xml": f"""<?xml version="1.0"?>\n<PubmedArticleSet>\n<PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2024 Mar-Apr</MedlineDate></PubDate></JournalIssue>
<Title>Bird Notes</Title></Journal><ArticleTitle><i>Owls</i> in the café</ArticleTitle>
<ELocationID EIdType="doi">{DOI}</ELocationID><Abstract><AbstractText>{OWLS}</AbstractText></Abstract>
<AuthorList><Author><LastName>Müller</LastName><ForeName>Ann</ForeName></Author>
<Author><LastName>Roy</LastName><ForeName>Bo</ForeName></Author></AuthorList></Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article><ArticleTitle>{TITLES[1]}</ArticleTitle>
<Abstract><AbstractText>{TIDES}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>""",
    "endnote-xml": f"""<xml><records><record><contributors><authors><author><style>Müller, Ann</style></author>
<author>Roy, Bo</author></authors></contributors><titles><title><style>Owls in</style><style> the café</style></title>
<secondary-title>Bird Notes</secondary-title></titles><dates><year>2024</year></dates><abstract>{OWLS}</abstract>
<electronic-resource-num>{DOI}</electronic-resource-num></record>
<record><titles><title>{TITLES[1]}</title></titles><abstract>{TIDES}</abstract></record></records></xml>""",
    "atom": f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"><title>Query</title>
<entry><title>Owls in\n  the café</title><summary>{OWLS}</summary><published>2024-03-01T00:00:00Z</published>
<author><name>Müller, Ann</name></author><author><name>Roy, Bo</name></author><arxiv:doi>{DOI}</arxiv:doi>
<arxiv:journal_ref>Bird Notes</arxiv:journal_ref></entry>
<entry><title>{TITLES[1]}</title><summary>{TIDES}</summary></entry></feed>""",
    "zotero-rdf": f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:z="http://www.zotero.org/namespaces/export#">
<bib:Article rdf:about="#item_1"><z:itemType>journalArticle</z:itemType><dcterms:isPartOf rdf:resource="urn:issn:1"/>
<bib:authors><rdf:Seq>{_rdf_person("Müller", "Ann")}{_rdf_person("Roy", "Bo")}</rdf:Seq></bib:authors>
<dcterms:isReferencedBy rdf:resource="#item_2"/><link:link rdf:resource="#item_3"/><dc:subject>night</dc:subject>
<dc:subject><z:AutomaticTag><rdf:value>Strigiformes</rdf:value></z:AutomaticTag></dc:subject>
<dc:title>{TITLES[0]}</dc:title><dcterms:abstract>{OWLS}</dcterms:abstract><dc:date>2024-03</dc:date></bib:Article>
<bib:Journal rdf:about="urn:issn:1"><dc:title>Bird Notes</dc:title><dc:identifier>DOI {DOI}</dc:identifier>
</bib:Journal>
<bib:Memo rdf:about="#item_2"><rdf:value>&lt;p&gt;Read it twice.&lt;/p&gt;</rdf:value></bib:Memo>
<z:Attachment rdf:about="#item_3"><z:itemType>attachment</z:itemType><dc:title>Full Text PDF</dc:title></z:Attachment>
<rdf:Description rdf:about="#item_4"><z:itemType>conferencePaper</z:itemType><dc:title>{TITLES[1]}</dc:title>
<dcterms:abstract>{TIDES}</dcterms:abstract></rdf:Description>
<z:Collection rdf:about="#collection_1"><dc:title>Birds</dc:title></z:Collection></rdf:RDF>""",
    "xml": f"""<export><about><title>My search</title></about><results>
<hit id="1"><head>x</head><paperTitle>{TITLES[0]}</paperTitle><abstract><p>{OWLS}</p></abstract><year>2024</year>
<authors><author><first>Ann</first><last>Müller</last></author>
<author><first>Bo</first><last>Roy</last></author></authors>
<journal><name>Bird Notes</name></journal><identifier type="doi">{DOI}</identifier>
<references><ref><title>Voles</title></ref><ref><title>Snow</title></ref></references></hit>
<hit id="2"><paperTitle>{TITLES[1]}</paperTitle><abstract>{TIDES}</abstract></hit></results></export>""",
    "noteexpress": f"""{{Reference Type}}: Journal Article\n{{Author}}: Müller, Ann\n{{Author}}: Roy, Bo
{{Author Address}}: North College\n{{Title}}: {TITLES[0]}\n{{Journal}}: Bird Notes\n{{Year}}: 2024\n{{DOI}}: {DOI}
{{Abstract}}: {OWLS}\n\n\n{{Reference Type}}: Thesis\n{{Title}}: {TITLES[1]}\n{{Abstract}}: {TIDES}\n""",
    "embase": f"""SEARCH QUERY\n  owls OR tides\n\nRECORD 1\nTITLE\n  Owls in\n  the café\nAUTHOR NAMES
  Müller, Ann;  Roy, Bo\nAiP/IP ENTRY DATE\n  2023-11-02\nSOURCE\n  Bird Notes (2024). Date of Publication: 1 Mar 2024
ABSTRACT\n  {OWLS}\nDOI\n  {DOI}\n\nRECORD 2\nTITLE\n  {TITLES[1]}\nABSTRACT\n  {TIDES}\n""",
    "proquest": f"""{"_" * 60}\n\n{TITLES[0]}\n\nAuthor: Müller, Ann; Roy, Bo\n\nPublication info: Bird Notes (Mar 2024)
\nhttps://example.org/docview/1\n\nAbstract: {OWLS}\n\nLinks: https://example.org/resolver\n
Full text: Introduction: owls are birds.\n\nSubject: Owls; Voles\n\nPublication title: Bird Notes\n
Publication year: 2024\n\nDOI: {DOI}\n\nProQuest document ID: 1\n\n{"_" * 60}\n\n{TITLES[1]}\n\nAbstract: {TIDES}\n
Subject: Mills\n\nTitle: {TITLES[1]}\n\nProQuest document ID: 2\n\n{"_" * 60}\nContact ProQuest""",
    "tagged": f"""Kind: Journal\nTitle: {TITLES[0]}\nAuthor: Müller, Ann;Roy, Bo;\nOrgan: North College
Source: Bird Notes\nSummary: {OWLS}\nYear: 2024\nDOI: {DOI}\n\nKind: Thesis\nTitle: {TITLES[1]}
Organ: South College\nSummary: {TIDES}\n""",
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "xlsx": workbook(Papers=_ROWS),
    "docx": document(_ROWS),
}


def reading(content, name="file", **options):
    return Reading(content.encode() if isinstance(content, str) else content, name, ReadOptions(**options))


def entries(content, name="file", **options):
    return [item for item in reading(content, name, **options).items() if isinstance(item, Entry)]


def records(content, name="file", **options):
    return [entry.record for entry in entries(content, name, **options)]


def skipped(content, name="file"):
    return [(item.line, item.cause) for item in reading(content, name).items() if not isinstance(item, Entry)]


def survives(data, **options):
    """Whether the file is refused with a reason, or gives papers that can be stored and shown. A crash is raised."""
    try:
        found = entries(data, bring=frozenset(Bring), **options)
    except UnreadableError as error:
        return bool(str(error))
    for entry in found:
        stored = [*astuple(entry.record), entry.source_id, entry.extra, astuple(entry.work)]
        json.dumps(stored, ensure_ascii=False).encode()
        heading(plain(entry.record.title) + plain(entry.record.abstract))
    return all(entry.record.title or entry.record.abstract for entry in found)
