"""Shares the tests among the workers so that they all finish at the same time."""

import pytest
from xdist.scheduler import WorkStealingScheduling


def pytest_collection_modifyitems(items):
    """The stories take longest, so none of them may be left for the end."""
    items.sort(key=lambda item: item.path.parent.name != "stories")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """A worker goes through whole files, whose fixtures it builds once, and then takes over what another has left."""
    return WorkStealingScheduling(config, log) if config.getoption("dist") == "load" else None
