"""How the suite is run. The fixtures are in tests/conftest.py."""

pytest_plugins = ["tests.scheduling", "tests.scratch"]
