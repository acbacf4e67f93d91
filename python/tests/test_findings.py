"""How findings reach a test's report."""

import pytest

MISTAKES = """
import pytest
from a2a_calls import make_error, make_warning, send
"""


@pytest.mark.parametrize("workers", ["0", "2"])
def test_an_error_fails_its_own_test_and_a_warning_is_shown(suite, workers):
    source = """
def test_error(magisterium):
    send(magisterium, "What is grace?")
    make_error(magisterium)

def test_warning(magisterium):
    make_warning(magisterium)

@pytest.mark.parametrize("turn", range(6))
def test_clean(magisterium, turn):
    send(magisterium)
    assert len(magisterium.requests()) == 1
"""
    result = suite(MISTAKES + source, "-n", workers)
    result.assert_outcomes(failed=1, passed=7, warnings=1)
    result.stdout.fnmatch_lines(
        [
            "*_ test_error _*",
            "error unsupported-a2a-version: *",
            "  requests: #2",
            "  fix: Call `message/send`*",
            '  #1 * 200 message/send catholic_qa "What is grace?" as mock-unlimited -> completed*',
            "  #2 * SendMessage *",
            "*test_suite.py:*FindingWarning: warning unknown-skill: *",
            "*fix: Set `message.metadata.skillId`*",
        ]
    )


def test_a_test_that_fails_by_itself_keeps_its_failure_and_gains_the_traffic(suite):
    source = """
def test_it(magisterium):
    make_error(magisterium)
    for _ in range(30):
        send(magisterium, "one\\x1b[2Jtwo")
    assert 1 == 2
"""
    result = suite(MISTAKES + source)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        [
            "E*assert 1 == 2",
            "error unsupported*",
            "traffic (21 of 31 requests):",
            "  #1 *",
            "  #12 *",
        ]
    )
    assert "\x1b" not in result.stdout.str()


def test_the_fixture_is_judged_when_another_fixture_uses_it(suite):
    source = """
@pytest.fixture
def client(magisterium):
    return lambda: make_error(magisterium)

@pytest.fixture
def careless_cleanup(client):
    yield
    client()

def test_in_the_body(client):
    client()

def test_in_teardown(careless_cleanup):
    pass
"""
    result = suite(MISTAKES + source)
    result.assert_outcomes(failed=1, passed=1, errors=1)
    result.stdout.fnmatch_lines(["FAILED *test_in_the_body*", "ERROR *test_in_teardown*"])


def test_markers_add_up_and_the_closest_setting_wins(suite):
    source = """
pytestmark = pytest.mark.magisterium(now="2020-01-01", freeze=True, allow="unknown-skill")

@pytest.mark.magisterium(now="2026-04-05", allow=["unsupported-a2a-version"])
def test_it(magisterium):
    make_error(magisterium)
    make_warning(magisterium)
    assert magisterium.now().isoformat() == "2026-04-05T00:00:00+00:00"
"""
    suite(MISTAKES + source, "--strict-markers").assert_outcomes(passed=1, warnings=0)


def test_warnings_can_be_made_failures(suite):
    source = MISTAKES + "def test_it(magisterium): make_warning(magisterium)"
    suite(source, "-W", "error::magisterium_mock.FindingWarning").assert_outcomes(failed=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("frozen=True", "*frozen*"), ("allow=['typo']", "*allow*"), ("'typo'", "*takes keywords*")],
)
def test_a_bad_marker_is_refused(suite, arguments, cause):
    source = f"@pytest.mark.magisterium({arguments})\ndef test_it(magisterium): pass"
    result = suite(MISTAKES + source)
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*ERROR at setup*", cause], consecutive=True)
