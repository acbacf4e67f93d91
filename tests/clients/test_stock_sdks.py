"""The official SDKs with none of the examples' workarounds."""

import pytest
from support import ROOT, Sandbox, python, run

STOCK = ROOT / "tests/clients/stock"
PYTHON_SDKS = {
    "1.x": [python("python"), STOCK / "python_1.py"],
    "0.3": [python("python-0.3"), STOCK / "python_0_3.py"],
}


@pytest.fixture(params=PYTHON_SDKS)
def sdk(request):
    return PYTHON_SDKS[request.param]


def test_python_misses_the_card_by_default(sdk, sandbox):
    assert "404" in sandbox.run(*sdk).stderr
    assert sandbox.findings() == {"wrong-card-path"}


def test_python_works_with_compat_discovery(sdk):
    result = run("magisterium-mock", "run", "--compat-discovery", "--", *sdk)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("catholic_qa_response\n")


def test_realistic_latency_outlasts_pythons_default_timeout(sdk):
    result = run("magisterium-mock", "run", "--compat-discovery", "--latency=realistic", "--", *sdk)
    assert result.returncode == 1
    assert "A2AClientTimeoutError" in result.stderr
    assert "gave-up-early" in result.stdout


@pytest.mark.parametrize("mock_url", [["--compat-discovery"]], indirect=True)
@pytest.mark.parametrize("path", [[], [".well-known/agent.json"], ["/.well-known/agent.json"]])
def test_javascript_stays_inside_a_sandbox(mock_url, sandbox, path):
    # Evaluated in the example's folder, where the SDK is installed.
    node = ["node", "--input-type=module", "--eval", (STOCK / "javascript.js").read_text()]
    result = sandbox.run(*node, *path, cwd=ROOT / "examples/javascript")
    assert result.returncode == 0, result.stderr

    # The SDK dropped the sandbox's id, so only the token can have led it there.
    [outside] = Sandbox(mock_url, "").journal()
    assert outside["verb"] == "GET"
    [inside] = sandbox.journal()
    assert result.stdout.strip() in inside["reply"]
