"""Findings and traffic, as text for a test's report."""

from collections.abc import Sequence

from ._replies import Finding, RecordedRequest

NEWEST_SHOWN = 20


class FindingWarning(UserWarning):
    """The client probably does not do what its author meant."""


def describe_finding(finding: Finding) -> str:
    requests = " ".join(f"#{id}" for id in finding["requests"])
    unlisted = finding["count"] - len(finding["requests"])
    return _lines(
        f"{finding['severity']} {finding['code']}: {finding['message']}",
        f"  requests: {requests}" + (f" and {unlisted} more" if unlisted else ""),
        f"  clause: {finding['clause']}",
        f"  fix: {finding['fix']}",
    )


def describe(findings: Sequence[Finding], requests: Sequence[RecordedRequest]) -> str:
    """The findings, then the requests that they cite and the newest others."""
    wanted = {id for finding in findings for id in finding["requests"]}
    wanted |= {request["id"] for request in requests[-NEWEST_SHOWN:]}
    shown = [_describe_request(request) for request in requests if request["id"] in wanted]
    traffic = _lines(f"traffic ({len(shown)} of {len(requests)} requests):", *shown)
    return "\n\n".join([*map(describe_finding, findings), traffic])


def _describe_request(request: RecordedRequest) -> str:
    words = [
        f"  #{request['id']} {request['time']} {request.get('status', '---')}",
        request.get("method") or f"{request['verb']} {request['path']}",
        request.get("skill"),
        "input" in request and f'"{request["input"]}"',
        "account" in request and f"as {request['account']}",
        f"-> {request.get('refusal') or request['outcome']}",
        "fault" in request and f"[fault {request['fault']}]",
        *(f"| {note.get('code') or note['text']}" for note in request["notes"]),
    ]
    return " ".join(word for word in words if isinstance(word, str))


def _lines(*lines: str) -> str:
    """Escapes control characters, since some of the text is a client's."""
    escaped = ("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines)
    return "\n".join(escaped)
