"""Start or attach to magisterium-mock, and control its sandboxes.

>>> with Server.start() as server, server.sandbox(freeze=True) as sandbox:
...     sandbox.override(fault="internal-error", times=1)
"""

from ._api import ControlError
from ._process import StartError, find_binary
from ._replies import Finding, Note, RecordedRequest, Verdict
from ._report import FindingWarning
from ._sandbox import Sandbox
from ._server import Server

__all__ = [
    "ControlError",
    "Finding",
    "FindingWarning",
    "Note",
    "RecordedRequest",
    "Sandbox",
    "Server",
    "StartError",
    "Verdict",
    "find_binary",
]
