"""Each thing that grows is filled, to a clear refusal or the stated drop, and then recovers."""

import pytest
from oauth_calls import LONGEST_NAME, authorize, redeem, redirected, register
from wire import KIB, MIB, get_task, http, padding, send


def assert_within(server, budget_mib):
    """Besides the budget: the idle server, one journal, and what the allocator keeps in hand."""
    assert server.peak_mib() < 1.25 * budget_mib + 80


def fill(server, request, most):
    """Sends `request(n)` until one is refused. Returns how many were not, and the refusal."""
    for count, reply in enumerate(server.connect().ask_all(map(request, range(most)))):
        if reply.is_refusal:
            return count, reply
    pytest.fail(f"none of {most} requests was refused")


def create_sandboxes(server, count):
    replies = server.connect().ask_all([http("POST", "/_mock/sandboxes")] * count)
    return [reply.json["id"] for reply in replies]


@pytest.mark.parametrize("text", ["12345", padding(MIB)], ids=["small", "large"])
def test_tasks(serve, text):
    server = serve("--freeze", "--task-memory", "32MiB")
    first = server.ask(send()).task
    count, refusal = fill(server, lambda _: send(text), 200_000)

    assert count >= 32 * MIB // (len(text) + KIB) - 1
    assert refusal.json["error"]["code"] == -32603 and refusal.says("--task-ttl")
    assert server.ask(get_task(first["id"])).task == first
    assert_within(server, 32)
    server.advance(24 * 3600)
    assert server.ask(send(text)).task


def test_users(server):
    count, refusal = fill(server, lambda n: send("-", token=f"mock-pro-{n}"), 140_000)

    assert count == 131_072 and refusal.says("too many users")
    assert server.ask(send(token="mock-pro-0")).task
    assert_within(server, 128 + 64)  # Their tasks are kept too, as the clock stands still.
    server.advance(60)
    server.eventually(lambda: not server.ask(send(token="mock-pro-newcomer")).is_refusal)


@pytest.mark.parametrize("uris", [["a:" + "x" * 30_000], ["a:"] * 4200], ids=["long", "many"])
def test_oauth_clients(server, uris):
    request = register(*uris)
    _, refusal = fill(server, lambda _: request, 5000)

    assert refusal.status == 503 and refusal.says("is full; reset it")
    assert_within(server, 64)
    server.control("POST", "reset")
    assert server.ask(request).status == 201


def test_oauth_codes(server):
    uri = "a:" + "x" * 4000
    request = authorize(server.ask(register(uri)).json["client_id"], redirect_uri=uri)
    _, refusal = fill(server, lambda _: request, 20_000)

    assert redirected(refusal)["error"] == "temporarily_unavailable"
    assert_within(server, 64)
    server.advance(600)
    assert "code" in redirected(server.ask(request))


def test_oauth_tokens(server):
    client_id = server.ask(register("a:")).json["client_id"]
    connection = server.connect()
    replies = connection.ask_all([authorize(client_id)] * 50_000)
    codes = [redirected(reply)["code"] for reply in replies if not reply.is_refusal]
    first = connection.ask(redeem(client_id, codes.pop())).json
    _, refusal = fill(server, lambda n: redeem(client_id, codes[n]), len(codes))

    assert refusal.status == 503 and refusal.says("until tokens expire")
    assert server.ask(send(token=first["access_token"])).task
    assert_within(server, 64)
    server.advance(30 * 24 * 3600)
    code = redirected(server.ask(authorize(client_id)))["code"]
    assert server.ask(redeem(client_id, code)).status == 200


def test_sandboxes(server):
    sandboxes = create_sandboxes(server, 10_000)
    refusal = server.ask(http("POST", "/_mock/sandboxes"))
    assert refusal.status == 400 and refusal.says("limited to 10000")

    calls = (send(token=f"mock-pro.{sandbox}") for sandbox in sandboxes)
    assert not any(reply.is_refusal for reply in server.connect().ask_all(calls))
    assert len(server.control("GET", "sandboxes")["sandboxes"]) == 10_000
    assert_within(server, 10_000 * 24 * KIB / MIB)
    server.control("DELETE", f"sandboxes/{sandboxes[0]}")
    server.control("POST", "sandboxes")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ({"kind": "text", "text": "x"}, "limited to 1000"),
        ({"kind": "text", "text": padding(MIB)}, "have filled their 64"),
        ({"kind": "data", "data": {"a": [0] * 20_000}}, "have filled their 64"),
    ],
    ids=["small", "large", "tiny-members"],
)
def test_overrides(server, part, words):
    request = http("POST", "/_mock/overrides", {"then": {"parts": [part]}})
    _, refusal = fill(server, lambda _: request, 1100)

    assert refusal.status == 400 and refusal.says(words)
    assert_within(server, 64)
    server.control("DELETE", "overrides")
    assert server.ask(request).status == 201


def test_journals_of_many_sandboxes(server):
    quiet, *busy = create_sandboxes(server, 41)
    server.ask(send(token=f"mock-pro.{quiet}"))
    connection, body = server.connect(), padding(256 * KIB)
    for sandbox in busy:
        for _ in range(40):
            connection.ask(http("POST", f"/sandbox/{sandbox}/elsewhere", body))

    journals = [server.control("GET", "requests?brief=true", sandbox=each) for each in busy]
    assert sum(journal["dropped"] for journal in journals) > 0
    assert all(journal["requests"][-1]["id"] == 40 for journal in journals)
    assert server.control("GET", "requests", sandbox=quiet)["dropped"] == 0
    # A journal that has gone quiet gives way only at the next sweep, a second later.
    assert_within(server, 2 * 128)


def test_findings(server):
    def mistake(n):
        return send([], token=f"mock-pro-{n}{LONGEST_NAME}")

    assert all(reply.is_refusal for reply in server.connect().ask_all(map(mistake, range(40_000))))

    [finding] = server.control("GET", "verdict")["findings"]
    assert (finding["count"], finding["requests"]) == (40_000, list(range(1, 21)))
    assert not server.control("GET", f"verdict?account=mock-pro-39999{LONGEST_NAME}")["ok"]
    assert_within(server, 32)
    server.control("POST", "reset")
    assert server.control("GET", "verdict")["ok"]
