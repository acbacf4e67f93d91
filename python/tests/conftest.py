from pathlib import Path

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture
def suite(pytester, monkeypatch):
    """Runs pytest in another process, on tests that can use `send`."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))

    def run(source, *args):
        pytester.makepyfile(test_suite=source)
        return pytester.runpytest_subprocess(*args, timeout=60)

    return run
