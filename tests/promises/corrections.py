"""The recorded results that were wrong, each with the rule that it broke. Correcting one breaks no promise."""

import re

CORRECTED = {
    # Ann has a conflict of interest with this paper, so she is not shown its decision.
    r"/\w+, as Ann sees it/papers/7/(decision|reason) was .*, and is now None",
    # An update also tells a reviewer's copy what became of papers that it was sent before.
    r"/report/changes was 8, and is now 9",
    r"/updated/papers/2/history was .*",
}


def uncorrected(problems):
    return [problem for problem in problems if not any(re.fullmatch(pattern, problem) for pattern in CORRECTED)]
