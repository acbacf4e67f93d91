import base64
import hashlib
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta, timezone
from http.client import HTTPConnection
from typing import get_type_hints
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import Request

import magisterium_mock
import pytest
from a2a_calls import call, fetch, make_error, send
from magisterium_mock import ControlError

EASTER = datetime(2026, 4, 5, 9, tzinfo=timezone.utc)


def test_the_card_leads_to_the_sandbox(magisterium):
    assert fetch(magisterium.card_url)["url"] == magisterium.a2a_url
    assert magisterium.a2a_url.startswith(magisterium.url)


@pytest.mark.magisterium(now=EASTER, freeze=True)
def test_the_clock_takes_python_times(magisterium):
    assert magisterium.now() == EASTER
    assert magisterium.advance(1.5) == EASTER + timedelta(seconds=1.5)
    assert magisterium.advance(timedelta(days=1)) == EASTER + timedelta(days=1, seconds=1.5)
    assert magisterium.set_time(date(2026, 4, 5)) == EASTER.replace(hour=0)
    assert magisterium.set_time("2026-04-05T11:00:00+02:00") == EASTER
    magisterium.resume()
    assert not magisterium.call("GET", "clock")["frozen"]
    assert magisterium.freeze() == magisterium.now()


@pytest.mark.magisterium(rate_limits={"pro": {"default": 5, "catholic_qa": 1}}, freeze=True)
def test_an_account_has_its_own_quota(magisterium):
    alice, bob = magisterium.token_for("mock-pro-alice"), magisterium.token_for("mock-pro-bob")
    assert "result" in send(magisterium, token=alice)
    assert send(magisterium, token=alice)["error"]["code"] == -32003
    assert "result" in send(magisterium, token=bob)
    assert [quota["catholicQa"]["used"] for quota in magisterium.quotas()] == [1, 1]


@pytest.mark.parametrize(
    "rule",
    [
        {"text_contains": "grace", "fault": "rate-limited", "retry_after": 7},
        {"when": {"textContains": "grace"}, "then": {"fault": "rate-limited", "retryAfter": 7}},
        {"when": {"text_contains": "grace"}, "fault": "rate-limited", "then": {"retry_after": 7}},
    ],
)
def test_an_override_takes_keywords_or_objects(magisterium, rule):
    magisterium.override(skill="catholic_qa", times=1, **rule)
    assert "result" in send(magisterium, "sin")
    assert send(magisterium, "grace")["error"]["data"]["retryAfter"] == 7
    assert "result" in send(magisterium, "more grace")


def test_canned_parts_are_sent_as_written(magisterium):
    parts = [{"kind": "data", "data": {"related_questions": [], "next_page": None}}]
    magisterium.override(parts=parts)
    assert send(magisterium)["result"]["artifacts"][0]["parts"] == parts


def test_overrides_can_be_removed(magisterium):
    first, second = (magisterium.override(fault=fault) for fault in ["hang", "reset"])
    magisterium.remove_override(first["id"])
    assert magisterium.overrides() == [second]
    magisterium.clear_overrides()
    assert magisterium.overrides() == []


def test_a_refusal_names_the_field(magisterium):
    with pytest.raises(ControlError, match="internal-error") as refusal:
        magisterium.override(fault="gremlins")
    assert (refusal.value.status, refusal.value.field) == (400, "then.fault")
    with pytest.raises(ControlError, match="allow"):
        magisterium.allow("gremlins")
    assert magisterium.verdict()["ok"]


def test_requests_can_be_filtered_and_reset(magisterium):
    send(magisterium, "bread & wine")
    send(magisterium, "today", "liturgical_readings")
    assert [r["input"] for r in magisterium.requests()] == ["bread & wine", "today"]
    assert [r["id"] for r in magisterium.requests(text_contains="d & w")] == [1]
    assert [r["id"] for r in magisterium.requests(skill="liturgical_readings", status=200)] == [2]
    magisterium.reset()
    assert magisterium.requests() == []


def test_waiting_leaves_other_threads_free(magisterium):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(magisterium.wait_for_requests, 2, timeout=timedelta(seconds=30))
        for _ in range(2):
            magisterium.advance(1)
            send(magisterium)
        assert len(waiting.result()) == 2
    with pytest.raises(ControlError) as late:
        magisterium.wait_for_requests(3, timeout=0.01)
    assert late.value.status == 408


def test_a_planted_task_belongs_to_the_token(magisterium):
    task = magisterium.plant_task("working")
    reply = call(magisterium, "tasks/cancel", {"id": task["id"]})
    assert reply["result"]["status"]["state"] == "canceled"


def test_revoking_ends_a_login(magisterium):
    token = log_in(magisterium, "mock-pro-alice")
    assert "result" in send(magisterium, token=token)
    assert magisterium.revoke("mock-pro-alice") == 1
    assert send(magisterium, token=token)["error"]["code"] == -32004


def test_an_allowed_finding_passes_the_verdict(magisterium):
    make_error(magisterium)
    assert not magisterium.verdict()["ok"]
    assert magisterium.verdict(account="mock-pro")["ok"]
    magisterium.allow("unsupported-a2a-version")
    assert magisterium.verdict()["ok"]


@pytest.mark.parametrize("name", ["Finding", "Note", "RecordedRequest", "Verdict"])
def test_reply_types_agree_with_the_openapi_document(magisterium, name):
    schema = magisterium.call("GET", "openapi.json")["components"]["schemas"][name]
    reply_type = getattr(magisterium_mock, name)
    assert set(get_type_hints(reply_type)) == set(schema["properties"])
    assert reply_type.__required_keys__ == set(schema["required"])


def log_in(sandbox, account):
    oauth, callback, verifier = f"{sandbox.url}/auth/oauth", "http://localhost/done", "v" * 43
    registration = f'{{"redirect_uris": ["{callback}"], "token_endpoint_auth_method": "none"}}'
    headers = {"Content-Type": "application/json"}
    client_id = fetch(Request(f"{oauth}/register", registration.encode(), headers))["client_id"]
    client = {"client_id": client_id, "redirect_uri": callback}

    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
    query = client | {"response_type": "code", "login_hint": account}
    query |= {"code_challenge": challenge, "code_challenge_method": "S256"}
    browser = HTTPConnection(urlsplit(oauth).netloc)
    browser.request("GET", f"{urlsplit(oauth).path}/authorize?{urlencode(query)}")
    [code] = parse_qs(urlsplit(browser.getresponse().headers["Location"]).query)["code"]
    browser.close()

    grant = client | {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
    return fetch(Request(f"{oauth}/token", urlencode(grant).encode()))["access_token"]
