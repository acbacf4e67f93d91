"""A small client of the service: the code under test. Yours goes in its place."""

import json
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

RATE_LIMITED = -32003


class ServiceError(Exception):
    pass


@dataclass
class Client:
    a2a_url: str
    token: str
    sleep: Callable[[float], object] = time.sleep

    def ask(self, text: str, skill: str = "catholic_qa") -> str:
        message = {
            "kind": "message",
            "role": "user",
            "messageId": str(uuid.uuid4()),
            "parts": [{"kind": "text", "text": text}],
            "metadata": {"skillId": skill},
        }
        reply = self._send(message)
        if reply.get("error", {}).get("code") == RATE_LIMITED:
            self.sleep(reply["error"]["data"]["retryAfter"])
            reply = self._send(message)
        if "error" in reply:
            raise ServiceError(reply["error"]["message"])
        task = reply["result"]
        if task["status"]["state"] != "completed":
            raise ServiceError(f"the task is {task['status']['state']}")
        return str(task["artifacts"][0]["parts"][0]["text"])

    def _send(self, message: object) -> Any:
        call = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        try:
            response = urlopen(
                Request(self.a2a_url, json.dumps(call).encode(), headers), timeout=120
            )
        except HTTPError as refusal:
            response = refusal
        with response:
            return json.load(response)
