import subprocess

import pytest
from support import Sandbox, call


@pytest.fixture
def mock_url(request):
    """A server of the test's own. Indirect parameters are its flags."""
    command = ["magisterium-mock", "--port", "0", *getattr(request, "param", [])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture
def sandbox(mock_url):
    created = call("POST", f"{mock_url}/_mock/sandboxes", {})
    return Sandbox(created["url"], created["token"])
