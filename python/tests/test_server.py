"""Starting a server, attaching to one, and leaving nothing behind."""

import json
import socket
import time
from urllib.parse import urlsplit

import pytest
from magisterium_mock import ControlError, Server

USES_THE_FIXTURE = "def test_it(magisterium): magisterium.advance(1)"


@pytest.fixture(scope="module")
def guarded():
    with Server.start(control_token="sesame") as server:
        yield server


@pytest.mark.parametrize("way", ["option", "ini", "variable"])
def test_attaching_names_a_sandbox_after_each_test_and_deletes_it(
    suite, pytester, monkeypatch, guarded, way
):
    args = ["-n", "2"]
    for name, value in {"url": guarded.url + "/", "control_token": "sesame"}.items():
        if way == "variable":
            monkeypatch.setenv(f"MAGISTERIUM_MOCK_{name.upper()}", value)
        elif way == "option":
            args.append(f"--magisterium-{name.replace('_', '-')}={value}")
        else:
            args += ["-o", f"magisterium_{name}={value}"]
    source = f"""
import pytest

@pytest.mark.parametrize("case", ["short", "long" * 200])
def test_it(magisterium, request, case):
    assert magisterium.url.startswith("{guarded.url}/")
    names = {{s["id"]: s.get("name") for s in magisterium.call("GET", "sandboxes")["sandboxes"]}}
    assert names[magisterium.id] == request.node.nodeid[-500:]
"""
    suite(source, *args).assert_outcomes(passed=2)
    with guarded.sandbox() as own:
        assert [s["id"] for s in own.call("GET", "sandboxes")["sandboxes"]] == [own.id]


def test_a_wrong_control_token_is_named_but_not_shown(suite, monkeypatch, guarded):
    monkeypatch.setenv("MAGISTERIUM_MOCK_CONTROL_TOKEN", "barley")
    result = suite(USES_THE_FIXTURE, f"--magisterium-url={guarded.url}", "--showlocals")
    result.assert_outcomes(errors=1)
    assert "--control-token" in result.stdout.str()
    assert "barley" not in result.stdout.str()


def test_a_url_that_is_not_the_mocks_is_explained(guarded):
    for url, cause in [(f"{guarded.url}/api/v1/a2a", "base URL"), ("mock:8080", "expected a URL")]:
        with pytest.raises(ControlError, match=cause), Server.attach(url) as s, s.sandbox():
            pass


def test_flags_in_the_ini_file_take_paths_from_its_folder(pytester, monkeypatch):
    pytester.makeini("[pytest]\nmagisterium_args = --fixtures 'my data' --seed 1")
    document = {"id": "doc-1", "title": "Handbook", "author": "A", "ref": "1", "text": "Park here."}
    (pytester.mkdir("my data") / "a.json").write_text(json.dumps({"documents": [document]}))
    test = pytester.mkdir("tests") / "test_it.py"
    test.write_text("""
def test_it(magisterium):
    task = magisterium.plant_task("completed", skill="document_fetch", text="doc-1")
    assert "Park here." in str(task["artifacts"])
""")
    monkeypatch.chdir(test.parent)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_server_that_cannot_start_says_why(suite):
    result = suite(USES_THE_FIXTURE, "--magisterium-args=--fixtures nowhere")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["magisterium-mock did not start: *nowhere*"])


def test_only_a_test_that_uses_the_fixture_needs_a_server(suite, monkeypatch):
    monkeypatch.setenv("MAGISTERIUM_MOCK_BIN", "missing")
    result = suite("def test_plain(): pass\n" + USES_THE_FIXTURE)
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["cannot run *missing*"])


def test_path_proxies_and_a_port_in_the_environment_do_not_matter(suite, monkeypatch, guarded):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("MAGISTERIUM_MOCK_HTTP_PORT", str(urlsplit(guarded.url).port))
    for name in ["http_proxy", "HTTP_PROXY", "all_proxy"]:
        monkeypatch.setenv(name, guarded.url)
    suite(USES_THE_FIXTURE).assert_outcomes(passed=1)


def test_control_calls_do_not_follow_the_public_url(guarded):
    with Server.start("--public-url", guarded.url) as server, server.sandbox() as sandbox:
        assert sandbox.url.startswith(guarded.url)
        assert sandbox.verdict()["ok"]


def test_a_connection_that_the_server_closed_is_replaced():
    with Server.start() as first, first.sandbox():
        port = str(urlsplit(first.url).port)
    with Server.attach(first.url) as attached:
        for _ in range(2):
            with Server.start("--port", port), attached.sandbox() as sandbox:
                assert sandbox.requests() == []


@pytest.mark.parametrize(
    "ending", ["pass", "raise KeyboardInterrupt", "os.kill(os.getpid(), signal.SIGKILL)"]
)
def test_the_server_ends_with_pytest(suite, pytester, ending):
    suite(f"""
import os, pathlib, signal

def test_it(magisterium):
    pathlib.Path("url").write_text(magisterium.url)
    {ending}
""")
    url = urlsplit((pytester.path / "url").read_text())
    with pytest.raises(ConnectionError):
        for _ in range(1000):
            with socket.socket() as probe:
                probe.connect((url.hostname, url.port))
            time.sleep(0.01)
