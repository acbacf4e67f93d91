"""Starts the mock and its peers on one core, and reads what they use from /proc."""

import http.client
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SERVER_CORE, *_, CLIENT_CORE = sorted(os.sched_getaffinity(0))
ENDPOINT = "/api/v1/a2a"
# The limiter does its whole work for mock-pro and never refuses; mock-organization is refused.
LIMITS = ("--rate-limit", "pro=1000000/1000000,organization=1/1", "--rate-window", "1s")


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int
    launched: float

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @cached_property
    def connection(self) -> http.client.HTTPConnection:
        while self.process.poll() is None and time.perf_counter() < self.launched + 60:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            try:
                connection.connect()
            except ConnectionRefusedError:
                time.sleep(0.0002)
            else:
                return connection
        raise RuntimeError(f"{self.process.args!r} did not start")

    def request(
        self, verb: str, path: str, body: str = "", headers: dict[str, str] | None = None
    ) -> tuple[http.client.HTTPResponse, bytes]:
        usual = {"Authorization": "Bearer mock-pro", "Content-Type": "application/json"}
        self.connection.request(verb, path, body.encode(), usual | (headers or {}))
        reply = self.connection.getresponse()
        return reply, reply.read()

    def json(self, verb: str, path: str, body: str = "") -> Any:
        reply, content = self.request(verb, path, body)
        if reply.status >= 300:
            raise RuntimeError(f"{verb} {path}: HTTP {reply.status} {content[:200]!r}")
        return json.loads(content or "null")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self) -> int:
        return self.status_bytes("VmRSS")

    def private_bytes(self) -> int:
        """Leaves out the binary's own pages, which processes share and the system can drop."""
        return self.status_bytes("RssAnon")

    def status_bytes(self, name: str) -> int:
        words = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(words[words.index(f"{name}:") + 1]) * 1024


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def launch(command: list[str], port: int, log: Path | None = None) -> Iterator[Server]:
    with (log or Path(os.devnull)).open("wb") as output:
        launched = time.perf_counter()
        pinned = ["taskset", "-c", str(SERVER_CORE), *command]
        process = subprocess.Popen(pinned, stdout=output, stderr=output)
    try:
        yield Server(process, port, launched)
    finally:
        process.kill()
        process.wait()


@dataclass
class Bench:
    binary: Path
    scratch: Path
    quick: bool

    @contextmanager
    def mock(self, *flags: str, log: bool = False) -> Iterator[Server]:
        port = free_port()
        command = [str(self.binary), "--port", str(port), *flags, *([] if log else ["--quiet"])]
        with launch(command, port, self.scratch / "log" if log else None) as server:
            yield server

    @contextmanager
    def aimock(self) -> Iterator[Server]:
        """Answers SendMessage at /a2a with a completed task of about 2 KB."""
        artifacts = [{"parts": [{"text": "An answer. " * 150}]}]
        agent = {"name": "peer", "tasks": [{"pattern": "", "artifacts": artifacts}]}
        config, port = self.scratch / "aimock.json", free_port()
        config.write_text(json.dumps({"a2a": {"agents": [agent]}}))
        program = ROOT / "benches/node_modules/.bin/aimock"
        with launch(["node", str(program), "-c", str(config), "-p", str(port)], port) as server:
            yield server

    @contextmanager
    def nginx(self) -> Iterator[Server]:
        """Answers anything with the same 2 KB: the ceiling for any server."""
        body, port = json.dumps({"state": "completed", "text": "An answer. " * 180}), free_port()
        config = self.scratch / "nginx.conf"
        config.write_text(f"""
            daemon off; master_process off; pid {self.scratch}/nginx.pid; events {{}}
            http {{
                access_log off; keepalive_requests 100000000; default_type application/json;
                server {{ listen 127.0.0.1:{port}; location / {{ return 200 '{body}'; }} }}
            }}""")
        with launch(["nginx", "-e", "stderr", "-c", str(config)], port) as server:
            yield server
