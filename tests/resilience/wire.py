"""HTTP over bare sockets: it pipelines for speed, and sends what no library would."""

import itertools
import json
import socket
from dataclasses import dataclass

A2A = "/api/v1/a2a"
JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
KIB = 1 << 10
MIB = 1 << 20
# Only ever reached by a test that is failing.
PATIENCE = 60

message_ids = itertools.count()


def as_bytes(value):
    if isinstance(value, dict):
        value = json.dumps(value, separators=(",", ":"))
    return value.encode() if isinstance(value, str) else value


def http(verb, path, body=b"", media_type=JSON, **headers):
    body = as_bytes(body)
    headers = {"Host": "localhost", "Content-Type": media_type, **headers}
    lines = [b"%b %b HTTP/1.1" % (verb.encode(), as_bytes(path))]
    lines += [b"%b: %b" % (name.encode(), as_bytes(value)) for name, value in headers.items()]
    return b"\r\n".join([*lines, b"Content-Length: %d" % len(body), b"", body])


def call(method, params, token="mock-unlimited", **headers):
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return http("POST", A2A, body, Authorization=f"Bearer {token}", **headers)


def list_tasks(token="mock-unlimited"):
    """In A2A 1.0, which respells messages that were sent in 0.3."""
    return call("ListTasks", {"includeArtifacts": True}, token, **{"A2A-Version": "1.0"})


def send(content="12345", skill="document_fetch", token="mock-unlimited", **fields):
    """A `message/send` of a text, or of a list of parts."""
    message = {
        "role": "user",
        "kind": "message",
        "messageId": f"m{next(message_ids)}",
        "parts": [{"kind": "text", "text": content}] if isinstance(content, str) else content,
        "metadata": {"skillId": skill},
        **fields,
    }
    return call("message/send", {"message": message}, token)


def get_task(task_id, token="mock-unlimited"):
    return call("tasks/get", {"id": task_id}, token)


def padding(size):
    """A text that nearly fills a body of this size."""
    return "x" * (size - KIB)


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def task(self):
        assert self.status == 200 and not self.is_refusal, self
        return self.json["result"]

    @property
    def is_refusal(self):
        is_redirected_error = b"error=" in self.headers.get(b"location", b"")
        return self.status >= 400 or b'"error":{' in self.body[:64] or is_redirected_error

    def says(self, words):
        return words.encode() in self.body

    def __repr__(self):
        return f"{self.status} {self.headers.get(b'location', self.body)[:400]}"


class Connection:
    def __init__(self, port, receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(("127.0.0.1", port))
        self.reader = self.socket.makefile("rb")

    def write(self, data):
        self.socket.sendall(data)
        return self

    def read_head(self):
        status = self.reader.readline()
        if not status:
            raise ConnectionResetError("closed with no reply")
        lines = itertools.takewhile(bytes.strip, self.reader)
        return int(status.split()[1]), dict(line.strip().split(b": ", 1) for line in lines)

    def read(self):
        status, headers = self.read_head()
        return Reply(status, headers, self.reader.read(int(headers.get(b"content-length", 0))))

    def ask(self, request):
        return self.write(request).read()

    def ask_all(self, requests):
        """Yields the replies. A batch fits the socket's buffers, so neither side can block."""
        requests = iter(requests)
        for first in requests:
            batch = [first, *itertools.islice(requests, min(63, 32 * KIB // len(first)))]
            self.write(b"".join(batch))
            yield from [self.read() for _ in batch]

    def close(self):
        self.reader.close()
        self.socket.close()
