from contextlib import ExitStack
from itertools import count

import pytest

from annotator import Project


@pytest.fixture
def sent(project, tmp_path):
    """Sends the project to a reviewer, or whole, and opens that file."""
    names = (tmp_path / f"sent {number}.annot" for number in count())

    def sent(reviewer=None, *, opened_by=None):
        project.exchange.send(path := next(names), reviewer)
        return closing.enter_context(Project.open(path, reviewer=opened_by))

    with ExitStack() as closing:
        yield sent
