"""What makes a round a stage."""

from collections.abc import Collection, Mapping

from annotator.core.verdicts import Decision


def fills_a_stage(papers: Collection[int], decided: Mapping[int, Decision]) -> bool:
    """Whether these are all the included papers, with none besides but some that were marked as maybe."""
    included = {paper for paper, word in decided.items() if word is Decision.INCLUDE}
    others = set(papers) - included
    return bool(included) and included <= set(papers) and all(decided.get(paper) is Decision.MAYBE for paper in others)
