"""Mixed load with a short task lifetime: no surprise, flat memory, and no task lost early."""

import heapq
import random
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import median

import pytest
from oauth_calls import authorize, redeem, redirected, register
from wire import A2A, KIB, MIB, get_task, http, list_tasks, padding, send

TTL = 2
CLIENTS = 4
# Keeps the live tasks far inside --task-memory, so that only a leak can fill it.
MOST_ROUNDS_A_SECOND = 40
WORDS = ["grace", "baptism", "prayer", "Mary", "conscience", "Eucharist", "hope", "work", "peace"]


def messages(rng):
    """One for each skill, one that fails, and one that is long."""
    topic = " and ".join(rng.sample(WORDS, 2))
    date = f"{rng.randint(1970, 2199)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    return [
        (f"What does the Church teach about {topic}?", "catholic_qa", "completed"),
        (topic, "document_search", "completed"),
        ("12345", "document_fetch", "completed"),
        (date, "liturgical_readings", "completed"),
        (date, "saints_of_the_day", "completed"),
        ("mock:failed-task", "catholic_qa", "failed"),
        (padding(rng.randint(2, 4) * KIB), "document_fetch", "completed"),
    ]


def other_traffic(rng):
    """Requests, each with the statuses that it may get."""
    return [
        (send(token=f"mock-pro-{rng.randrange(50)}"), {200, 429}),
        (send(token="mock-expired"), {401}),
        (send(token="mock-free"), {403}),
        (http("POST", A2A, "{"), {401}),
        (http("GET", "/.well-known/agent.json"), {200}),
        (http("GET", "/_mock/requests?limit=2"), {200}),
    ]


class Load:
    def __init__(self, server, seed):
        self.server, self.connection = server, server.connect()
        self.rng, self.seen = random.Random(seed), Counter()
        # When to read each task again, when it was sent and acknowledged, and the task.
        self.due = []

    def run(self, goes_on):
        while goes_on():
            started = time.monotonic()
            self.send_messages()
            self.read_tasks()
            self.do_the_rest()
            if self.rng.random() < 0.05:
                self.use_a_sandbox()
            time.sleep(max(0, started + 1 / MOST_ROUNDS_A_SECOND - time.monotonic()))
        return self.seen

    def send_messages(self):
        batch, sent = messages(self.rng) * 3, time.monotonic()
        replies = self.connection.ask_all(send(text, skill) for text, skill, _ in batch)
        for reply, (_, _, state) in zip(replies, batch, strict=True):
            task = reply.task
            assert task["status"]["state"] == state
            read_at = sent + self.rng.uniform(0, 1.2 * TTL)
            heapq.heappush(self.due, (read_at, sent, time.monotonic(), task["id"], reply.body))

    def read_tasks(self):
        """The bounds hold however late a busy machine runs either side."""
        asked, batch = time.monotonic(), []
        while self.due and self.due[0][0] < asked:
            batch.append(heapq.heappop(self.due)[1:])
        replies = self.connection.ask_all(get_task(task_id) for _, _, task_id, _ in batch)
        for reply, (sent, acknowledged, _, body) in zip(replies, batch, strict=True):
            if reply.is_refusal:
                assert reply.json["error"]["code"] == -32001
                assert time.monotonic() >= sent + TTL, "a task was lost before it expired"
            else:
                assert reply.body == body
                assert asked <= acknowledged + TTL, "a task outlived --task-ttl"
            self.seen["expired" if reply.is_refusal else "read"] += 1

    def do_the_rest(self):
        requests, allowed = zip(*other_traffic(self.rng), strict=True)
        for reply, statuses in zip(self.connection.ask_all(requests), allowed, strict=True):
            assert reply.status in statuses and (reply.status != 200 or not reply.is_refusal)
            self.seen[reply.status] += 1

    def use_a_sandbox(self):
        """As one test of a suite would: with a login and a fault, on new connections."""
        server, profile = self.server, self.rng.choice(["magisterium", "spec"])
        sandbox = server.control("POST", "sandboxes", {"profile": profile})["id"]
        client_id = server.ask(register("a:", base=f"/sandbox/{sandbox}")).json["client_id"]
        code = redirected(server.ask(authorize(client_id)))["code"]
        token = server.ask(redeem(client_id, code)).json["access_token"]
        fault = {"then": {"fault": "rate-limited"}, "times": 1}
        server.control("POST", "overrides", fault, sandbox)
        assert server.ask(send(token=token)).status == 429
        assert server.ask(send(token=token)).task
        assert server.ask(list_tasks(token)).is_refusal == (profile != "spec")
        server.control("DELETE", f"sandboxes/{sandbox}")
        self.seen["sandboxes"] += 1


def test_mixed_load(serve, pytestconfig):
    flags = ["--task-ttl", f"{TTL}s", "--task-memory", "32MiB", "--rate-window", "20s"]
    server, memory, done = serve(*flags, stderr=subprocess.DEVNULL), [], False
    with ThreadPoolExecutor(CLIENTS) as pool:
        loads = [pool.submit(Load(server, seed).run, lambda: not done) for seed in range(CLIENTS)]

        def keep_loading(until):
            while not until() and not wait(loads, 0.25, "FIRST_COMPLETED").done:
                memory.append(server.resident_mib())

        try:
            # Memory is meant to grow until the journal is full and the first tasks have expired.
            warm = time.monotonic() + 2 * TTL
            keep_loading(lambda: time.monotonic() > warm and server.journal()["dropped"])
            memory.clear()
            end = time.monotonic() + pytestconfig.option.soak
            keep_loading(lambda: time.monotonic() > end)
        finally:
            done = True
    seen = sum((load.result() for load in loads), Counter())

    fifths = [median(memory[n * len(memory) // 5 : (n + 1) * len(memory) // 5]) for n in range(5)]
    print(f"{server.journal()['received']} requests, {dict(seen)}; MiB in each fifth: {fifths}")
    assert all(seen[outcome] for outcome in ["read", "expired", "sandboxes", 200, 401, 403, 429])
    assert fifths[-1] <= fifths[1] + 10
    assert server.peak_mib() < 150


@pytest.mark.parametrize("size", [2 * KIB, MIB], ids=["small", "large"])
def test_expired_tasks_give_their_memory_back_to_the_system(serve, size):
    server = serve("--freeze", "--task-memory", "200MiB")
    replies = server.connect().ask_all(send(padding(size)) for _ in range(200 * MIB // KIB))
    assert any(reply.says("task memory") for reply in replies)
    full = server.resident_mib()
    assert full > 180

    # No request follows, so a server that has gone idle must do it unprompted.
    server.advance(24 * 3600)
    server.eventually(lambda: server.resident_mib() < 90, within=30)
    print(f"{full} MiB when full, then {server.resident_mib()}")
