"""Time to the first reply, and memory."""

import json
import time
from collections.abc import Iterator
from statistics import mean, median

from load import Load, dates, drive, passage_ids, queries, questions, send, send_1_0
from servers import ENDPOINT, LIMITS, Bench, Server

MIB = 1 << 20
FIRST_CALLS = {
    "catholic_qa": ("Why do we light candles for the dead?", "cited_text"),
    "document_search": ("care for creation", "Laudato"),
    "document_fetch": ("12345", "Lumen Gentium"),
    "liturgical_readings": ("Easter Sunday 2026", "Gospel"),
    "saints_of_the_day": ("March 19", "Joseph"),
}


def first_reply(server: Server, path: str, body: str, expected: str) -> float:
    _, content = server.request("POST", path, body)
    elapsed = time.perf_counter() - server.launched
    if expected not in content.decode():
        raise RuntimeError(f"no {expected} in {content[:300]!r}")
    return elapsed * 1000


def memory(server: Server) -> str:
    resident, private = server.resident_bytes() / MIB, server.private_bytes() / MIB
    return f"{resident:.1f} MiB, of which {private:.1f} private"


def message_bytes(load: Load) -> float:
    """What a task keeps of the user's message, leaving its id out."""
    message = json.loads(load.body.replace("@INPUT@", ""))["params"]["message"]
    frame = len(json.dumps(message["parts"])) + len(json.dumps(message["metadata"]))
    return frame + mean(map(len, load.inputs))


def launches(bench: Bench) -> Iterator[str]:
    for skill, (text, expected) in FIRST_CALLS.items():
        times = []
        for _ in range(3 if bench.quick else 21):
            with bench.mock() as server:
                times.append(first_reply(server, ENDPOINT, send(skill, text), expected))
        yield f"| launch to first reply, `{skill}` | {median(times):.1f} ms |"
    with bench.mock() as server:
        server.json("GET", "/_mock/health")
        time.sleep(2)
        yield f"| idle memory | {memory(server)} |"
        for skill, (text, expected) in FIRST_CALLS.items():
            first_reply(server, ENDPOINT, send(skill, text), expected)
        time.sleep(2)
        yield f"| idle memory, after a call to each skill | {memory(server)} |"
    with bench.aimock() as server:
        elapsed = first_reply(server, "/a2a", send_1_0("x"), "COMPLETED")
        mib = server.resident_bytes() / MIB
        yield f"| aimock: first reply, and memory then | {elapsed:.0f} ms, {mib:.0f} MiB |"


def stored_tasks(bench: Bench, skill: str, load: Load, wanted: int) -> str:
    """The first second fills the journal, which then stays the same size."""
    with bench.mock(*LIMITS) as full, bench.mock(*LIMITS) as empty:
        drive(full, load, 1, bench.scratch)
        before, stored = full.resident_bytes(), 0
        while stored < wanted:
            stored += drive(full, load, 2, bench.scratch).replies
        each = (full.resident_bytes() - before) / stored - message_bytes(load)
        ratios = []
        for _ in range(1 if bench.quick else 5):
            empty.json("POST", "/_mock/reset")
            with_many, with_few = (
                drive(server, load, 1, bench.scratch) for server in (full, empty)
            )
            ratios.append(with_many.cpu_us / with_few.cpu_us)
    return (
        f"| {stored:,} stored `{skill}` tasks "
        f"| {each:.0f} bytes each beyond the user's message; "
        f"CPU a request {median(ratios) - 1:+.0%} |"
    )


def sandboxes(bench: Bench) -> str:
    with bench.mock() as server:
        server.json("POST", "/_mock/sandboxes")
        before, started, count = server.resident_bytes(), time.perf_counter(), 5000
        for _ in range(count):
            server.json("POST", "/_mock/sandboxes")
        each_ms = (time.perf_counter() - started) / count * 1000
        each_kib = (server.resident_bytes() - before) / count / 1024
    return f"| a new sandbox, over HTTP | {each_ms:.2f} ms, {each_kib:.1f} KiB |"


def report(bench: Bench) -> Iterator[str]:
    yield "| measure | figure |"
    yield "|---|--:|"
    yield from launches(bench)
    for skill, inputs in [
        ("document_fetch", passage_ids()),
        ("liturgical_readings", dates(10_000)),
        ("document_search", queries(10_000)),
        ("catholic_qa", questions(10_000)),
    ]:
        load = Load(send(skill), inputs, "completed")
        yield stored_tasks(bench, skill, load, 1 if bench.quick else 1_000_000)
    yield sandboxes(bench)
    yield f"| the binary | {bench.binary.stat().st_size / 1e6:.1f} MB |"
