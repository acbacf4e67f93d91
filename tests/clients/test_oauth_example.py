"""examples/oauth, with curl in the browser's place."""

import json

import pytest
from support import EXAMPLES, ROOT, python, run

LOGIN = [python("oauth"), ROOT / "examples/oauth/login.py"]
BROWSER = "curl --silent --location --output /dev/null %s"
A_DAY = {"advanceSeconds": 24 * 60 * 60}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tokens.json"


def ask(sandbox, file):
    token = json.loads(file.read_text())["access_token"]
    return sandbox.run(*EXAMPLES["curl"], MAGISTERIUM_TOKEN=token)


def test_signs_in_under_run(file):
    command = ["magisterium-mock", "run", "--auto-approve", "mock-pro", "--", *LOGIN, file]
    result = run(*command, BROWSER=BROWSER)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"Saved the tokens to {file}" in result.stdout
    assert file.stat().st_mode & 0o777 == 0o600
    assert json.loads(file.read_text())["access_token"] not in result.stdout


def test_signs_in_as_the_account_chosen_on_the_consent_page(sandbox, file):
    sandbox.run(*LOGIN, file, BROWSER=f"{BROWSER} --data account=mock-free&decision=allow")
    assert "Paid plan required" in ask(sandbox, file).stderr


def test_reports_a_denial(sandbox, file):
    result = sandbox.run(*LOGIN, file, BROWSER=f"{BROWSER} --data account=mock-pro&decision=deny")
    assert result.returncode == 1
    assert "access_denied" in result.stderr
    assert not file.exists()


def test_renews_an_expired_token_again_and_again(sandbox, file):
    sandbox.run(*LOGIN, file, "--login-hint", "mock-pro-alice", BROWSER=BROWSER)
    for _ in range(2):
        assert "Eucharist" in ask(sandbox, file).stdout
        sandbox.control("clock", A_DAY)
        assert "Unauthorized" in ask(sandbox, file).stderr
        assert sandbox.run(*LOGIN, file, "--refresh").returncode == 0
    assert "Eucharist" in ask(sandbox, file).stdout
    assert sandbox.journal()[-1]["account"] == "mock-pro-alice"
    assert sandbox.findings() == set()


def test_reports_a_revoked_refresh_token(sandbox, file):
    sandbox.run(*LOGIN, file, "--login-hint", "mock-pro", BROWSER=BROWSER)
    sandbox.control("revoke", {"account": "mock-pro"})
    result = sandbox.run(*LOGIN, file, "--refresh")
    assert result.returncode == 1
    assert result.stderr.startswith("invalid_grant")
