"""The names in a project that a filter can take. They are those of the overview, which blinding has filtered."""

from annotator.core.query.suggestions import ProjectValues
from annotator.core.rounds import Round
from annotator.core.wording import count
from annotator.project.reviewing.reviewers import Reviewer
from annotator.ui.services.overview import Overview


def filter_values(overview: Overview) -> ProjectValues:
    reviewers = {reviewer.name: _role(reviewer) for reviewer in overview.people}
    return {
        "tag": {tag.name: count(tag.papers, "paper") if overview.counted else "A tag" for tag in overview.tags},
        "by": reviewers,
        "assigned": reviewers,
        "round": {round_.name: _about_round(round_, overview) for round_ in overview.rounds},
        "source": {
            source.name: "In the trash" if source.trashed else count(source.records, "record")
            for source in overview.sources
        },
        "reason": dict.fromkeys(overview.reasons, "A reason for a decision"),
    }


def _role(reviewer: Reviewer) -> str:
    if reviewer.is_you:
        return "You"
    if reviewer.is_chair:
        return "The chair"
    return "A former reviewer" if reviewer.retired else "A reviewer"


def _about_round(round_: Round, overview: Overview) -> str:
    if round_.name == overview.round.name:
        return "The current round"
    return "A shortlist" if round_.is_shortlist else "Another round"
