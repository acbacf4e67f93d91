"""Request bodies, varied inputs for them, and wrk to send them."""

import json
import random
import re
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from servers import CLIENT_CORE, ENDPOINT, ROOT, Server

QUESTIONS = (
    "What does the Church teach about {}?",
    "Can you explain {}?",
    "Why do Catholics believe in {}?",
    "What is meant by {}?",
    "How should I understand {}?",
    "Tell me about {}",
)
DATE_FORMS = ("%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "What are the readings for %A, %d %B %Y?")
CELEBRATIONS = ("Easter", "Christmas", "Ash Wednesday", "the 3rd Sunday of Advent", "Pentecost")


def envelope(method: str, params: dict[str, Any], request_id: str | int = 1) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "method": method, "params": params})


def send(skill: str, text: str = "@INPUT@", message_id: str = "@ID@") -> str:
    parts = [{"kind": "text", "text": text}]
    message = {"role": "user", "kind": "message", "messageId": message_id, "parts": parts}
    return envelope("message/send", {"message": message | {"metadata": {"skillId": skill}}})


def send_1_0(skill: str) -> str:
    message = {"role": "ROLE_USER", "messageId": "@ID@", "parts": [{"text": "@INPUT@"}]}
    return envelope("SendMessage", {"message": message | {"metadata": {"skillId": skill}}})


@cache
def passages() -> list[dict[str, Any]]:
    files = sorted((ROOT / "fixtures").glob("*.json"))
    return [entry for file in files for entry in json.loads(file.read_text()).get("documents", [])]


def distinct(count: int, make: Callable[[random.Random], str]) -> list[str]:
    chance = random.Random(1)
    found: dict[str, None] = {}
    while len(found) < count:
        found[make(chance)] = None
    return list(found)


def phrases(texts: Iterable[str]) -> Callable[[random.Random], str]:
    """Two short runs of words from one text, so that every query is new and finds something."""
    sources = [words for text in texts if len(words := re.findall(r"[A-Za-z]+", text)) > 8]

    def make(chance: random.Random) -> str:
        words = chance.choice(sources)
        starts = sorted(chance.sample(range(len(words) - 2), 2))
        return " ".join(word for at in starts for word in words[at : at + chance.randint(2, 3)])

    return make


def queries(count: int) -> list[str]:
    return distinct(count, phrases(passage["text"] for passage in passages()))


def questions(count: int) -> list[str]:
    phrase = phrases(passage["text"] for passage in passages())
    return distinct(count, lambda chance: chance.choice(QUESTIONS).format(phrase(chance)))


def dates(count: int) -> list[str]:
    def make(chance: random.Random) -> str:
        day = date(1970, 1, 1) + timedelta(days=chance.randrange(84_000))
        return day.strftime(chance.choice([*DATE_FORMS, f"{chance.choice(CELEBRATIONS)} %Y"]))

    return distinct(count, make)


def passage_ids() -> list[str]:
    return [str(passage["id"]) for passage in passages()]


@dataclass
class Load:
    """One kind of request. Only a reply that holds `expected` counts."""

    body: str
    inputs: list[str]
    expected: str
    path: str = ENDPOINT
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Result:
    replies: int
    right: int
    cpu_seconds: float
    p99_ms: float

    @property
    def cpu_us(self) -> float:
        return self.cpu_seconds / self.right * 1e6


def drive(server: Server, load: Load, seconds: int, scratch: Path) -> Result:
    """Sends the load over 32 connections, from the other core."""
    inputs = scratch / "inputs"
    inputs.write_text("\n".join(load.inputs))
    headers = {"Authorization": "Bearer mock-pro", "Content-Type": "application/json"}
    flags = [f"-H{name}: {value}" for name, value in (headers | load.headers).items()]
    command = ["taskset", "-c", str(CLIENT_CORE), "wrk", "-t1", "-c32", f"-d{seconds}s", *flags]
    command += ["-s", str(ROOT / "benches/load.lua"), server.url + load.path, "--"]
    # Waits for the server, and drops a connection that a peer would time out meanwhile.
    server.connection.close()
    before = server.cpu_seconds()
    output = subprocess.check_output([*command, load.body, inputs, load.expected], text=True)
    replies, right, broken, p99_us = map(int, output.splitlines()[-1].split())
    if broken or right < 0.9 * replies or not right:
        raise RuntimeError(f"{right} of {replies} replies were right, {broken} broke: {load.body}")
    return Result(replies, right, server.cpu_seconds() - before, p99_us / 1000)
