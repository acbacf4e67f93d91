"""HTTP calls to the control API. The server does all the validation."""

import json
from collections.abc import Mapping
from datetime import date, timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from queue import Empty, SimpleQueue
from selectors import EVENT_READ, DefaultSelector
from typing import Any
from urllib.parse import urlencode, urlsplit

CONNECT_TIMEOUT = 10
# Longer than the server lets a call wait for requests.
REPLY_TIMEOUT = 130


class ControlError(Exception):
    """The mock refused a control call, or could not be reached, in which case `status` is None."""

    def __init__(self, message: str, status: int | None = None, field: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.field = field


class Api:
    """Keeps a connection alive for each call in progress. `http.client` knows no proxies."""

    def __init__(self, url: str, control_token: str | None) -> None:
        self._url = urlsplit(url)
        if self._url.scheme not in ("http", "https") or not self._url.hostname:
            raise ControlError(f"expected a URL such as http://127.0.0.1:8080, not {url!r}")
        self._headers = {"Content-Type": "application/json"}
        if control_token:
            self._headers["Authorization"] = f"Bearer {control_token}"
        self._idle: SimpleQueue[HTTPConnection] = SimpleQueue()

    def call(self, verb: str, path: str, fields: Mapping[str, object]) -> Any:
        """Sends `fields` as the query of a GET, or else as the body, and returns the reply."""
        __tracebackhide__ = True
        wire, body = _to_wire(fields), None
        if verb == "GET":
            path += "?" + urlencode({name: _in_query(value) for name, value in wire.items()})
        elif wire:
            body = json.dumps(wire).encode()
        try:
            status, text = self._exchange(verb, self._url.path + path, body)
        except (OSError, HTTPException) as error:
            raise ControlError(f"cannot reach the mock at {self._url.geturl()}: {error}") from None
        try:
            reply = json.loads(text or b"null")
            if status < 300:
                return reply
            raise ControlError(reply["error"], status, reply["field"])
        except (ValueError, KeyError, TypeError):
            message = f"{self._url.geturl()} gave HTTP {status}: is it the mock's base URL?"
            raise ControlError(message, status) from None

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _exchange(self, verb: str, target: str, body: bytes | None) -> tuple[int, bytes]:
        connection = self._take_connection()
        try:
            if connection.sock is None:
                connection.connect()
                connection.sock.settimeout(REPLY_TIMEOUT)  # type: ignore[attr-defined]
            connection.request(verb, target, body, self._headers)
            response = connection.getresponse()
            text = response.read()
        except BaseException:
            connection.close()
            raise
        self._idle.put(connection)
        return response.status, text

    def _take_connection(self) -> HTTPConnection:
        try:
            connection = self._idle.get_nowait()
        except Empty:
            kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
            return kind(self._url.netloc, timeout=CONNECT_TIMEOUT)
        if connection.sock is not None:
            # An idle connection is readable only once the server has closed it.
            with DefaultSelector() as selector:
                selector.register(connection.sock, EVENT_READ)
                if selector.select(0):
                    connection.close()
        return connection


def _to_wire(fields: Mapping[str, object]) -> dict[str, object]:
    """Spells names and times as the API does, and drops None. Lists go as they are."""
    return {_camel(name): _to_json(value) for name, value in fields.items() if value is not None}


def _to_json(value: object) -> object:
    if isinstance(value, Mapping):
        return _to_wire(value)
    if isinstance(value, date):
        return value.isoformat()
    return value.total_seconds() if isinstance(value, timedelta) else value


def _in_query(value: object) -> object:
    return json.dumps(value) if isinstance(value, bool) else value


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
