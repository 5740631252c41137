import pytest

from tests.exchange.server.serving import Served


@pytest.fixture
def served(project, database):
    """Ann has the papers 1 and 2, and Bo has 2 and 3. The server is set up with the first invitation."""
    project.reviewers.add("Ann", "Bo")
    project.assignments.add([1, 2], "Ann")
    project.assignments.add([2, 3], "Bo")
    with Served(project, database) as served:
        yield served
