"""JSON and XML: the list of papers is found, and so is what lies deep in each. The layouts are the services' own."""

import json

import pytest

from annotator.core.records import Record
from annotator.formats.options import Bring
from annotator.formats.reading import UnreadableError
from tests.formats.samples import DOI, OWLS, TEXTS, TIDES, entries, reading, records, skipped

TITLE, VENUE, LINK = "How owls hunt", "Bird Notes", "https://example.org/owls"
NAMES = ("Ann Lee", "Bo Roy")
INVERTED = ("Lee, Ann", "Roy, Bo")
WHOLE = {"year": 2024, "venue": VENUE, "volume": "3", "issue": "2", "pages": "10-19", "doi": DOI}
CITED = [{"title": "Voles", "abstract": "They dig.", "year": 2001}]
STUDY = {
    "protocolSection": {
        "identificationModule": {"nctId": "NCT00000001", "briefTitle": TITLE, "officialTitle": "A trial of owls"},
        "statusModule": {"studyFirstPostDateStruct": {"date": "2024-01-15"}, "startDateStruct": {"date": "2025-01"}},
        "descriptionModule": {"briefSummary": OWLS, "detailedDescription": TIDES},
        "armsInterventionsModule": {"interventions": [{"name": "Snow", "description": "Ten centimetres."}]},
    },
    "resultsSection": {"baselineCharacteristicsModule": {"groups": [{"title": "All", "description": "Every owl."}]}},
    "hasResults": True,
}
TRIAL = Record(TITLE, OWLS, year=2024, url="https://clinicaltrials.gov/study/NCT00000001")


def dblp(authors):
    info = {"authors": {"author": authors}, "title": TITLE, "venue": VENUE, "volume": "3", "number": "2"}
    info |= {"pages": "10-19", "year": "2024", "doi": DOI, "key": "journals/x/1"}
    hits = {"@total": "1", "hit": [{"@score": "1", "@id": "1", "info": info}]}
    return {"result": {"status": {"@code": "200", "text": "OK"}, "time": {"text": "1.2"}, "hits": hits}}


ANSWERS = {
    "dblp": (dblp([{"@pid": "1", "text": "Ann Lee 0002"}, {"text": "Bo Roy"}]), Record(TITLE, "", NAMES, **WHOLE)),
    "dblp, one author": (dblp({"@pid": "1", "text": "Ann Lee"}), Record(TITLE, "", NAMES[:1], **WHOLE)),
    "clinicaltrials": ({"studies": [STUDY], "nextPageToken": "x"}, TRIAL),
    "clinicaltrials, one study": (STUDY, TRIAL),
    "europe pmc": (
        {
            "request": {"queryString": "owls", "resultType": "core"},
            "resultList": {
                "result": [
                    {
                        "id": "1",
                        "source": "MED",
                        "doi": DOI,
                        "title": TITLE,
                        "authorString": "Lee A, Roy B.",
                        "authorList": {
                            "author": [
                                {"fullName": "Lee A", "firstName": "Ann", "lastName": "Lee"},
                                {"fullName": "Roy B", "firstName": "Bo", "lastName": "Roy"},
                            ]
                        },
                        "journalInfo": {"issue": "2", "volume": "3", "journal": {"title": VENUE, "issn": "1"}},
                        "pubYear": "2024",
                        "pageInfo": "10-19",
                        "abstractText": OWLS,
                    }
                ]
            },
        },
        Record(TITLE, OWLS, INVERTED, **WHOLE),
    ),
    "openalex": (
        {
            "meta": {"count": 1},
            "results": [
                {
                    "id": "https://openalex.org/W1",
                    "doi": f"https://doi.org/{DOI}",
                    "title": TITLE,
                    "display_name": TITLE,
                    "publication_year": 2024,
                    "primary_location": {"landing_page_url": LINK, "source": {"id": "S1", "display_name": VENUE}},
                    "authorships": [{"author": {"display_name": name}, "institutions": []} for name in NAMES],
                    "biblio": {"volume": "3", "issue": "2", "first_page": "10", "last_page": "19"},
                    "primary_topic": {"display_name": "Birds", "field": {"display_name": "Zoology"}},
                    "abstract_inverted_index": {"hunt.": [1], "Owls": [0]},
                }
            ],
        },
        Record(TITLE, "Owls hunt.", NAMES, **WHOLE, url=LINK),
    ),
    "semantic scholar": (
        {
            "data": [
                {
                    "citingPaper": {
                        "paperId": "a1",
                        "externalIds": {"DOI": DOI, "CorpusId": 1},
                        "title": TITLE,
                        "venue": "",
                        "abstract": None,
                        "tldr": {"text": "Owls hunt."},
                        "year": 2024,
                        "references": CITED,
                        "journal": {"name": VENUE, "volume": "3", "pages": "\n 10-19\n"},
                        "authors": [{"authorId": "1", "name": name} for name in NAMES],
                    }
                }
            ]
        },
        Record(TITLE, "", NAMES, **WHOLE | {"issue": ""}),
    ),
    "crossref": (
        {
            "status": "ok",
            "message": {
                "facets": {},
                "items": [
                    {
                        "DOI": DOI,
                        "source": "Crossref",
                        "title": [TITLE],
                        "container-title": [VENUE],
                        "author": [{"given": "Ann", "family": "Lee"}, {"given": "Bo", "family": "Roy"}],
                        "volume": "3",
                        "issue": "2",
                        "page": "10-19",
                        "issued": {"date-parts": [[None]]},
                        "published-print": {"date-parts": [[2024, 3]]},
                        "created": {"date-parts": [[2023]]},
                        "reference": [{"article-title": "Voles", "DOI": "10.1000/vole", "year": "2001"}],
                    }
                ],
            },
        },
        Record(TITLE, "", INVERTED, **WHOLE),
    ),
    "a schedule": (
        {
            "conference": {
                "title": "Bird Days",
                "days": [{"rooms": {"Hall": [{"title": TITLE, "abstract": OWLS, "persons": [{"name": "Ann Lee"}]}]}}],
            }
        },
        Record(TITLE, OWLS, NAMES[:1]),
    ),
}


@pytest.mark.parametrize("service", ANSWERS)
def test_the_answer_of_a_service_gives_its_paper(service):
    answer, expected = ANSWERS[service]
    assert [item.record for item in reading(json.dumps(answer)).items()] == [expected]


@pytest.mark.parametrize(
    "document",
    [
        {"orals": [{"title": "Owls", "abstract": OWLS}], "posters": [{"title": "Tides"}], "sessions": [{"title": "A"}]},
        [{"title": "Night", "papers": [{"title": "Owls", "abstract": OWLS}, {"title": "Tides", "abstract": TIDES}]}],
        {"title": "Bird Days", "description": "Talks on birds.", "items": [{"title": "Owls"}, {"title": "Tides"}]},
        {"abstracts": [{"title": "Owls", "text": OWLS}, {"title": "Tides", "text": TIDES}]},
        {"references": [{"title": "Owls"}, {"title": "Tides"}]},
        {"a": {"title": "Owls", "abstract": OWLS}, "b": {"title": "Tides"}},
        [{"title": "Owls", "citations": CITED}, {"title": "Tides", "journal": {"title": "Sea Notes"}}],
    ],
    ids=range(7),
)
def test_what_holds_papers_or_belongs_to_one_is_no_paper(document):
    assert [record.title for record in records(json.dumps(document))] == ["Owls", "Tides"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"<record><header><identifier>oai:1</identifier></header><metadata><oai_dc:dc><dc:title>{TITLE}</dc:title>"
            "<dc:creator>Lee, Ann</dc:creator><dc:creator>Roy, Bo</dc:creator><dc:date>2024</dc:date>"
            f"<dc:description>{OWLS}</dc:description></oai_dc:dc></metadata></record>",
            Record(TITLE, OWLS, INVERTED, 2024),
        ),
        (
            f"<mods><titleInfo><title>{TITLE}</title></titleInfo><abstract>{OWLS}</abstract><originInfo><dateIssued>2024"
            "</dateIssued></originInfo>"
            "<relatedItem><titleInfo><title>Bird Notes</title></titleInfo></relatedItem></mods>",
            Record(TITLE, OWLS, year=2024),
        ),
        (
            f"<article><front><journal-meta><journal-title>{VENUE}</journal-title></journal-meta><article-meta>"
            f'<article-id pub-id-type="doi">{DOI}</article-id><title-group><article-title>{TITLE}</article-title>'
            "</title-group><contrib-group><contrib><name><surname>Lee</surname><given-names>Ann</given-names></name>"
            f"</contrib></contrib-group><abstract><p>{OWLS}</p></abstract></article-meta></front>"
            "<body><sec><title>Methods</title><p>We listened.</p></sec></body></article>",
            Record(TITLE, OWLS, INVERTED[:1], venue=VENUE, doi=DOI),
        ),
        (f'<paper title="{TITLE}" year="2024"/>', Record(TITLE, year=2024)),
        (f"<abstract><title>{TITLE}</title><abstract>{OWLS}</abstract></abstract>", Record(TITLE, OWLS)),
        (f'<doc><field name="title">{TITLE}</field><field name="year">2024</field></doc>', Record(TITLE, year=2024)),
        (f"<abstract>{OWLS}</abstract>", Record(abstract=OWLS)),
    ],
    ids=["dublin core", "mods", "jats", "attributes", "nested namesakes", "named fields", "bare abstracts"],
)
@pytest.mark.parametrize("times", [1, 3])
def test_any_xml_is_read_by_its_repeated_record(text, expected, times):
    assert records(f"<list>{text * times}</list>") == [expected] * times


def test_xml_that_names_no_title_is_refused_until_its_column_is_chosen():
    text = "<rows><row><a>Owls</a><b>They hunt.</b></row><row><a>Tides</a><b>They flow.</b></row></rows>"
    with pytest.raises(UnreadableError, match=r"found: a, b.*which column"):
        records(text)
    assert [record.title for record in records(text, columns={"title": "a"})] == ["Owls", "Tides"]


def test_broken_xml_is_refused_with_its_line():
    with pytest.raises(UnreadableError, match=r"broken XML on line 2.*export it again"):
        records("<rows>\n<row><title>Owls</row></rows>")


def test_an_abstract_that_starts_with_a_tag_is_text():
    for start in ("<b>Owls</b> hunt.", "<mask> tokens hide words."):
        assert [record.abstract for record in records(start)] == [start]


def test_zotero_rdf_brings_manual_tags_and_notes():
    work = entries(TEXTS["zotero-rdf"], bring=frozenset(Bring))[0].work
    assert (work.tags, work.note) == (("night",), "Read it twice.")


def test_trials_of_the_who_are_read_also_where_the_download_broke_off():
    trial = (
        "<Trial><TrialID>X1\n</TrialID><Public_title>Owls</Public_title><Date_registration3>20240115</Date_registration3>"
        f"<web_address>{LINK}</web_address><Inclusion_Criteria>Adult&lt;br&gt;Awake</Inclusion_Criteria></Trial>"
    )
    (entry,) = entries(f"<?xml version='1.0'?><Trials_downloaded_from_ICTRP>{trial}")
    assert (entry.record, entry.source_id) == (
        Record("Owls", "Inclusion Criteria: Adult Awake", year=2024, url=LINK),
        "X1",
    )


@pytest.mark.parametrize(
    "text",
    [
        '<?xml version="1.0"?><Workbook xmlns:ss="x"><Worksheet><Table><Row><Cell><Data>Export</Data></Cell>'
        '</Row><Row ss:Index="3"><Cell><Data>Title</Data></Cell><Cell><Data>Track</Data></Cell><Cell><Data>Year</Data>'
        "</Cell></Row><Row><Cell><ss:Data><B>Owls</B> &amp; voles</ss:Data><Comment><Data>Check</Data></Comment></Cell>"
        '<Cell ss:Index="3"><Data>2024</Data></Cell></Row></Table></Worksheet></Workbook>',
        "<html><body><table><tr><th>Title<th>Track<th>Year<tr><td><b>Owls</b> &amp; voles<td><td>2024</table>",
    ],
    ids=["Excel 2003", "web page"],
)
def test_workbooks_that_are_text_inside(text):
    assert (reading(text, "a.xls").format, records(text, "a.xls")) == ("xlsx", [Record("Owls & voles", year=2024)])


def test_an_entry_without_a_title_is_skipped_and_its_authors_are_no_papers():
    hits = [{"info": {"authors": {"author": [{"text": name} for name in NAMES]}}}, {"info": {"title": "Owls"}}]
    assert (records(json.dumps(hits)), len(skipped(json.dumps(hits)))) == ([Record("Owls")], 1)
