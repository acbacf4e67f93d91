"""The pytest plugin: a sandbox for each test, and a failure for each error finding."""

import os
import shlex
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from . import ControlError, Finding, FindingWarning, Sandbox, Server, StartError
from ._report import describe, describe_finding

LONGEST_NAME = 500
SETTINGS = {
    "url": "base URL of a running mock, to use instead of starting one",
    "control_token": "the mock's --control-token",
    "args": "flags for the mock that is started, such as '--fixtures tests/data'",
}


@dataclass
class Judge:
    """Reports each of a sandbox's findings once."""

    item: pytest.Item
    sandbox: Sandbox
    reported: set[str] = field(default_factory=set)
    has_shown_traffic: bool = False

    def judge(self) -> None:
        findings = self._new_findings()
        if any(finding["severity"] == "error" for finding in findings):
            pytest.fail(self._describe(findings), pytrace=False)
        path, line, _ = self.item.reportinfo()
        for finding in findings:
            text = describe_finding(finding)
            warnings.warn_explicit(text, FindingWarning, str(path), (line or 0) + 1)

    def explain(self, phase: str) -> None:
        """Adds the findings and the traffic to a test that has failed for a reason of its own."""
        if not self.has_shown_traffic:
            self.item.add_report_section(phase, "magisterium", self._describe(self._new_findings()))

    def _new_findings(self) -> list[Finding]:
        findings = [
            finding
            for finding in self.sandbox.verdict()["findings"]
            if not finding["allowed"] and finding["code"] not in self.reported
        ]
        self.reported.update(finding["code"] for finding in findings)
        return findings

    def _describe(self, findings: list[Finding]) -> str:
        self.has_shown_traffic = True
        return describe(findings, self.sandbox.requests(brief=True))


JUDGE = pytest.StashKey[Judge]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("magisterium", "magisterium-mock")
    for name, text in SETTINGS.items():
        option, variable = f"--magisterium-{name.replace('_', '-')}", _variable(name)
        group.addoption(option, metavar=name.upper(), help=f"{text} (or {variable})")
        parser.addini(f"magisterium_{name}", text)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "magisterium(allow=[], **settings): finding codes that do not fail the test, and settings "
        "for its sandbox, such as now, freeze and seed",
    )


@pytest.fixture(scope="session")
def magisterium_server(pytestconfig: pytest.Config) -> Iterator[Server]:
    """The mock that this process's tests share."""
    with _plain_errors(), _open_server(pytestconfig) as server:
        yield server


@pytest.fixture
def magisterium(magisterium_server: Server, request: pytest.FixtureRequest) -> Iterator[Sandbox]:
    """A fresh sandbox of the mock. An error finding fails the test."""
    item = request.node
    allowed, settings = _read_markers(item)
    with _plain_errors(), magisterium_server.sandbox(**settings) as sandbox:
        sandbox.allow(*allowed)
        judge = item.stash[JUDGE] = Judge(item, sandbox)
        yield sandbox
        del item.stash[JUDGE]
        # For what other fixtures sent as they were torn down.
        judge.judge()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Runs only after a test's body has passed, and still counts as part of the test."""
    if JUDGE in item.stash:
        with _plain_errors():
            item.stash[JUDGE].judge()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    if call.excinfo is not None and JUDGE in item.stash:
        # An exception here would end the run. Teardown reports a mock that is gone.
        with suppress(ControlError):
            item.stash[JUDGE].explain(call.when)


def _open_server(config: pytest.Config) -> AbstractContextManager[Server]:
    (url, _), (token, _), (args, folder) = (_setting(config, name) for name in SETTINGS)
    if url:
        return Server.attach(url, control_token=token)
    return Server.start(*shlex.split(args), cwd=folder, control_token=token)


def _setting(config: pytest.Config, name: str) -> tuple[str, Path]:
    """A setting, and the folder that paths in it start from."""
    given = config.getoption(f"magisterium_{name}") or os.environ.get(_variable(name))
    configured = config.getini(f"magisterium_{name}")
    if configured and not given:
        return configured, config.inipath.parent if config.inipath else config.rootpath
    return given or "", config.invocation_params.dir


def _variable(name: str) -> str:
    return f"MAGISTERIUM_MOCK_{name.upper()}"


def _read_markers(item: pytest.Item) -> tuple[list[str], dict[str, object]]:
    """Allowed codes add up. For a setting, the marker closest to the test wins."""
    allowed: list[str] = []
    settings: dict[str, object] = {}
    for marker in item.iter_markers("magisterium"):
        if marker.args:
            pytest.fail("the magisterium marker takes keywords, such as allow=", pytrace=False)
        own = dict(marker.kwargs)
        codes = own.pop("allow", [])
        allowed += [codes] if isinstance(codes, str) else codes
        settings = own | settings
    return allowed, {"name": item.nodeid[-LONGEST_NAME:]} | settings


@contextmanager
def _plain_errors() -> Iterator[None]:
    """A traceback would bury the cause, and print the control token among the arguments."""
    try:
        yield
    except (ControlError, StartError) as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
