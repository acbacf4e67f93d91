"""Starts `magisterium-mock` from PATH on loopback, under a memory cap. Linux only."""

import contextlib
import os
import re
import resource
import subprocess
import time
from pathlib import Path

import pytest
from wire import MIB, PATIENCE, Connection, http, send

# The allocator reserves address space by the GiB, so tests hold resident memory to finer bounds.
MEMORY_CAP = 3072 * MIB


def pytest_addoption(parser):
    parser.addoption("--soak", type=float, default=15, metavar="SECONDS", help="of mixed load")
    parser.addoption("--timeouts", action="store_true", help="wait out the server's timeouts")


def pytest_configure():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Server:
    def __init__(self, flags, log, stderr=None, most_files=None):
        """The log goes to the file `log`, unless `stderr` is given; then it has every request."""
        limits = [f"--data={MEMORY_CAP}"] + [f"--nofile={most_files}"] * bool(most_files)
        command = ["prlimit", *limits, "magisterium-mock", "--port", "0", *flags]
        command += ["--quiet"] * (not stderr)
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr or file)
        self.port = int(self.process.stdout.readline().rsplit(b":", 1)[1])
        self.log = log.read_text
        self.connections = []

    def stop(self):
        if self.process.returncode is None:
            print(f"peak resident memory: {self.peak_mib()} MiB")
            self.control("GET", "health")
            self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
        assert "panicked" not in self.log()

    def connect(self, **options):
        self.connections.append(Connection(self.port, **options))
        return self.connections[-1]

    def disconnect_all(self):
        while self.connections:
            self.connections.pop().close()

    def ask(self, request):
        """One request on a connection of its own, which a refusal may close mid-request."""
        with contextlib.closing(Connection(self.port)) as connection:
            with contextlib.suppress(ConnectionError):
                connection.write(request)
            return connection.read()

    def control(self, verb, path, body=b"", sandbox=None):
        base = f"/sandbox/{sandbox}" if sandbox else ""
        reply = self.ask(http(verb, f"{base}/_mock/{path}", body))
        assert not reply.is_refusal, reply
        return reply.json if reply.body else None

    def journal(self):
        return self.control("GET", "requests?limit=0")

    def advance(self, seconds):
        self.control("POST", "clock", {"advanceSeconds": seconds})

    def assert_serves(self):
        assert self.ask(send()).task["status"]["state"] == "completed"

    def eventually(self, holds, within=PATIENCE):
        deadline = time.monotonic() + within
        while not holds():
            assert time.monotonic() < deadline, f"still not so after {within} s"
            time.sleep(0.02)

    def open_files(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def resident_mib(self):
        return self._status_mib("VmRSS")

    def peak_mib(self):
        return self._status_mib("VmHWM")

    def _status_mib(self, name):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{name}:\s*(\d+)", status)[1]) // 1024


@pytest.fixture
def serve(tmp_path):
    """Starts a server. Afterwards it must still serve, exit with 0 and have logged no panic."""
    with contextlib.ExitStack() as cleanup:

        def start(*flags, **options):
            server = Server(flags, tmp_path / "stderr", **options)
            cleanup.enter_context(server.process)
            cleanup.callback(server.process.kill)
            cleanup.callback(server.disconnect_all)
            cleanup.callback(server.stop)
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve("--freeze")
