"""Time through the other interfaces, as one caller sees it, on small and large inputs."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from footprint import FIRST_CALLS, MIB, first_reply
from load import Load, distinct, drive, passage_ids, passages, phrases, send
from servers import ENDPOINT, LIMITS, ROOT, Bench, Server

# The example of RFC 7636.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"


def median_ms(action: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return (time.perf_counter() - started) * 1000

    return median(once() for _ in range(times))


def timed(name: str, action: Callable[[], object], times: int = 9) -> str:
    elapsed = median_ms(action, times)
    return f"| {name} | {elapsed:.{2 if elapsed < 10 else 0}f} ms |"


def log_in(server: Server) -> Any:
    metadata = json.dumps({"redirect_uris": ["http://127.0.0.1/"]})
    client = {"client_id": server.json("POST", "/auth/oauth/register", metadata)["client_id"]}
    pkce = {"code_challenge": CHALLENGE, "code_challenge_method": "S256"}
    query = urlencode(client | pkce | {"response_type": "code", "login_hint": "mock-pro"})
    redirect, _ = server.request("GET", f"/auth/oauth/authorize?{query}")
    [code] = parse_qs(urlsplit(redirect.headers["Location"]).query)["code"]
    form = client | {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    content_type = {"Content-Type": "application/x-www-form-urlencoded"}
    _, tokens = server.request("POST", "/auth/oauth/token", urlencode(form), content_type)
    return json.loads(tokens)["access_token"]


def calls(bench: Bench) -> Iterator[str]:
    with bench.mock(*LIMITS) as server:
        yield timed("the card", partial(server.json, "GET", "/.well-known/agent.json"), 201)
        yield timed("OAuth: register, authorize and token", partial(log_in, server), 201)
        drive(server, Load(send("document_fetch"), passage_ids(), "author"), 1, bench.scratch)
        for name, verb, path, body in [
            ("advance the clock", "POST", "clock", '{"advanceSeconds": 1}'),
            ("add an override", "POST", "overrides", '{"then": {"delayMs": 0}, "times": 1}'),
            ("the verdict", "GET", "verdict", ""),
            ("search a full journal", "GET", "requests?textContains=12345", ""),
            ("list a full journal, with bodies", "GET", "requests", ""),
        ]:
            yield timed(name, partial(server.json, verb, f"/_mock/{path}", body))
        prose = " ".join(passage["text"] for passage in passages()).encode("ascii", "ignore") * 9
        text = prose.decode().replace('"', "").replace("\n", " ")[: MIB - 1000]
        for skill in FIRST_CALLS:
            post = partial(first_reply, server, ENDPOINT, send(skill, text), "completed")
            yield timed(f"a 1 MiB message, `{skill}`", post)


def commands(bench: Bench) -> Iterator[str]:
    def command(*arguments: str) -> None:
        subprocess.run([bench.binary, *arguments], check=True, capture_output=True)

    yield timed("`run -- true`", partial(command, "run", "--", "true"))
    with bench.mock() as server:
        reply = server.request("POST", ENDPOINT, send("catholic_qa", "What is grace?"))[1]
        users = (f"mock-pro-{n}" for n in range(9))
        yield timed("`check`", lambda: command("check", server.url, "--token", next(users)))
    for count in (1, 1000):
        files = [bench.scratch / f"reply-{n}.json" for n in range(count)]
        for file in files:
            file.write_bytes(reply)
        yield timed(f"`validate`, {count} recorded", partial(command, "validate", *map(str, files)))


def pytest_fixture(bench: Bench) -> str:
    """The difference between the same 500 empty tests with and without the fixture."""

    def suite(fixture: str) -> float:
        file = bench.scratch / "test_empty.py"
        file.write_text("".join(f"def test_{n}({fixture}): pass\n" for n in range(500)))
        command = [sys.executable, "-m", "pytest", "-q", "-p", "magisterium_mock.plugin", file.name]
        env = os.environ | {"PYTHONPATH": str(ROOT / "python"), "MAGISTERIUM_MOCK_URL": server.url}
        run = partial(subprocess.check_output, command, env=env, cwd=bench.scratch)
        return median_ms(run, 3) / 500

    with bench.mock() as server:
        return f"| the pytest fixture, a test | {suite('magisterium') - suite(''):.2f} ms |"


def corpus(bench: Bench, source: str, copies: int) -> str:
    """`source` has a document a line, with `title`, `author` and `sections` of `ref` and `text`."""
    documents = [json.loads(line) for line in source.splitlines()]
    entries = [
        {
            "id": f"{copy}-{n}-{at}",
            "title": document["title"],
            "author": document["author"],
            **section,
        }
        for copy in range(copies)
        for n, document in enumerate(documents)
        for at, section in enumerate(document["sections"])
    ]
    folder = bench.scratch / "corpus"
    folder.mkdir(exist_ok=True)
    size = (folder / "corpus.json").write_text(json.dumps({"documents": entries}))
    inputs = distinct(
        100_000, phrases(entry["text"] for entry in entries[: len(entries) // copies])
    )
    with bench.mock(*LIMITS, "--fixtures", str(folder)) as server:
        loaded = first_reply(server, ENDPOINT, send("document_search", "grace"), "title")
        result = drive(server, Load(send("document_search"), inputs, "title"), 1, bench.scratch)
    return (
        f"| a user's corpus of {len(entries):,} passages, {size / 1e6:.0f} MB "
        f"| {loaded:.0f} ms to the first reply, {result.cpu_us / 1000:.3f} ms a search |"
    )


def report(bench: Bench, documents: str | None) -> Iterator[str]:
    yield "| interface | time |"
    yield "|---|--:|"
    yield from calls(bench)
    yield from commands(bench)
    yield pytest_fixture(bench)
    if documents:
        yield from (corpus(bench, documents, copies) for copies in (1, 10))
