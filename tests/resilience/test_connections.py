"""Clients that idle, dribble, vanish or never read, and a log that nobody reads."""

import contextlib
import signal
import socket
import struct
import subprocess
import threading
import time

import pytest
from wire import KIB, MIB, PATIENCE, get_task, http, padding, send


def reset(connection):
    connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def is_closed(connection):
    try:
        return connection.socket.recv(1, socket.MSG_PEEK) == b""
    except ConnectionError:
        return True


def await_requests(server, count):
    server.eventually(lambda: server.journal()["received"] >= count)


def fill_journal(server):
    for _ in range(16):
        server.ask(http("POST", "/elsewhere", padding(MIB)))


def test_idle_and_dribbling_connections(server):
    request = send()
    cuts = [0, 20, len(request) - 20] * 1667
    slow = [(server.connect().write(request[:cut]), request[cut:]) for cut in cuts]
    for step in range(3):
        for connection, rest in slow:
            connection.write(rest[step : step + 1])
        server.assert_serves()

    assert server.peak_mib() < 250
    assert all(connection.ask(rest[3:]).task for connection, rest in slow)


def test_an_idle_connection_does_not_keep_its_last_body(server):
    request = http("POST", "/elsewhere", padding(MIB))
    for _ in range(500):
        assert server.connect().ask(request).status == 404
    assert server.peak_mib() < 130


@pytest.mark.parametrize(("most_files", "count"), [(128, 1000), (None, 10_500)])
def test_the_stalest_connections_make_room(serve, most_files, count):
    server = serve(most_files=most_files)
    idle = [server.connect() for _ in range(count)]

    server.assert_serves()
    assert is_closed(idle[0])
    assert idle[-1].ask(send()).task
    server.eventually(lambda: "no room for another connection" in server.log())


def test_clients_that_vanish_leave_nothing_open(server):
    large = server.ask(send(padding(MIB))).task["id"]
    before = server.open_files()
    for _ in range(100):
        mid_reply = server.connect(receive_buffer=4 * KIB).write(get_task(large))
        mid_reply.read_head()
        reset(mid_reply)
        reset(server.connect().write(send()[:-5]))
        reset(server.connect().write(send("mock:hang")))
        server.connect().write(send("mock:hang")).close()

    server.assert_serves()
    server.eventually(lambda: server.open_files() <= before)
    assert server.peak_mib() < 100


@pytest.mark.parametrize("unsent", [0, 1], ids=["hung", "unfinished"])
def test_large_requests_that_stay_open(server, unsent):
    request = send("mock:hang " + padding(MIB))
    for _ in range(400):
        server.connect().write(request[: len(request) - unsent])

    server.eventually(lambda: server.ask(send(padding(MIB))).says("too many large bodies"))
    server.assert_serves()
    assert server.peak_mib() < 600
    server.disconnect_all()
    server.eventually(lambda: not server.ask(send(padding(MIB))).is_refusal)


def test_large_replies_that_nobody_reads(server):
    fill_journal(server)
    listing = http("GET", "/_mock/requests")
    stuck = [server.connect(receive_buffer=64 * KIB) for _ in range(60)]
    sizes = [int(each.write(listing).read_head()[1][b"content-length"]) for each in stuck]

    assert server.ask(listing).json["received"] == 16
    assert len(stuck[0].reader.read()) < sizes[0]
    assert len(stuck[-1].reader.read(sizes[-1])) == sizes[-1]
    server.eventually(lambda: "128 MiB of large replies are unread" in server.log())
    assert server.peak_mib() < 600


def test_a_client_that_pipelines_and_never_reads(server):
    connection = server.connect(receive_buffer=4 * KIB)
    connection.socket.settimeout(1)
    with pytest.raises(TimeoutError):
        connection.write(http("GET", "/.well-known/agent.json") * 500_000)

    server.assert_serves()
    assert server.peak_mib() < 80


@pytest.mark.skipif("not config.option.timeouts", reason="takes over two minutes; use --timeouts")
def test_slow_clients_are_timed_out(server):
    idle, half_head = server.connect(), server.connect().write(send()[:20])
    assert server.connect().ask(send()[:-5]).says("did not arrive within 30 s")
    for connection in idle, half_head:
        connection.socket.settimeout(120)
        assert is_closed(connection)


def overflow_log(server):
    """Has over 10 MiB logged, which is more than a pipe and two backlogs hold."""
    request = send("é" * 80, token="mock-unlimited-" + "n" * 256, messageId="same")
    assert not any(reply.is_refusal for reply in server.connect().ask_all([request] * 20_000))


def test_a_log_that_is_not_read_drops_lines_and_says_so(serve):
    server = serve(stderr=subprocess.PIPE)
    overflow_log(server)

    deadline = threading.Timer(PATIENCE, server.process.kill)
    deadline.start()
    assert any(b"log lines were dropped" in line for line in server.process.stderr)
    deadline.cancel()


def test_a_log_that_is_closed(serve):
    server = serve(stderr=subprocess.PIPE)
    server.process.stderr.close()
    overflow_log(server)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
def test_a_signal_under_load_exits_0_within_2_s(serve, stop):
    server = serve(stderr=subprocess.PIPE)  # Never read, so the last flush cannot finish.
    for _ in range(200):
        server.connect().write(send("mock:hang"))
        server.connect().write(send()[:-5])
        server.connect().write(send()[:20])
    server.connect().write(http("GET", "/_mock/requests?count=999999&timeoutMs=120000"))

    def load(connection):
        with contextlib.suppress(ConnectionError):
            for _ in connection.ask_all([send("grace", "catholic_qa")] * 1_000_000):
                pass

    loads = [threading.Thread(target=load, args=[server.connect()]) for _ in range(4)]
    for thread in loads:
        thread.start()
    await_requests(server, 5000)

    started = time.monotonic()
    server.process.send_signal(stop)
    assert server.process.wait(10) == 0
    assert time.monotonic() - started < 2
    for thread in loads:
        thread.join()
