"""The placeholders of each sort of mail, and the templates that serve until a round has its own."""

from annotator.core.letters.templates import Template
from annotator.core.verdicts import Decision

_OF_ALL = {"event": "What the papers were submitted to", "round": "The round’s name", "chair": "The chair’s name"}
FOR_AUTHORS = {
    "title": "The paper’s title",
    "number": "Its short number",
    "authors": "Its authors",
    "outcome": "Such as Oral",
    "summary": "The lead reviewer’s summary, under a heading",
    "reviews": "The reviews, without names",
    "reason": "The reason that was given with the decision",
    "decision": "Accepted, maybe or rejected",
    "id": "The paper’s id",
    **_OF_ALL,
}
FOR_REVIEWERS = {
    "name": "The reviewer’s name",
    "count": "Such as “3 papers”",
    "papers": "A list of those papers",
    "due": "A sentence about the deadline, if there is one",
    "deadline": "The deadline’s date",
    "instructions": "How to open the file and send it back",
    **_OF_ALL,
}

# What reviewers can be asked for, and the template that reminds them.
BIDS, REVIEWS, DISCUSSION, REMINDER = "bids", "reviews", "discussion", "reminder"


def _letter(news: str, closing: str) -> Template:
    """The reviews come last, so that nothing after them reads as part of one."""
    parts = [
        "Dear authors,",
        news,
        "Decision: {outcome}",
        closing,
        "The committee of {event}",
        "{summary}",
        "{reviews}",
    ]
    return Template("{event}: decision on submission {number}, {title}", "\n\n".join(parts))


def _to_reviewer(subject: str, *parts: str) -> Template:
    return Template(f"{{event}}: {subject}", "\n\n".join(("Dear {name},", *parts, "Best regards,\n{chair}")))


TEMPLATES: dict[str, Template] = {
    Decision.INCLUDE: _letter(
        "We are pleased to tell you that your submission “{title}” has been accepted for {event}.",
        "Congratulations, and thank you for submitting your work.",
    ),
    Decision.MAYBE: _letter(
        "We have considered your submission “{title}” for {event}. Our decision is not final yet, and we will write "
        "again when it is.",
        "Thank you for your patience, and for submitting your work.",
    ),
    Decision.EXCLUDE: _letter(
        "We are sorry to tell you that we cannot include your submission “{title}” in {event}.",
        "Thank you for submitting your work.",
    ),
    BIDS: _to_reviewer(
        "which papers would you like to review?",
        "Thank you for serving on the committee of {event}. We have {count} for you to look through. Please mark "
        "those that you would like to review, those that you would rather not, and any with which you have a conflict "
        "of interest.",
        "{instructions}",
        "{due}",
    ),
    REVIEWS: _to_reviewer(
        "your papers to review",
        "Thank you for reviewing for {event}. We ask you to review {count}. If you have "
        "a conflict of interest with any, please tell us.",
        "{instructions}",
        "{due}",
    ),
    DISCUSSION: _to_reviewer(
        "the discussion has begun",
        "Thank you for your reviews for {event}. You can now see the other reviews of your {count}. "
        "Please read them, comment where you disagree, and change your own review if you are persuaded. "
        "Where it says that you lead a paper, please also write its summary.",
        "{instructions}",
        "{due}",
    ),
    REMINDER: _to_reviewer(
        "a reminder",
        "We have yet to hear from you on {count} for {event}.",
        "{papers}",
        "{due}",
        "If you have done the work already, it has not reached us yet. If you cannot do it, please tell us soon, so "
        "that we can ask somebody else.",
    ),
}
SERVER = ".invitation"
# By how the attached file's name ends. The first is the usual one.
INSTRUCTIONS = {
    ".html": "There is nothing to install. Save the attached page, and open it in your browser. When you have "
    "finished, its “Send back” button gives you a small file. Please attach that to your reply.",
    ".xlsx": "Save the attached workbook, and fill it in with Excel or LibreOffice. When you have finished, please "
    "attach it to your reply.",
    ".annot": "Save the attached file, and open it in Annotator. When you have finished, choose “Send back”, and "
    "attach the file that it writes to your reply.",
    SERVER: "Save the attached invitation, and open it in Annotator. Your work reaches us by itself whenever you are "
    "online. The invitation holds your password, so please do not pass it on.",
}
INSTRUCTIONS_WHEN_INVITED = "Open your papers in Annotator while you are online, and it will bring them up to date."
