"""Oversized, deeply nested, malformed and very long inputs, on every endpoint."""

import re
import time

import pytest
from wire import A2A, FORM, JSON, KIB, MIB, http, list_tasks, padding, send

# Far more than these take, and far less than if time grew with the square of the size.
QUICKLY = 10
TOKEN = {"Authorization": "Bearer mock-unlimited"}
PUBLIC = [
    ("POST", A2A, JSON),
    ("POST", "/auth/oauth/register", JSON),
    ("POST", "/auth/oauth/token", FORM),
    ("GET", "/auth/oauth/authorize", FORM),
    ("POST", "/auth/oauth/authorize", FORM),
    ("GET", "/.well-known/agent.json", JSON),
    ("GET", "/.well-known/agent-card.json", JSON),
    ("GET", "/.well-known/oauth-authorization-server", JSON),
    ("GET", "/.well-known/oauth-protected-resource", JSON),
    ("GET", "/_mock/", JSON),
    ("GET", "/elsewhere", JSON),
]
SKILLS = [
    "catholic_qa",
    "document_search",
    "document_fetch",
    "liturgical_readings",
    "saints_of_the_day",
]


@pytest.fixture(params=["magisterium", "spec"])
def profile(request):
    return request.param


@pytest.fixture
def server(serve, profile):
    return serve("--freeze", "--profile", profile)


@pytest.fixture
def endpoints(server):
    """Each verb, path and media type. The control API's come from its own description."""
    paths = server.control("GET", "openapi.json")["paths"]
    control = [(verb.upper(), path, JSON) for path in paths for verb in paths[path]]
    return [(verb, re.sub("{.*}", "1", path), kind) for verb, path, kind in PUBLIC + control]


@pytest.fixture
def readers(endpoints):
    """The endpoints that read a body whatever their query."""
    unread = ("/reset", "/authorize")
    return [each for each in endpoints if each[0] == "POST" and not each[1].endswith(unread)]


def ask_quickly(server, request):
    started = time.monotonic()
    reply = server.ask(request)
    assert time.monotonic() - started < QUICKLY
    assert reply.status < 500 and not reply.says("a bug in the mock"), (request[:80], reply)
    return reply


def chunked(request, size):
    head, body = request.split(b"\r\n\r\n", 1)
    head = re.sub(rb"Content-Length: \d+", b"Transfer-Encoding: chunked", head)
    chunks = [body[at : at + size] for at in range(0, len(body), size)] + [b""]
    return head + b"\r\n\r\n" + b"".join(b"%x\r\n%b\r\n" % (len(each), each) for each in chunks)


@pytest.mark.parametrize(
    "reshape",
    [
        lambda request: request,
        lambda request: chunked(request, 4 * KIB),
        lambda request: request.split(b"Length")[0] + b"Length: 99999999999999\r\n\r\n",
    ],
    ids=["sent", "chunked", "only-announced"],
)
def test_an_oversized_body(server, endpoints, readers, reshape):
    for endpoint in endpoints:
        verb, path, kind = endpoint
        reply = ask_quickly(server, reshape(http(verb, path, b" " * (MIB + 1), kind, **TOKEN)))
        if endpoint in readers:
            assert reply.status == 413 and reply.says("1 MiB"), path


@pytest.mark.parametrize(
    "body",
    [b"[" * MIB, b'{"a":' * 5000 + b"1" + b"}" * 5000, b'{"\xff\xfe":"\xc3"}', b'{"a":"\\ud800'],
    ids=["open-arrays", "deep-objects", "not-utf-8", "cut-short"],
)
def test_a_malformed_body(server, endpoints, readers, body):
    for endpoint in endpoints:
        verb, path, kind = endpoint
        reply = ask_quickly(server, http(verb, path, body, kind, **TOKEN))
        if endpoint in readers:
            assert reply.is_refusal and len(reply.body) < KIB, path


def test_the_nesting_limit_is_named(server, readers):
    for verb, path, kind in readers:
        reply = server.ask(http(verb, path, "[" * 128 + "]" * 128, kind, **TOKEN))
        assert kind == FORM or reply.says("127 levels"), path


def test_an_oversized_head(server, endpoints):
    many = {f"X-{n}": "x" for n in range(100)}
    for verb, path, _ in endpoints:
        assert ask_quickly(server, http(verb, path, Cookie="x" * 200 * KIB)).status == 431
        assert ask_quickly(server, http(verb, path, **many)).status == 431
        assert ask_quickly(server, http(verb, f"{path}?{'x' * 200 * KIB}")).status in (414, 431)
    server.eventually(lambda: "64 KiB" in server.log())


@pytest.mark.parametrize(
    "odd", [b"x" * 60 * KIB, b"\xff\xc3", b"%ff%00%", "é".encode() * 99], ids=range(4)
)
def test_odd_paths_queries_and_headers(server, endpoints, odd):
    for verb, path, kind in endpoints:
        for suffix in b"/", b"?", b"?client_id=", b"?account=", b"?limit=":
            ask_quickly(server, http(verb, path.encode() + suffix + odd, b"{}", kind, **TOKEN))
        for name in "Host", "Origin", "Authorization", "Content-Type", "A2A-Version":
            ask_quickly(server, http(verb, path, b"{}", kind, **{name: odd}))
        ask_quickly(server, http(verb, path, b"{}", kind, Authorization=b"Bearer " + odd))
    server.control("GET", "requests")


@pytest.mark.parametrize("junk", [b"\x16\x03\x01\x02\x00" * 9, b"PRI * HTTP/1.1 x\r\n\r\n"])
def test_what_is_not_http(server, junk):
    assert server.ask(junk).status == 400


def test_a_body_in_one_byte_chunks(server):
    assert ask_quickly(server, chunked(send(padding(128 * KIB)), 1)).task


def repeated(item):
    return [item] * ((MIB - KIB) // (len(str(item)) + 1))


def numbered(pattern):
    return "".join(pattern % n for n in range(100_000))[: MIB - KIB]


FULL_MESSAGES = {
    "one-word": lambda: padding(MIB),
    "distinct-words": lambda: numbered("word%dth "),
    "date-words": lambda: "saint of the " * 80_000,
    "tiny-parts": lambda: repeated({"kind": "text", "text": "a"}),
    "null-members": lambda: repeated({"kind": "text", "text": "a", "data": None}),
    "tiny-members": lambda: [{"kind": "data", "data": {"id": repeated([0])}}],
    "many-keys": lambda: [{"kind": "data", "data": dict.fromkeys(range(90_000), 0)}],
    "many-credentials": lambda: numbered("token=%08d "),
    "one-credential": lambda: "Bearer " + padding(MIB),
}


@pytest.mark.parametrize("shape", FULL_MESSAGES)
def test_a_message_that_fills_the_body(server, profile, shape):
    content = FULL_MESSAGES[shape]()
    for skill in SKILLS:
        assert ask_quickly(server, send(content, skill)).task
    if profile == "spec":
        assert ask_quickly(server, list_tasks()).json["result"]["totalSize"] == len(SKILLS)
    assert server.peak_mib() < 400


def test_a_long_field_is_not_repeated_in_a_refusal(server):
    long = padding(MIB)
    for request in [
        send(skill=long),
        send("mock:" + long),
        http("POST", A2A, {"jsonrpc": "2.0", "id": 1, "method": long}, **TOKEN),
        http("POST", "/auth/oauth/token", "grant_type=" + long, FORM),
    ]:
        reply = ask_quickly(server, request)
        assert reply.is_refusal and len(reply.body) < KIB
