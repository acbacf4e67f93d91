"""Replies of the control API, with the names that `/_mock/openapi.json` gives them."""

from typing import Literal, TypedDict


class Finding(TypedDict):
    code: str
    severity: Literal["error", "warning"]
    allowed: bool
    count: int
    requests: list[int]
    message: str
    clause: str
    fix: str


class Verdict(TypedDict):
    ok: bool
    requests: int
    findings: list[Finding]


class _Note(TypedDict):
    text: str


class Note(_Note, total=False):
    code: str


class _RecordedRequest(TypedDict):
    id: int
    time: str
    verb: str
    path: str
    outcome: str
    notes: list[Note]


class RecordedRequest(_RecordedRequest, total=False):
    headers: dict[str, str]
    body: str
    account: str
    method: str
    skill: str
    input: str
    overrideId: int
    fault: str
    status: int
    reply: str
    durationMs: float
    errorCode: int
    refusal: str
