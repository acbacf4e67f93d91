"""Run these tests with `bash .ci/run clients`, which installs each client's dependencies."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import requests

ROOT = Path(__file__).parents[2]


def python(example):
    return ROOT / f"target/ci/example-{example}/bin/python"


EXAMPLES = {
    "curl": ["bash", ROOT / "examples/curl/ask.sh"],
    "python": [python("python"), ROOT / "examples/python/ask.py"],
    "python-0.3": [python("python-0.3"), ROOT / "examples/python-0.3/ask.py"],
    "javascript": ["node", ROOT / "examples/javascript/ask.js"],
}


def call(method, url, body=None):
    reply = requests.request(method, url, json=body, timeout=30)
    assert reply.ok, reply.text
    return reply.json()


def run(*command, cwd=None, **env):
    return subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=150
    )


@dataclass
class Sandbox:
    url: str
    token: str

    def run(self, *command, **options):
        defaults = {"MAGISTERIUM_BASE_URL": self.url, "MAGISTERIUM_TOKEN": self.token}
        return run(*command, **(defaults | options))

    def control(self, path, body):
        return call("POST", f"{self.url}/_mock/{path}", body)

    def journal(self):
        return call("GET", f"{self.url}/_mock/requests")["requests"]

    def send_statuses(self):
        return [r["status"] for r in self.journal() if r.get("method") == "message/send"]

    def findings(self):
        return {f["code"] for f in call("GET", f"{self.url}/_mock/verdict")["findings"]}
