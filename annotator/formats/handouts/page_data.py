"""The data from which a page's script builds everything. `resources/page/types.d.ts` describes it."""

import zlib
from collections.abc import Mapping
from html import escape

from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.handouts import HandedPaper, Handout, Recipient
from annotator.core.markup.to_html import abstract_html
from annotator.core.notes.markdown import to_html
from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import safe_stem
from annotator.core.verdicts import Scale
from annotator.formats.handouts.describing import Part, address, byline, deadline, other_reviews


def page_data(handout: Handout) -> dict[str, object]:
    round_ = handout.round
    return {
        "token": handout.token,
        "title": handout.title,
        "criteria": _markdown(round_.criteria),
        "scale": str(round_.scale),
        "points": _points(round_.scale, round_.labels),
        "members": list(handout.members),
        "person": handout.recipient and _person(handout, handout.recipient),
        "papers": [_paper(handout, handed) for handed in handout.papers],
    }


def _person(handout: Handout, recipient: Recipient) -> dict[str, object]:
    round_ = handout.round
    return {
        "project": recipient.project,
        "name": recipient.name,
        "ids": recipient.ids,
        "leader": recipient.leader,
        "round": recipient.round_id,
        "deadline": deadline(handout),
        "reasons": round_.reasons,
        "questions": [_question(question) for question in handout.fields.form],
        "asksRating": round_.asks_rating,
        "asksBids": recipient.asks_bids,
        "reachesAuthors": recipient.reaches_authors,
        "made": recipient.made,
        "readsFullText": round_.full_text,
        "inDiscussion": round_.in_discussion,
        "facts": recipient.facts,
        "changes": recipient.changes,
    }


def _points(scale: Scale, labels: Mapping[int, str]) -> list[dict[str, object]]:
    return [
        {"point": point, "value": str(scale.spell(point)), "label": labels.get(point, "")} for point in scale.points
    ]


def _question(question: FieldDefinition) -> dict[str, object]:
    options = question.options if question.type.has_options else ()
    return {
        "key": f"{question.round} {question.id}",
        "name": question.name,
        "type": question.type,
        "help": question.help,
        "section": question.section,
        "isLong": question.is_long,
        "isRequired": question.required,
        "isConfidential": question.confidential,
        "scale": str(question.scale),
        "points": _points(question.scale, question.labels) if question.type is ValueType.SCALE else [],
        "options": [
            {"label": own.label, "ids": [own.id, *(o.id for o in options if o.label == own.label and o != own)]}
            for own in options
            if own.offered
        ],
    }


def _paper(handout: Handout, handed: HandedPaper) -> dict[str, object]:
    paper = handed.paper
    shown: dict[str, object] = {
        "id": paper.id,
        "number": paper.short_id,
        "heading": paper.heading,
        "isDerived": not paper.fields.title,
        "byline": byline(handout, paper),
        "html": abstract_html(paper.fields.abstract),
        "address": address(handout, paper),
    }
    if handout.recipient is None:
        return shown
    pdfs = [pdf for pdf in paper.attachments if pdf.digest in handout.pdfs]
    optional = {
        "records": handed.records,
        "isUnasked": not handed.asked,
        "hasNotedConflict": handed.noted_conflict,
        "pdfs": [{"name": f"{safe_stem(pdf.name)}.pdf", "digest": pdf.digest} for pdf in pdfs],
        **(_discussion(handout, paper) if handout.round.in_discussion else {}),
    }
    return shown | {name: value for name, value in optional.items() if value}


def _discussion(handout: Handout, paper: Paper) -> dict[str, object]:
    """The reviewer's own comments and summary are among their facts."""

    def entry(reviewer: str, html: str, time: str = "") -> dict[str, str]:
        mark = zlib.crc32(f"{paper.id} {reviewer} {time} {html}".encode())
        return {"mark": f"{mark:x}", "reviewer": reviewer, "html": html, "time": time}

    reviews = other_reviews(handout, paper)
    return {
        "reviews": [entry(own.reviewer, "".join(map(_part, own.parts))) for own in reviews],
        "summaries": [
            entry(own.reviewer, _markdown(own.text)) for own in paper.summaries if own.current and not own.yours
        ],
        "comments": [
            entry(own.reviewer, _markdown(own.text), own.time)
            for own in paper.comments
            if own.current and not own.yours
        ],
        "lead": paper.lead,
        "youLead": paper.you_lead,
    }


def _part(part: Part) -> str:
    name = f"<b>{escape(part.name)}:</b> " if part.name else ""
    return f"<p>{name}</p>{_markdown(part.text)}" if part.is_long else f"<p>{name}{escape(part.text)}</p>"


def _markdown(text: str) -> str:
    return to_html(text, paper_links=False) if text else ""
