//! The binary's `run` and `verdict`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::support::*;

/// Starts `run` on a shell script, and reads the first line that the script prints.
fn start(flags: &[&str], script: &str) -> (Child, String) {
    let mut command = binary();
    command.arg("run").args(flags).args(["--", "sh", "-c", script]);
    let mut run = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::with_capacity(1, run.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (run, line.trim_end().into())
}

/// Plays the client's part while the command waits, then has it exit with `code`.
fn run_client(flags: &[&str], body: &str, code: u8) -> Output {
    let (mut run, line) =
        start(flags, "echo $MAGISTERIUM_A2A_URL $MAGISTERIUM_TOKEN; read code; exit $code");
    let (url, token) = line.split_once(' ').unwrap();
    Caller { http: Http::new(), url: url.into(), token: token.into() }.post(body);
    writeln!(run.stdin.take().unwrap(), "{code}").unwrap();
    run.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn run_exits_with_the_commands_code_or_1_for_an_error_finding() {
    let good = send_body("document_fetch", "12345");
    for (flags, body, code, expected) in [
        (&[][..], &*good, 0, 0),
        (&[], &good, 7, 7),
        (&[], &send_body("only_a_warning", "x"), 0, 0),
        (&[], "not json", 0, 1),
        (&[], "not json", 7, 7),
        (&["--allow", "invalid-request"], "not json", 0, 0),
    ] {
        assert_eq!(
            run_client(flags, body, code).status.code(),
            Some(expected),
            "{flags:?} {body} {code}"
        );
    }
}

#[test]
fn run_prints_the_verdict_and_logs_findings_as_they_happen() {
    let output = run_client(&["--account", "mock-pro-ann"], "not json", 0);
    assert!(
        text(&output.stdout).contains("invalid-request") && text(&output.stdout).contains("fix: ")
    );
    assert!(
        text(&output.stderr).contains("as mock-pro-ann")
            && text(&output.stderr).contains("error invalid-request")
    );

    let output = run_client(&["--format", "json"], "not json", 0);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["ok"], false);
    assert!(text(&run_client(&["--format", "junit"], "not json", 0).stdout).contains("<failure"));
}

#[test]
fn run_counts_sandboxes_and_what_was_reset_unless_a_test_read_the_verdict() {
    for (in_sandbox, afterwards, expected) in [
        (true, &[][..], 1),
        (true, &["reset"], 1),
        (true, &["delete"], 1),
        (true, &["verdict", "delete"], 0),
        (false, &["reset"], 1),
        (false, &["verdict", "reset"], 0),
        (false, &["verdict"], 1),
    ] {
        let (mut run, root) = start(&[], "echo $MAGISTERIUM_BASE_URL; read done");
        let sandbox = post_json(&format!("{root}/_mock/sandboxes"), json!({})).json;
        let [id, url] = ["id", "url"].map(|key| sandbox[key].as_str().unwrap());
        let base = if in_sandbox { url } else { &root };
        Caller { http: Http::new(), url: format!("{base}/api/v1/a2a"), token: "mock-pro".into() }
            .post("[");
        for step in afterwards {
            match *step {
                "delete" => request("DELETE", &format!("{root}/_mock/sandboxes/{id}"), &[], ""),
                "reset" => request("POST", &format!("{base}/_mock/reset"), &[], ""),
                _ => get(&format!("{base}/_mock/verdict")),
            };
        }
        writeln!(run.stdin.take().unwrap()).unwrap();
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(expected), "{in_sandbox} {afterwards:?}");
        assert!(text(&output.stdout).contains(": 1 request,"));
    }
}

#[test]
fn run_keeps_the_commands_code_when_the_report_cannot_be_written() {
    let flags = ["--output", "/no/such/folder/report"];
    assert_eq!([0, 7].map(|code| run_client(&flags, "", code).status.code()), [Some(2), Some(7)]);
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let empty =
        ["SEED", "FREEZE", "HTTP_PORT"].map(|name| (format!("MAGISTERIUM_MOCK_{name}"), ""));
    assert!(binary().args(["run", "--", "true"]).envs(empty).output().unwrap().status.success());
}

#[test]
fn a_usage_error_repeats_no_token() {
    for arguments in [
        &["--anonymous", "SECRET"][..],
        &["--public-url", "https://user:SECRET@mock.example"],
        &["verdict", "http://127.0.0.1:1", "--account", "SECRET"],
        &["check", "http://127.0.0.1:1", "SECRET"],
    ] {
        let error = binary().args(arguments).output().unwrap().stderr;
        assert!(
            text(&error).starts_with("error: ") && !text(&error).contains("SECRET"),
            "{}",
            text(&error)
        );
    }
}

#[test]
fn run_forwards_signals() {
    for (signal, name) in [(Signal::TERM, "TERM"), (Signal::INT, "INT"), (Signal::HUP, "HUP")] {
        let (mut run, _) = start(&[], &format!("trap 'exit 42' {name}; echo ready; read never"));
        let _open = run.stdin.take();
        kill_process(Pid::from_child(&run), signal).unwrap();
        assert_eq!(run.wait().unwrap().code(), Some(42), "{name}");
    }
}

#[test]
fn run_leaves_no_process_behind() {
    let (run, url) = start(&[], "(sleep 20; echo survived) & echo $MAGISTERIUM_BASE_URL");
    // The output ends only when every process that shares it has.
    assert!(!text(&run.wait_with_output().unwrap().stdout).contains("survived"));
    assert!(Http::new().try_request("GET", &url, &[], "").is_err());
}

#[test]
fn run_says_when_the_command_does_not_exist() {
    let output = binary().args(["run", "--", "no-such-command"]).output().unwrap();
    assert_eq!(output.status.code(), Some(127));
    assert!(text(&output.stderr).contains("no-such-command"));
}

#[test]
fn verdict_reports_on_a_running_mock() {
    let mock = mock_with(|config| config.control_token = Some("open-sesame".into()));
    let url = mock.url();
    let verdict = |flags: &[&str]| {
        let mut command = binary();
        command
            .args(["verdict", &url])
            .args(flags)
            .env("MAGISTERIUM_MOCK_CONTROL_TOKEN", "open-sesame");
        command.output().unwrap().status.code().unwrap()
    };
    assert_eq!(verdict(&[]), 0);
    caller(&mock, "mock-pro").post("not json");
    assert_eq!(verdict(&[]), 1);
    assert_eq!(verdict(&["--allow", "invalid-request"]), 0);
    assert_eq!(verdict(&["--account", "mock-pro-other"]), 0);
    assert_eq!(verdict(&["--control-token", "wrong"]), 2);
    drop(mock);
    assert_eq!(verdict(&[]), 2);
}
