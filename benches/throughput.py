"""CPU time a request, for each method and skill, beside aimock and nginx."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

from load import (
    Load,
    Result,
    dates,
    drive,
    envelope,
    passage_ids,
    queries,
    questions,
    send,
    send_1_0,
)
from servers import ENDPOINT, LIMITS, Bench, Server


@dataclass
class Row:
    name: str
    load: Load
    flags: tuple[str, ...] = LIMITS
    log: bool = False
    # Whether the input comes from the server, as the ids of its tasks.
    needs_tasks: bool = False


def rows(fresh: int) -> list[Row]:
    fetch = Load(send("document_fetch"), passage_ids(), '"author"')
    days = dates(min(fresh, 100_000))
    spec = (*LIMITS, "--profile", "spec")
    refused = replace(
        fetch, expected="retryAfter", headers={"Authorization": "Bearer mock-organization"}
    )
    get, cancel = (
        envelope(f"tasks/{verb}", {"id": "@INPUT@"}, "@ID@") for verb in ("get", "cancel")
    )
    return [
        Row("`document_fetch`", fetch),
        Row("`liturgical_readings`", Load(send("liturgical_readings"), days, "Gospel")),
        Row("`saints_of_the_day`", Load(send("saints_of_the_day"), days, "Saint")),
        Row("`tasks/get`", Load(get, [], '"author"'), needs_tasks=True),
        Row("`tasks/cancel`, refused", Load(cancel, [], "Invalid state"), needs_tasks=True),
        Row("a 429", refused, LIMITS[:2]),
        Row("`document_search`", Load(send("document_search"), queries(fresh), '"title"')),
        Row("`catholic_qa`", Load(send("catholic_qa"), questions(fresh), "cited_text")),
        Row("`document_fetch`, with the log on", fetch, log=True),
        Row("`document_fetch`, spec profile, 0.3", fetch, spec),
        Row(
            "`document_fetch`, spec profile, 1.0",
            replace(fetch, body=send_1_0("document_fetch"), headers={"A2A-Version": "1.0"}),
            spec,
        ),
    ]


def task_ids(server: Server) -> list[str]:
    bodies = (
        send("document_fetch", passage, str(n)) for n, passage in enumerate(passage_ids() * 10)
    )
    return [server.json("POST", ENDPOINT, body)["result"]["id"] for body in bodies]


def measure(bench: Bench, row: Row, seconds: int) -> Result:
    """On a new server, so that no query has been seen before. One call loads the fixtures."""
    with bench.mock(*row.flags, log=row.log) as server:
        server.json("POST", ENDPOINT, send("document_search", "grace"))
        load = replace(row.load, inputs=task_ids(server)) if row.needs_tasks else row.load
        return drive(server, load, seconds, bench.scratch)


def report(bench: Bench, only: str = "") -> Iterator[str]:
    rounds, seconds = (1, 1) if bench.quick else (3, 3)
    ours = [row for row in rows(150_000 * seconds) if only in row.name]
    peers = Load(send_1_0("document_fetch"), passage_ids(), "TASK_STATE_COMPLETED", "/a2a")
    results: defaultdict[str, list[Result]] = defaultdict(list)
    with bench.aimock() as aimock, bench.nginx() as nginx:
        drive(aimock, peers, 3 * seconds, bench.scratch)
        for _ in range(rounds):
            results["aimock"].append(drive(aimock, peers, seconds, bench.scratch))
            static = replace(peers, expected="completed")
            results["nginx, a static body"].append(drive(nginx, static, seconds, bench.scratch))
            for row in ours:
                results[row.name].append(measure(bench, row, seconds))

    baseline = median(result.cpu_us for result in results["aimock"])
    yield (
        "| request | CPU µs | requests a CPU second | times aimock | p99 ms "
        "| replies that counted |"
    )
    yield "|---|--:|--:|--:|--:|--:|"
    for name, runs in results.items():
        cpu, p99 = median(run.cpu_us for run in runs), median(run.p99_ms for run in runs)
        share = sum(run.right for run in runs) / sum(run.replies for run in runs)
        speed = f"{cpu:.1f} | {1e6 / cpu:,.0f} | {baseline / cpu:.1f}"
        yield f"| {name} | {speed} | {p99:.2f} | {share:.1%} |"
