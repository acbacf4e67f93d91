//! The binary's `serve` and `healthcheck`.

use std::net::TcpListener;
use std::process::Command;

use rustix::process::Signal;

use crate::support::*;

#[track_caller]
fn assert_one_line_error(flags: &[&str], words: &str) {
    let output = binary().args(flags).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(error.lines().count() == 1 && error.contains(words), "{error}");
}

#[test]
fn a_busy_port_or_a_bad_flag_gets_one_line() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_one_line_error(&["--port", &busy.local_addr().unwrap().port().to_string()], "--port 0");
    for (flag, value, words) in [
        ("--prot", "1", "--port"),
        ("--port", "x", "--port"),
        ("--now", "soon", "2026-04-05T09:00:00Z"),
        ("--now", "9999-01-01", "2199"),
        ("--task-ttl", "0s", "from 1ms"),
        ("--rate-window", "60", "unit"),
        ("--rate-limit", "pro=15", "PLAN=N/M"),
        ("--rate-limit", "pro=0/2", "from 1"),
        ("--rate-limit", "free=1/1", "free has no rate limit"),
        ("--public-url", "mock:8080", "http://"),
        ("--auto-approve", "alice", "mock-PLAN"),
        ("--task-memory", "lots", "--task-memory"),
        ("--latency", "slow", "realistic"),
        ("--fixtures", "no-such-folder", "no-such-folder"),
    ] {
        assert_one_line_error(&["serve", flag, value], words);
    }
}

#[test]
fn flags_and_their_variables_set_the_service_up() {
    let server = Process::spawn(
        binary()
            .args(["--now", "2026-03-19", "--rate-window", "5s"])
            .env("MAGISTERIUM_MOCK_HTTP_PORT", "0")
            .env("MAGISTERIUM_MOCK_PORT", "tcp://10.0.0.1:8080")
            .env("MAGISTERIUM_MOCK_FREEZE", "1")
            .env("MAGISTERIUM_MOCK_RATE_LIMIT", "organization=9/9,pro=1/1"),
    );
    let pro = server.caller("mock-pro");
    assert_eq!(
        pro.send("document_fetch", "1").task()["status"]["timestamp"],
        "2026-03-19T00:00:00.000Z"
    );
    assert_eq!(pro.send("document_fetch", "1").json["error"]["data"]["retryAfter"], 5);
}

#[test]
fn the_banner_has_the_urls_the_tokens_and_a_curl_line_that_works() {
    let mock = mock();
    let log = Process::serve(&["--public-url", &mock.url()]).stop();
    assert!(log.contains(&mock.card_url()) && log.contains("mock-unlimited"), "{log}");

    let curl = shlex::split(log.lines().find(|line| line.starts_with("curl ")).unwrap()).unwrap();
    let headers = [&curl[3], &curl[5]].map(|header| header.split_once(": ").unwrap());
    assert_eq!(request("POST", &curl[1], &headers, &curl[7]).parts().len(), 3);
}

#[test]
fn each_request_gets_one_line_with_the_reason_and_the_way_out() {
    let server = Process::serve(&["--rate-limit", "pro=1/1"]);
    server.caller("mock-pro").send("document_search", "grace\n\u{1b}[31mforged");
    server.caller("mock-pro").send("document_search", "faith");
    server.caller("a-real-secret-token").send("document_search", "is a-real-secret-token valid");
    let log = server.stop();

    let lines: Vec<_> = log.lines().skip_while(|line| !line.contains(" #1 ")).collect();
    assert_eq!(lines.len(), 3, "{log}");
    assert!(lines[0].contains(
        r#"200 message/send document_search "grace\n\u{1b}[31mforged" as mock-pro -> completed"#
    ));
    assert!(lines[1].contains("429") && lines[1].contains("mock-unlimited"));
    assert!(lines[2].contains("401") && !log.contains("real-secret"), "{log}");
}

#[test]
fn quiet_writes_no_line_for_a_request() {
    let server = Process::serve(&["--quiet"]);
    server.caller("mock-pro").send("document_search", "grace").task();
    assert!(!server.stop().contains("document_search"));
}

#[test]
fn either_signal_stops_it_with_a_request_hanging() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut server = Process::serve(&[]);
        let _hung =
            write_request(server.address(), "mock-pro", &send_body("catholic_qa", "mock:hang"));
        assert_eq!(get(&format!("{}/_mock/requests?count=1", server.url)).status, 200);
        server.signal(signal);
        assert_eq!(server.child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn healthcheck_tells_a_running_server_from_a_stopped_one() {
    let server = Process::serve(&["--control-token", "secret"]);
    let mut check: Command = binary();
    check.args(["healthcheck", "--timeout", "0s", "--port", &server.address().port().to_string()]);
    assert_eq!(check.output().unwrap().status.code(), Some(0));
    server.stop();
    assert_eq!(check.output().unwrap().status.code(), Some(1));
}

#[test]
fn dropping_the_library_handle_stops_the_server() {
    let mock = mock();
    let (pro, body) = (caller(&mock, "mock-pro"), send_body("document_fetch", "12345"));
    pro.post(&body).task();
    drop(mock);
    assert!(pro.try_post(body).is_err());
}
