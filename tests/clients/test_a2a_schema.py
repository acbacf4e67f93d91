"""Replies against the JSON Schema of the A2A specification, version 0.2.6."""

import json
from uuid import uuid4

import jsonschema
import pytest
import requests
from support import ROOT, call

SCHEMA = json.loads((ROOT / "../shared/schemas/a2a-0.2.6.schema.json").read_text())


def validate(value, definition):
    # The schema's root accepts anything.
    jsonschema.validate(value, SCHEMA | {"$ref": f"#/definitions/{definition}"})


def rpc(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def send(text, skill="catholic_qa"):
    message = {"kind": "message", "role": "user", "messageId": str(uuid4())}
    content = {"parts": [{"kind": "text", "text": text}], "metadata": {"skillId": skill}}
    return rpc("message/send", message=message | content)


def post(sandbox, body, token="mock-unlimited"):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return requests.post(f"{sandbox.url}/api/v1/a2a", body, headers=headers, timeout=30).json()


def valid_task(sandbox, body, definition):
    reply = post(sandbox, body)
    validate(reply, definition)
    validate(reply["result"], "Task")
    return reply["result"]


@pytest.mark.parametrize("mock_url", [[], ["--compat-discovery"]], indirect=True)
def test_the_card(mock_url):
    validate(call("GET", f"{mock_url}/.well-known/agent.json"), "AgentCard")


@pytest.mark.parametrize(
    ("skill", "text", "expected"),
    [
        ("catholic_qa", "What does the Church teach about the Real Presence?", "cited_text"),
        ("catholic_qa", "xyzzy", "catholic_qa_response"),
        ("document_search", "Eucharist", "https://magisterium.example/"),
        ("document_search", "xyzzy", '"results": []'),
        ("document_fetch", "12345", "Lumen Gentium"),
        ("document_fetch", "xyzzy", "Document not found."),
        ("liturgical_readings", "Easter Sunday 2026", "2026-04-05"),
        ("liturgical_readings", "xyzzy", "No mass readings found."),
        ("saints_of_the_day", "2026-03-19", "Joseph"),
        ("saints_of_the_day", "xyzzy", "No martyrology data found."),
    ],
)
def test_each_skills_hit_and_miss(sandbox, skill, text, expected):
    task = valid_task(sandbox, send(text, skill), "SendMessageSuccessResponse")
    assert expected in json.dumps(task["artifacts"])
    assert valid_task(sandbox, rpc("tasks/get", id=task["id"]), "GetTaskSuccessResponse") == task


def test_a_failed_task(sandbox):
    task = valid_task(sandbox, send("mock:failed-task"), "SendMessageSuccessResponse")
    assert task["status"]["state"] == "failed"


@pytest.mark.parametrize("state", ["submitted", "working", "input-required"])
def test_a_planted_task_and_its_cancellation(sandbox, state):
    planted = sandbox.control("tasks", {"account": "mock-unlimited", "state": state})
    validate(planted, "Task")
    assert planted["status"]["state"] == state
    task = valid_task(sandbox, rpc("tasks/cancel", id=planted["id"]), "CancelTaskSuccessResponse")
    assert task["status"]["state"] == "canceled"


# The specification's definitions for -32002 to -32005 mean something else.
@pytest.mark.parametrize(
    ("code", "definition", "body", "token"),
    [
        (-32700, "JSONParseError", "{", "mock-pro"),
        (-32600, "InvalidRequestError", "{}", "mock-pro"),
        (-32601, "MethodNotFoundError", rpc("tasks/list"), "mock-pro"),
        (-32602, "InvalidParamsError", rpc("tasks/get"), "mock-pro"),
        (-32603, "InternalError", send("mock:internal-error"), "mock-pro"),
        (-32001, "TaskNotFoundError", rpc("tasks/get", id="none"), "mock-pro"),
        (-32002, "JSONRPCError", send("grace", "no_such_skill"), "mock-pro"),
        (-32003, "JSONRPCError", send("mock:rate-limited"), "mock-pro"),
        (-32004, "JSONRPCError", send("grace"), "mock-expired"),
        (-32005, "JSONRPCError", send("grace"), "mock-free"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_each_error(sandbox, code, definition, body, token):
    reply = post(sandbox, body, token)
    validate(reply, "JSONRPCErrorResponse")
    validate(reply["error"], definition)
    assert reply["error"]["code"] == code
