//! For each finding, a client that earns it and its corrected twin.

use std::net::Shutdown;
use std::time::Duration;

use magisterium_mock::{Code, Fault, MockServer, Override};
use serde_json::json;

use crate::oauth::App;
use crate::support::*;

fn codes(mock: &MockServer) -> Vec<Code> {
    mock.verdict(None, &[]).findings.iter().map(|finding| finding.code).collect()
}

/// `client` is told whether to misbehave.
#[track_caller]
fn twins(code: Code, client: impl Fn(&MockServer, &Caller, bool)) {
    for (misbehaves, expected) in [(true, vec![code]), (false, vec![])] {
        let mock = mock();
        client(&mock, &caller(&mock, "mock-pro"), misbehaves);
        assert_eq!(codes(&mock), expected, "misbehaves: {misbehaves}");
    }
}

fn either<T>(misbehaves: bool, wrong: T, right: T) -> T {
    if misbehaves { wrong } else { right }
}

fn use_up_questions(user: &Caller) {
    for question in ["first", "second"] {
        user.send("catholic_qa", question).task();
    }
}

#[test]
fn retried_too_early() {
    twins(Code::RetriedTooEarly, |mock, user, bad| {
        use_up_questions(user);
        user.send("catholic_qa", "third").assert_error(429, -32003, "");
        mock.advance(Duration::from_secs(either(bad, 59, 60))).unwrap();
        user.send("catholic_qa", "third");
    });
}

#[test]
fn a_retry_on_a_new_connection_is_a_retry_even_if_it_succeeds() {
    let mock = mock();
    mock.add_override(Override::fault(Fault::RateLimited).retry_after(60).times(1)).unwrap();
    let statuses = [(); 2].map(|()| caller(&mock, "mock-pro").send("catholic_qa", "x").status);
    assert_eq!((statuses, codes(&mock)), ([429, 200], vec![Code::RetriedTooEarly]));
}

#[test]
fn waiting_on_the_real_clock_counts_while_the_sandboxs_is_frozen() {
    let mock = mock();
    mock.add_override(Override::fault(Fault::RateLimited).retry_after(1).times(1)).unwrap();
    mock.add_override(Override::delay(Duration::from_secs(1)).on_skill("document_fetch")).unwrap();
    let user = caller(&mock, "mock-pro");
    user.send("catholic_qa", "x").assert_error(429, -32003, "");
    user.send("document_fetch", "12345").task();
    user.send("catholic_qa", "x").task();
    assert_eq!(codes(&mock), []);
}

#[test]
fn other_workers_and_requests_in_flight_are_not_retries() {
    let mock = mock();
    let user = caller(&mock, "mock-pro");
    use_up_questions(&user);
    for question in ["a", "b", "c"] {
        user.send("catholic_qa", question).assert_error(429, -32003, "");
    }
    caller(&mock, "mock-pro-other").send("catholic_qa", "a").task();

    let workers = [(); 8].map(|()| caller(&mock, "mock-pro"));
    for worker in &workers {
        worker.send("document_fetch", "12345").task();
    }
    std::thread::scope(|scope| {
        for worker in &workers {
            scope.spawn(|| worker.send("catholic_qa", "same").assert_error(429, -32003, ""));
        }
    });
    assert_eq!(codes(&mock), []);
}

#[test]
fn workers_that_each_wait_as_told_are_not_held_to_one_anothers_wait() {
    let mock = mock();
    let workers = [(); 2].map(|()| caller(&mock, "mock-pro"));
    workers.iter().for_each(|worker| _ = worker.send("catholic_qa", "any").task());
    let ask_after = |worker: usize, millis| {
        mock.advance(Duration::from_millis(millis)).unwrap();
        workers[worker].send("catholic_qa", "same").status
    };
    let statuses = [ask_after(0, 0), ask_after(1, 300), ask_after(0, 59_700), ask_after(1, 300)];
    assert_eq!((statuses, codes(&mock)), ([429, 429, 200, 200], vec![]));
}

#[test]
fn a_refusal_is_not_repeated_in_vain_once_something_has_changed() {
    let mock = mock();
    let (app, user) = (App::register(&mock.url()), caller(&mock, "mock-pro"));
    mock.add_override(Override::fault(Fault::Unauthorized).times(3)).unwrap();
    for _ in 0..3 {
        let renewed = Caller { http: user.http.clone(), ..app.caller(&app.log_in("mock-pro")) };
        renewed.send("document_fetch", "12345").assert_error(401, -32004, "");
    }
    let expired = caller(&mock, "mock-expired");
    for _ in 0..3 {
        expired.send("document_fetch", "12345");
        user.get_task(&json!("unknown"));
        user.send("document_fetch", "12345").task();
    }
    for _ in 0..3 {
        user.get_task(&json!("expired"));
        mock.advance(Duration::from_hours(24)).unwrap();
    }
    assert_eq!(codes(&mock), []);
}

#[test]
fn a_spent_refresh_token_is_retried_in_vain() {
    twins(Code::RetriedPermanentError, |mock, _, bad| {
        let app = App::register(&mock.url());
        let mut tokens = app.log_in("mock-pro");
        for _ in 0..4 {
            let newer = app.refresh(&tokens).json;
            tokens = either(bad, tokens, newer);
        }
    });
}

#[test]
fn a_call_that_misses_the_endpoint_is_invalid() {
    twins(Code::InvalidRequest, |mock, user, bad| {
        let url = mock.a2a_url() + either(bad, "/", "");
        Caller { url, ..user.clone() }.send("document_fetch", "12345");
        get(&mock.a2a_url());
    });
}

#[test]
fn invalid_request() {
    twins(Code::InvalidRequest, |_, user, bad| {
        let mut message = text_message("document_fetch", "12345");
        message["role"] = json!(either(bad, "human", "user"));
        user.send_message(message);
    });
}

#[test]
fn unsupported_version_and_capability() {
    for (code, method) in [
        (Code::UnsupportedA2aVersion, "SendMessage"),
        (Code::UnsupportedCapability, "message/stream"),
        (Code::UnsupportedCapability, "tasks/pushNotificationConfig/set"),
    ] {
        twins(code, |_, user, bad| {
            let params = json!({"message": text_message("document_fetch", "12345")});
            user.call(either(bad, method, "message/send"), params);
        });
    }
}

#[test]
fn retried_permanent_error() {
    for token in ["mock-free", "mock-expired"] {
        twins(Code::RetriedPermanentError, |mock, _, bad| {
            let user = caller(mock, token);
            for _ in 0..either(bad, 3, 2) {
                user.send("document_fetch", "12345");
            }
        });
    }
}

#[test]
fn trying_again_after_a_fault_is_not_misconduct() {
    for fault in [
        Fault::Unauthorized,
        Fault::InternalError,
        Fault::Reset,
        Fault::Truncated,
        Fault::BadGateway,
        Fault::WrongId,
    ] {
        let mock = mock();
        mock.add_override(Override::fault(fault).times(1)).unwrap();
        let (user, body) = (caller(&mock, "mock-pro"), send_body("document_fetch", "12345"));
        _ = user.try_post(&body);
        user.post(&body).task();
        assert_eq!(codes(&mock), [], "{fault}");
    }
}

#[test]
fn missing_pkce() {
    twins(Code::MissingPkce, |mock, _, bad| {
        get(&App::register(&mock.url())
            .authorize_url(&[("code_challenge_method", either(bad, "plain", "S256"))]));
    });
    twins(Code::MissingPkce, |mock, _, bad| {
        let challenge = "a".repeat(43) + either(bad, "=", "");
        get(&App::register(&mock.url()).authorize_url(&[("code_challenge", &challenge)]));
    });
}

#[test]
fn reused_message_id() {
    twins(Code::ReusedMessageId, |_, user, bad| {
        for id in ["one", either(bad, "one", "two")] {
            let mut message = text_message("document_fetch", "12345");
            message["messageId"] = json!(id);
            user.send_message(message);
        }
    });
}

#[test]
fn wrong_card_path() {
    twins(Code::WrongCardPath, |mock, _, bad| {
        get(&format!(
            "{}/.well-known/{}",
            mock.url(),
            either(bad, "agent-card.json", "agent.json")
        ));
    });
}

#[test]
fn relied_on_compat_discovery() {
    let mock = mock_with(|config| config.settings.compat_discovery = Some(true));
    for (asked, expected) in
        [("content-type", vec![]), ("a2a-version", vec![Code::ReliedOnCompatDiscovery])]
    {
        request("OPTIONS", &mock.a2a_url(), &[("Access-Control-Request-Headers", asked)], "");
        assert_eq!(codes(&mock), expected);
    }
}

#[test]
fn unknown_skill() {
    twins(Code::UnknownSkill, |mock, user, bad| {
        user.send(either(bad, "documents_search", "document_search"), "grace");
        let findings = mock.verdict(None, &[]).findings;
        assert!(findings.iter().all(|finding| finding.message.contains(r#""document_search""#)));
    });
}

#[test]
fn ignored_input() {
    let text = json!({"kind": "text", "text": "grace"});
    for (parent, field, value) in [
        ("/message", "parts", json!([text, text])),
        ("/message", "taskId", json!("task_1")),
        ("/message", "skillId", json!("document_search")),
        ("", "metadata", json!({"skillId": "document_search"})),
        ("/configuration", "historyLength", json!(1)),
    ] {
        twins(Code::IgnoredInput, |_, user, bad| {
            let message =
                json!({"role": "user", "kind": "message", "messageId": "m", "parts": [text]});
            let mut params = json!({"message": message, "configuration": {"blocking": true, "acceptedOutputModes": []}});
            if bad {
                params.pointer_mut(parent).unwrap()[field] = value.clone();
            }
            user.call("message/send", params).task();
        });
    }
}

#[test]
fn unreadable_date() {
    twins(Code::UnreadableDate, |_, user, bad| {
        user.send("liturgical_readings", either(bad, "03/04/2026", "2026-04-03"));
    });
}

#[test]
fn polled_terminal_task() {
    twins(Code::PolledTerminalTask, |_, user, bad| {
        let sent = user.send("document_fetch", "12345");
        for _ in 0..either(bad, 2, 1) {
            user.get_task(&sent.task()["id"]);
        }
    });
}

#[test]
fn gave_up_early() {
    twins(Code::GaveUpEarly, |mock, _, bad| {
        mock.add_override(Override::delay(Duration::from_millis(either(bad, 60_000, 10)))).unwrap();
        let stream =
            write_request(mock.address(), "mock-pro", &send_body("catholic_qa", "What is grace?"));
        mock.wait_for_requests(&Default::default(), 1, PATIENCE).unwrap();
        if bad {
            stream.shutdown(Shutdown::Write).unwrap();
        }
        read_all(stream).unwrap();
    });
}

#[test]
fn a_verdict_explains_counts_narrows_and_allows() {
    let mock = mock();
    for body in ["[", "[]"] {
        caller(&mock, "mock-pro-bad").post(body);
    }
    caller(&mock, "mock-pro-good").send("document_fetch", "12345");
    let verdict = |query| get(&format!("{}/_mock/verdict?{query}", mock.url())).json;

    let all = verdict("");
    let finding = &all["findings"][0];
    assert_eq!(
        (&all["ok"], &finding["code"], &finding["severity"]),
        (&json!(false), &json!("invalid-request"), &json!("error"))
    );
    assert_eq!((&finding["count"], &finding["requests"]), (&json!(2), &json!([1, 2])));
    assert!(finding["clause"].is_string() && finding["fix"].is_string());
    assert_eq!(verdict("account=mock-pro-bad"), all);
    assert_eq!(verdict("account=mock-pro-good")["findings"], json!([]));
    let allowed = verdict("allow=missing-pkce,invalid-request");
    assert_eq!((&allowed["ok"], &allowed["findings"][0]["allowed"]), (&json!(true), &json!(true)));
}
