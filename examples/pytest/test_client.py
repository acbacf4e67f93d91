"""Install the wheel and pytest, then run `pytest examples/pytest`. See docs/pytest.md."""

import pytest
from client import Client, ServiceError


@pytest.fixture
def client(magisterium):
    # The client sleeps on the sandbox's clock, so a minute's wait takes no time.
    return Client(magisterium.a2a_url, magisterium.token, sleep=magisterium.advance)


def test_an_answer_has_footnotes(client):
    assert "[^1]" in client.ask("What does the Church teach about the Real Presence?")


@pytest.mark.magisterium(now="2026-04-05T09:00:00Z")
def test_today_follows_the_sandbox_clock(client):
    assert "Easter" in client.ask("today", skill="liturgical_readings")


def test_the_client_waits_out_the_pro_plans_limit(client, magisterium):
    client.token = magisterium.token_for("mock-pro")
    for topic in ["grace", "purgatory", "baptism"]:
        client.ask(f"What is {topic}?")
    assert [request["status"] for request in magisterium.requests()] == [200, 200, 429, 200]


def test_a_failed_task_is_an_error(client, magisterium):
    magisterium.override(skill="catholic_qa", fault="failed-task", times=1)
    with pytest.raises(ServiceError, match="failed"):
        client.ask("What is grace?")


# Without the marker, the finding would fail this test.
@pytest.mark.magisterium(allow=["retried-too-early"])
def test_the_mock_notices_a_client_that_does_not_wait(client, magisterium):
    client.sleep = lambda seconds: None
    magisterium.override(fault="rate-limited", retry_after=30, times=1)
    client.ask("What is grace?")
    [finding] = magisterium.verdict()["findings"]
    assert finding["code"] == "retried-too-early"
