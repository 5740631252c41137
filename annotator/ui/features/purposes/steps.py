"""The steps of each purpose, and how to tell from a project which of them are done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten

from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.core.wording import count, in_a_row
from annotator.ui.services.overview import Overview


@dataclass(frozen=True, slots=True)
class Step:
    """`ways` are its buttons, each a title and the id of an action.

    `is_done` is None for a last step that leaves no trace in the project, such as an export.
    """

    title: str
    text: str
    is_done: bool | None
    ways: Sequence[tuple[str, str]]
    is_optional: bool = False


def steps_of(overview: Overview) -> list[Step]:
    """Reading and notes has none."""
    steps = {Purpose.GROUP: _of_a_group, Purpose.REVIEW: _of_a_review, Purpose.COMMITTEE: _of_a_committee}
    return list(steps[overview.purpose](overview)) if overview.purpose in steps else []


def next_step(steps: Sequence[Step]) -> int:
    """The place of the step after the last one that is done; so a step that was passed over holds nothing up."""
    if not steps[0].is_done:  # there are no papers
        return 0
    return min(max(at for at, step in enumerate(steps) if step.is_done) + 1, len(steps) - 1)


def _of_a_group(overview: Overview) -> Iterator[Step]:
    yield _importing(overview, "Import papers", "Bring in the abstracts to choose from.")
    term = overview.shortlist
    if term is None:
        text = "A term, such as “Spring 2027”, has its own shortlist, votes and meetings."
        yield Step("Name the term", text, False, [("Name the term…", "shortlist")])
    else:
        yield Step("Name the term", f"It is {term.name}.", True, [("Start the next…", "shortlist")])
    members = [person.name for person in overview.reviewers if person.assignable]
    text = shorten(", ".join(members), 160, placeholder="…") if members else "Those who vote and present."
    yield Step(
        "Add the members", text, bool(members), [("Add members…", "members"), ("Edit", "team")][: 2 if members else 1]
    )
    size = term.size if term else 0
    text = f"{count(size, 'paper')} so far." if size else "Click Nominate beside each paper that the group might read."
    yield Step("Nominate papers", text, bool(size), [("Choose papers", "all")])
    text = "Your ratings are your votes. Others vote on a ballot, which opens in any browser, or in a shared copy."
    if term and term.voted:
        text = f"{term.voted} of {count(term.members, 'member')} voted. {text}"
    ways = [("Save a ballot…", "ballot"), ("Count ballots…", "ballots")] if size else []
    yield Step("Vote", text, term is not None and 1 < term.voted == term.members, ways)
    picked, scheduled = (term.picked, term.scheduled) if term else (0, 0)
    text = "Papers that are well liked and differ in topic, each with a date and a presenter."
    if picked:
        text = f"{count(picked, 'paper')} picked, and {scheduled:,} with a date."
    yield Step("Pick the programme and its dates", text, bool(scheduled), [("Votes", "go-votes")])
    text = "As a page, a PDF or a calendar. Minutes are kept under Meetings."
    yield Step("Send the agenda", text, None, [("Export…", "agenda"), ("Meetings", "go-meetings")] if scheduled else [])


def _of_a_review(overview: Overview) -> Iterator[Step]:
    round_ = overview.round
    yield _importing(overview, "Import your searches", "Bring in each database’s export. Duplicates are merged.")
    text = "What to include and what to exclude, and the reasons for exclusion. They stand beside every paper."
    yield Step("Write the criteria", text, bool(round_.criteria), [("Criteria", "go-round")])
    text = "Give each record to some of them, and send each a file or share a folder. Nobody sees another’s votes."
    if overview.has_server:
        text = "Give each record to some of them, and invite each to the server. Nobody sees another’s votes."
    has_team = any(person.assignable for person in overview.reviewers)
    yield Step("Add screeners", text, has_team, [("Screeners", "team")], is_optional=True)
    if round_.follows_inclusions:
        yield from _behind_a_stage(overview)
    else:
        yield _rating(overview, "Screen", "votes", "Vote to include or exclude each record.")
        text = "Settle the records whose votes differ, and follow the votes on the rest."
        yield _deciding(overview, text, ("Disputes", "go-disputes"))
    yield _reading_full_texts(overview)
    text = "Answer a form on each included paper, alone or in pairs, and settle what differs."
    is_extracting = bool(overview.fields.form) and not round_.asks_rating
    ways = [("Form", "go-form"), ("Answers", "go-answers")] if is_extracting else [("Start…", "extraction")]
    yield Step("Extract data", text, is_extracting and not overview.totals.waiting, ways, is_optional=True)
    text = "The PRISMA flow diagram, and a document with the methods, the searches and the lists of studies."
    ways = [("Report", "go-flow"), ("Searches…", "describe-search"), ("Export…", "export")]
    yield Step("Report", text, None, ways)


def _behind_a_stage(overview: Overview) -> Iterator[Step]:
    """The current round is a later one, whose votes are not those of screening."""
    totals = overview.totals
    left = totals.papers - sum(totals.decided.values()) - totals.awaiting - totals.not_retrieved
    ways = [("Switch round…", "switch-round")]
    text = f"{count(left, 'record')} still undecided, in an earlier round." if left else "Every record was screened."
    yield Step("Screen", text, not left, ways if left else [])
    yield Step("Decide", "A record that is included goes on to the later rounds.", True, [])


def _reading_full_texts(overview: Overview) -> Step:
    totals, round_, title = overview.totals, overview.round, "Read the full texts"
    if not any(other.is_stage for other in overview.rounds):
        text = "Get the PDFs of the included records, and give one reason for each that you then exclude."
        return Step(title, text, False, [("Start the full-text stage…", "full-text")], is_optional=True)
    figures = {"included": totals.decided[Decision.INCLUDE], "not retrieved": totals.not_retrieved}
    figures |= {"awaiting a decision": totals.awaiting, "without a PDF": totals.without_pdf}
    text = in_a_row([f"{number:,} {what}" for what, number in figures.items() if number]) or "None is included"
    if round_.is_stage:
        ways = [("Without a PDF", "without-pdf")] if totals.without_pdf else []
        ways += [*(_ways_to_rate(overview) if totals.awaiting else ()), ("Disputes", "go-disputes")]
    elif any(other.full_text for other in overview.rounds):
        ways = [("Go to the stage", "full-text")]
    else:
        ways = [("Switch round…", "switch-round")]
    is_done = not totals.awaiting and (round_.follows_inclusions or _is_all_decided(overview))
    return Step(title, f"{text}.", is_done, ways)


def _of_a_committee(overview: Overview) -> Iterator[Step]:
    yield _importing(overview, "Import the submissions", "From a spreadsheet, or the export of a submission system.")
    text = "What reviewers should look for, and a form for more than a rating. Reviews are blind until you open them."
    is_set_up = bool(overview.round.criteria or overview.fields.form)
    ways = [("Criteria", "go-round"), ("Form", "go-form")]
    yield Step("Write the criteria", text, is_set_up, ways, is_optional=True)
    people = sum(person.assignable for person in overview.reviewers)
    text = f"{count(people, 'reviewer')} so far." if people else "By name, or from a file."
    yield Step("Add reviewers", text, bool(people), [("Reviewers", "team")])
    text = "To collect bids and conflicts of interest first, send the reviewers their pages before you assign."
    ask_for_bids = "Ask for bids…", "send-each"
    if overview.has_server:
        text = "To collect bids and conflicts of interest first, invite the reviewers to the server before you assign."
        ask_for_bids = "Invite…", "server"
    if overview.has_assignments:
        given, lacking = sum(person.assigned for person in overview.reviewers), overview.totals.lacking
        text = f"{count(given, 'review')} assigned" + (f", and {lacking:,} still to assign." if lacking else ".")
    ways = [("Assign", "team"), ask_for_bids][: 1 if overview.has_assignments else 2]
    yield Step("Assign the papers", text, overview.has_assignments and not overview.totals.lacking, ways)
    text = "Send each reviewer a page for their browser, or a workbook, and receive what comes back."
    if overview.has_server:
        text = (
            "Invite each reviewer to the server. They get their papers from it, and their reviews arrive by themselves."
        )
    collecting = _rating(overview, "Collect the reviews", "reviews", text)
    mail = [("Remind…", "reminders")] if overview.has_assignments and not collecting.is_done else []
    yield replace(collecting, ways=[*collecting.ways, ("Invite…", "invitations"), *mail])
    yield _discussing(overview)
    text = "Accept the best by rank or by rule, and settle the papers whose ratings are far apart."
    deciding = _deciding(overview, text, ("Decide", "go-ranking"))
    yield replace(deciding, ways=[*deciding.ways, ("Outcomes…", "outcomes")])
    text = "A letter for each paper with its reviews, the programme, and a spreadsheet of the decisions."
    ways = [("Letters", "letters"), ("Programme…", "programme-of-accepted"), ("Export…", "export")]
    yield Step("Tell the authors", text, None, ways)


def _discussing(overview: Overview) -> Step:
    if overview.round.in_discussion and overview.has_server:
        text = "Reviewers get the other reviews and comments on their papers through the server."
        return Step("Discuss", text, True, [("Server…", "server")], is_optional=True)
    if overview.round.in_discussion:
        text = "Each page that you send now has the other reviews and comments on its papers."
        return Step("Discuss", text, True, [("Send…", "send-each"), ("Receive…", "receive")], is_optional=True)
    text = "Let each paper’s reviewers read each other’s reviews and comment, and a lead write the summary."
    return Step("Discuss", text, False, [("Start…", "start-discussion")], is_optional=True)


def _importing(overview: Overview, title: str, text: str) -> Step:
    totals = overview.totals
    if totals.duplicates:
        text = (
            f"{count(totals.papers, 'paper')} so far, with {count(totals.duplicates, 'possible duplicate')} to check."
        )
        return Step(title, text, True, [("Check…", "duplicates"), ("Import…", "import")])
    text = f"{count(totals.papers, 'paper')} so far." if totals.papers else text
    return Step(title, text, bool(totals.papers), [("Import…", "import")])


def _rating(overview: Overview, title: str, noun: str, text: str) -> Step:
    """Without assignments, everyone who was added by name rates everything; or else you do."""
    people, totals = [person for person in overview.reviewers if person.assignable or person.assigned], overview.totals
    if overview.has_assignments:
        done, asked = sum(person.done for person in people), sum(person.assigned for person in people)
    elif people:
        done, asked = sum(person.rated for person in people), len(people) * totals.in_round
    else:
        done, asked = totals.asked - totals.waiting, totals.asked
    text = f"{done:,} of {asked:,} {noun} are in." if done else text
    return Step(title, text, 0 < asked <= done, _ways_to_rate(overview))


def _ways_to_rate(overview: Overview) -> list[tuple[str, str]]:
    others = [person for person in overview.reviewers if (person.assignable or person.assigned) and not person.is_you]
    has_others = bool(others) or overview.purpose is Purpose.COMMITTEE
    ways = [("Send…", "send-each"), ("Receive…", "receive")] if has_others else []
    if overview.has_server:
        ways = [("Server…", "server")]
    if overview.totals.waiting and (overview.you.assignable or not has_others):
        ways.insert(0, ("My queue", "queue"))
    return ways


def _deciding(overview: Overview, text: str, way: tuple[str, str]) -> Step:
    if decided := sum(overview.totals.decided.values()):
        words = overview.purpose.words.decided
        counts = (f"{overview.totals.decided[word]:,} {words[word].lower()}" for word in Decision)
        undecided = overview.totals.papers - decided - overview.totals.not_retrieved
        text = f"{', '.join(counts)} and {undecided:,} undecided."
    maybes = [("The maybes", "go-decision:maybe")] if overview.totals.decided[Decision.MAYBE] else []
    return Step("Decide", text, _is_all_decided(overview), [way, *maybes])


def _is_all_decided(overview: Overview) -> bool:
    decided = overview.totals.decided
    to_decide = overview.totals.papers - overview.totals.not_retrieved
    return to_decide > 0 and to_decide == decided[Decision.INCLUDE] + decided[Decision.EXCLUDE]
