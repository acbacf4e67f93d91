"""Every client in examples/ is held to the same behaviour."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EXAMPLES, run


@pytest.fixture(params=EXAMPLES)
def example(request):
    return EXAMPLES[request.param]


def assert_fails_with(result, reason):
    assert (result.returncode, result.stdout) == (1, "")
    assert reason in result.stderr
    for misleading in ("Traceback", "NotSupported", "Unsupported", "NotCancelable"):
        assert misleading not in result.stderr


def test_answers_the_sample_question_under_run(example):
    result = run("magisterium-mock", "run", "--account", "mock-pro", "--", *example)
    assert result.returncode == 0, result.stdout + result.stderr
    for expected in ("Eucharist", "[^1]", '"cited_text"', '"related_questions"'):
        assert expected in result.stdout


def test_fetches_what_it_found(example, sandbox):
    found = sandbox.run(*example, 'the "Eucharist" in Église teaching', "document_search")
    hit = json.loads(found.stdout)["results"][0]
    fetched = sandbox.run(*example, hit["id"], "document_fetch")
    assert hit["title"] in fetched.stdout
    assert sandbox.send_statuses() == [200, 200]
    assert sandbox.findings() == set()


@pytest.mark.parametrize("seconds", [1, 2])
def test_waits_as_long_as_a_429_says(example, sandbox, seconds):
    limit = {"fault": "rate-limited", "retryAfter": seconds}
    sandbox.control("overrides", {"then": limit, "times": 1})
    result = sandbox.run(*example)
    assert result.returncode == 0, result.stderr
    assert "Eucharist" in result.stdout
    assert sandbox.send_statuses() == [429, 200]
    assert sandbox.findings() == set()


def test_gives_up_after_three_429s(example, sandbox):
    assert_fails_with(sandbox.run(*example, "mock:rate-limited"), "Rate limit exceeded")
    assert sandbox.send_statuses() == [429, 429, 429]
    assert sandbox.findings() == set()


@pytest.mark.parametrize(
    ("token", "arguments", "reason", "status"),
    [
        ("mock-expired", [], "Unauthorized", 401),
        ("mock-free", [], "Paid plan required", 403),
        ("mock-pro", ["grace", "no_such_skill"], "Skill not found", 200),
        ("mock-pro", ["mock:internal-error"], "Internal error", 200),
        ("mock-pro", ["mock:failed-task"], "The task failed: The mock was asked", 200),
    ],
)
def test_reports_a_failure_and_does_not_retry(example, sandbox, token, arguments, reason, status):
    assert_fails_with(sandbox.run(*example, *arguments, MAGISTERIUM_TOKEN=token), reason)
    assert [r["status"] for r in sandbox.journal() if r["verb"] == "POST"] == [status]


@pytest.mark.parametrize("fault", ["bad-gateway", "empty-reply", "truncated"])
def test_reports_a_broken_reply(example, sandbox, fault):
    result = sandbox.run(*example, f"mock:{fault}")
    assert_fails_with(result, "")
    assert result.stderr.strip()


def test_all_outlast_realistic_latency():
    def ask(example):
        return run("magisterium-mock", "run", "--latency=realistic", "--seed=1", "--", *example)

    with ThreadPoolExecutor() as pool:
        for result in pool.map(ask, EXAMPLES.values()):
            assert result.returncode == 0, result.stderr
            assert "Eucharist" in result.stdout
