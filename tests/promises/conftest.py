"""Runs each test once for every recorded release."""

import pytest

from tests.promises.releases import RELEASES


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder that is the current one, since recorded calls name their files without a path."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"
