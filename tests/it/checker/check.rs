//! How `check` conducts itself: its pace, its care of the token, and its reports.

use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use magisterium_mock::checker::Outcome;
use magisterium_mock::checker::live::{Options, Status};
use serde_json::{Value, json};

use super::proxy::{Exchange, Proxy};
use super::{assert_clean, check, options, run, with_status};
use crate::support::{binary, mock};

fn command(url: &str, token: &str) -> Command {
    let mut command = binary();
    command.args(["check", url]).env("MAGISTERIUM_TOKEN", token);
    command.env_remove("MAGISTERIUM_FREE_TOKEN").env_remove("MAGISTERIUM_OTHER_TOKEN");
    command
}

#[test]
fn the_mock_passes_with_no_drift_and_no_wait_within_a_minutes_quota() {
    let mock = mock();
    let proxy = Proxy::start(&mock.url(), |_| {});
    let (report, waited) = check(&mock, &options(&proxy.url));
    assert_clean(&report);
    assert_eq!(waited, Duration::ZERO);

    let sends = proxy.seen().into_iter().filter(|x| x.sent["method"] == "message/send");
    let (answers, others): (Vec<_>, Vec<_>) = sends.partition(|x| {
        x.message()["metadata"]["skillId"].as_str().is_none_or(|skill| skill == "catholic_qa")
    });
    assert_eq!((others.len(), answers.len()), (15, 2));

    let skipped = with_status(&report, Status::Skipped);
    for clause in ["limits.default-pool", "errors.rate-limited", "errors.plan-required"] {
        assert!(skipped.contains(&clause), "{clause}");
    }
}

#[test]
fn a_second_run_waits_out_retry_after() {
    let mock = mock();
    check(&mock, &options(&mock.url()));
    let (report, waited) = check(&mock, &options(&mock.url()));
    assert_clean(&report);
    assert_eq!(waited, Duration::from_secs(60));
}

#[test]
fn it_waits_rather_than_go_over_the_limit_even_where_none_is_enforced() {
    let mock = mock();
    let small = Options { token: "mock-unlimited".into(), default_pool: 5, ..options(&mock.url()) };
    let (report, waited) = check(&mock, &small);
    assert_clean(&report);
    assert_eq!(waited, Duration::from_secs(120));
}

#[test]
fn waiting_shows_progress_and_has_a_bound() {
    let mock = mock();
    let limit = |seconds: u64| {
        Proxy::start(&mock.url(), move |x| {
            if !x.after_429 && x.code() == -32001 {
                x.refuse(429, -32003);
                x.set("/error/data/retryAfter", seconds);
            }
        })
    };
    let (code, output) = run(&mut command(&limit(1).url, "mock-pro"));
    assert!(
        code == 0 && output.contains("waiting 1 s as the server's retryAfter asks"),
        "{output}"
    );
    let (code, output) = run(&mut command(&limit(86_400).url, "mock-pro"));
    assert!(code == 2 && output.contains("longer than --max-wait"), "{output}");
}

#[test]
fn a_sandbox_can_be_named_by_any_of_its_urls() {
    let mock = mock();
    let sandbox = mock.create_sandbox(Default::default()).unwrap();
    for url in [format!("{}/", sandbox.url()), sandbox.card_url(), sandbox.a2a_url()] {
        assert_clean(&check(&mock, &Options { token: "mock-unlimited".into(), ..options(&url) }).0);
    }
}

#[test]
fn the_token_follows_neither_the_card_nor_a_redirect_to_another_origin() {
    let mock = mock();
    let elsewhere = Proxy::start(&mock.url(), |_| {});
    let target = format!("{}/api/v1/a2a", elsewhere.url);

    let named = target.clone();
    let pointing = Proxy::start(&mock.url(), move |x| {
        if x.is_at("/agent.json") {
            x.set("/url", named.as_str());
        }
    });
    let (report, _) = check(&mock, &options(&pointing.url));
    assert_eq!((report.ok, with_status(&report, Status::Drift)), (true, vec!["card.urls"]));

    for path in ["/agent.json", "/a2a"] {
        let location = target.clone();
        let redirecting = Proxy::start(&mock.url(), move |x| {
            if x.is_at(path) {
                x.status = 307;
                x.header("location", &location);
            }
        });
        let (report, _) = check(&mock, &options(&redirecting.url));
        assert_eq!(report.outcome, Outcome::Undecided);
        assert!(report.stopped.unwrap().contains(&target));
    }
    assert_eq!(elsewhere.seen().len(), 0);

    let by_choice = Options { endpoint: target.parse().ok(), ..options(&pointing.url) };
    assert!(check(&mock, &by_choice).0.ok);
    assert!(elsewhere.seen().iter().any(|x| x.artifact() == "search_results"));
}

#[test]
fn a_token_that_the_server_echoes_appears_in_no_output() {
    const TOKEN: &str = "mock-unlimited-hunter2";
    let mock = mock();
    let echo = |x: &mut Exchange| {
        // The padding puts the token where a long message is cut.
        x.set("/error/message", format!("{}{TOKEN}", "x".repeat(280)));
        x.set("/result/id", TOKEN);
        x.header("cache-control", TOKEN);
    };
    let proxy = Proxy::start(&mock.url(), echo);
    for format in ["text", "json", "junit"] {
        let (code, output) = run(command(&proxy.url, TOKEN).args(["--format", format]));
        assert!(
            code == 1 && output.contains("[token]") && !output.contains("mock-unl"),
            "{output}"
        );
    }
    let (_, help) = run(command(&proxy.url, TOKEN).arg("--help"));
    let (_, misplaced) = run(&mut command(TOKEN, TOKEN));
    assert!(!help.contains(TOKEN) && !misplaced.contains(TOKEN));
}

#[test]
fn it_exits_2_and_says_why_when_it_cannot_tell() {
    let mock = mock();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let huge = Proxy::start(&mock.url(), |x| x.reply = "x".repeat(9 << 20).into());
    let vast = Proxy::start(&mock.url(), |x| x.set("/skills", vec![1; 50_000]));
    let down = Proxy::start(&mock.url(), |x| x.status = 502);
    let cases = [
        (mock.url(), "mock-expired", "the token was refused: HTTP 401"),
        (mock.url(), "mock-free", "the token was refused: HTTP 403"),
        (mock.url(), "Bearer mock-pro", "without `Bearer`"),
        ("localhost:8080".into(), "mock-pro", "http://"),
        (huge.url.clone(), "mock-pro", "larger than 8 MiB"),
        (vast.url.clone(), "mock-pro", "over 50000 JSON values"),
        (down.url.clone(), "mock-pro", "is unavailable"),
    ];
    for (url, token, why) in cases {
        let (code, output) = run(&mut command(&url, token));
        assert!(code == 2 && output.contains(why), "{why}: {output}");
    }
    let url = format!("http://{}", silent.local_addr().unwrap());
    let (code, output) =
        run(command(&url, "mock-pro").args(["--timeout", "50ms", "--format", "junit"]));
    assert!(code == 2 && output.contains("<failure message=\"no reply from"), "{output}");
}

#[test]
fn a_failure_shows_the_clause_the_difference_and_a_curl_line() {
    let mock = mock();
    let proxy = Proxy::start(&mock.url(), |x| {
        if x.code() == -32700 {
            x.set("/error/code", -32600);
        }
    });
    let (code, output) = run(command(&proxy.url, "mock-unlimited").args(["--format", "json"]));
    let report: Value =
        serde_json::Deserializer::from_str(&output).into_iter().next().unwrap().unwrap();
    assert_eq!((code, &report["outcome"]), (1, &json!("broken")));
    let clauses = report["clauses"].as_array().unwrap();
    let failed: Vec<_> = clauses.iter().filter(|clause| clause["status"] == "failed").collect();
    assert_eq!((failed.len(), &failed[0]["id"]), (1, &json!("errors.parse")));

    let evidence = &failed[0]["evidence"][0];
    assert_eq!(evidence["expected"], "HTTP 200 and error -32700");
    assert!(evidence["actual"].as_str().unwrap().starts_with("HTTP 200 and error -32600"));
    let words = shlex::split(evidence["curl"].as_str().unwrap()).unwrap();
    let sent = proxy.seen().into_iter().find(|x| x.sent.is_null() && !x.body.is_empty()).unwrap();
    assert_eq!(words.last().unwrap().as_bytes(), sent.body);
    assert!(words.contains(&"Authorization: Bearer $MAGISTERIUM_TOKEN".into()));

    assert_eq!(run(command(&proxy.url, "mock-unlimited").args(["--skip", "errors.parse"])).0, 0);
}

#[test]
fn drift_exits_0_unless_the_run_is_strict() {
    let mock = mock();
    let proxy = Proxy::start(&mock.url(), |x| x.remove("/result/history"));
    let (code, output) = run(&mut command(&proxy.url, "mock-unlimited"));
    assert!(code == 0 && output.contains("warn  task.history-pair"), "{output}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report.xml");
    let flags = ["--strict", "--format", "junit", "--output"];
    assert_eq!(run(command(&proxy.url, "mock-unlimited").args(flags).arg(&file)).0, 1);
    assert!(std::fs::read_to_string(file).unwrap().contains(r#"failures="1""#));
}
