use std::time::Duration;

use magisterium_mock::{Endpoint, Fault, Latency, Method, Override};

use super::*;
use crate::oauth::App;

/// Which of so many calls fail, as `x` among `.`.
fn failures(user: &Caller, calls: usize) -> String {
    let fails = |_| user.send("document_fetch", "1").json.get("error").is_some();
    (0..calls).map(fails).map(|failed| if failed { 'x' } else { '.' }).collect()
}

fn broken() -> Override {
    Override::fault(Fault::InternalError)
}

#[test]
fn an_override_is_added_listed_used_up_and_removed() {
    let mock = mock();
    let rule = json!({"when": {"skill": "catholic_qa", "textContains": "x"}, "then": {"fault": "internal-error"}, "times": 1});
    let added = post(&mock, "overrides", rule.clone());
    assert_eq!(read(&mock, "overrides").json["overrides"], json!([added.json]));

    let pro = caller(&mock, "mock-pro");
    pro.send("catholic_qa", "y").task();
    pro.send("document_search", "x").task();
    pro.send("catholic_qa", "xyz").assert_error(200, -32603, "Internal error");
    assert_eq!(json!(last_request(&mock).override_id), added.json["id"]);
    pro.send("catholic_qa", "xyz").task();
    assert!(mock.overrides().is_empty());

    let ids = [(); 3].map(|()| post(&mock, "overrides", rule.clone()).json["id"].clone());
    request("DELETE", &format!("{}/_mock/overrides/{}", mock.url(), ids[0]), &[], "");
    assert_eq!(mock.overrides().len(), 2);
    request("DELETE", &format!("{}/_mock/overrides", mock.url()), &[], "");
    assert!(mock.overrides().is_empty());
}

#[test]
fn an_override_applies_always_n_times_after_n_or_by_chance() {
    let mock = mock_with(|config| config.settings.seed = Some(1));
    let with = |rule, calls| {
        mock.reset();
        mock.add_override(rule).unwrap();
        failures(&caller(&mock, "mock-unlimited"), calls)
    };
    assert_eq!(with(broken(), 4), "xxxx");
    assert_eq!(with(broken().times(2), 4), "xx..");
    assert_eq!(with(broken().after(3), 5), "...xx");
    assert_eq!(with(broken().after(1).times(2), 5), ".xx..");
    let by_chance = with(broken().with_probability(0.25), 200);
    assert!((30..70).contains(&by_chance.matches('x').count()), "{by_chance}");
    assert_eq!(with(broken().with_probability(0.25), 200), by_chance);
}

#[test]
fn several_overrides_play_in_order() {
    let mock = mock();
    for fault in [Fault::Unauthorized, Fault::RateLimited, Fault::BadGateway] {
        mock.add_override(Override::fault(fault).times(1)).unwrap();
    }
    let statuses = [(); 4].map(|()| caller(&mock, "mock-pro").send("catholic_qa", "x").status);
    assert_eq!(statuses, [401, 429, 502, 200]);
}

#[test]
fn an_override_matches_on_account_method_and_data() {
    let mock = mock();
    mock.add_override(broken().for_account("mock-pro-a".parse().unwrap())).unwrap();
    mock.add_override(broken().on_method(Method::Cancel)).unwrap();
    mock.add_override(broken().when_text_contains("03-19")).unwrap();
    let other = caller(&mock, "mock-pro-b");

    assert_eq!(
        (failures(&caller(&mock, "mock-pro-a"), 1), failures(&other, 1)),
        ("x".into(), ".".into())
    );
    other.get_task(&json!("x")).assert_error(200, -32001, "");
    other.call("tasks/cancel", json!({"id": "x"})).assert_error(200, -32603, "");
    let parts = json!([{"kind": "data", "data": {"date": "2026-03-19"}}]);
    other.send_parts("saints_of_the_day", parts).assert_error(200, -32603, "");
    assert_eq!(get(&mock.card_url()).status, 200);
}

#[test]
fn the_card_and_the_token_endpoint_can_fail_too() {
    let mock = mock();
    let app = App::register(&mock.url());
    let tokens = app.log_in("mock-pro");
    for endpoint in [Endpoint::Card, Endpoint::Token] {
        mock.add_override(broken().on_endpoint(endpoint).times(1)).unwrap();
        mock.add_override(Override::fault(Fault::BadGateway).on_endpoint(endpoint).times(1))
            .unwrap();
    }
    assert_eq!(failures(&caller(&mock, "mock-pro"), 1), ".");
    assert_eq!([(); 3].map(|()| get(&mock.card_url()).status), [500, 502, 200]);
    assert_eq!([(); 3].map(|()| app.refresh(&tokens).status), [500, 502, 200]);
}

#[test]
fn a_canned_reply_is_stored_and_waits_for_a_message_that_is_accepted() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let first = pro.send("catholic_qa", "x");
    pro.send("catholic_qa", "x").task();
    let parts =
        vec![json!({"kind": "text", "text": "canned"}), json!({"kind": "data", "data": {"a": 1}})];
    mock.add_override(Override::reply(parts.clone()).times(1)).unwrap();

    assert_eq!(pro.get_task(&first.task()["id"]).text, first.text);
    pro.send("nope", "x").assert_error(200, -32002, "");
    pro.send("catholic_qa", "x").assert_error(429, -32003, "");
    mock.advance(Duration::from_secs(60)).unwrap();
    let canned = pro.send("catholic_qa", "x");
    assert_eq!(pro.get_task(&canned.task()["id"]).parts(), &parts);
}

#[test]
fn a_delay_holds_the_reply_back_in_real_time() {
    let mock = mock();
    mock.add_override(Override::delay(Duration::from_millis(50))).unwrap();
    caller(&mock, "mock-pro").send("document_fetch", "1").task();
    assert!(last_request(&mock).duration_ms.unwrap() >= 50.0);
}

#[test]
fn realistic_latency_is_that_of_each_skill() {
    let mock = mock_with(|config| config.settings.latency = Some(Latency::Realistic));
    let _waiting = write_request(mock.address(), "mock-pro", &send_body("catholic_qa", "x"));
    mock.wait_for_requests(&Default::default(), 1, PATIENCE).unwrap();
    caller(&mock, "mock-pro").send("document_fetch", "1").task();
    assert!(last_request(&mock).duration_ms.unwrap() >= 500.0);
    assert_eq!(mock.request(1).unwrap().outcome, "pending");
}

#[test]
fn an_override_that_is_wrong_or_could_never_apply_is_refused() {
    let mock = mock();
    let fault = |name: &str| json!({"fault": name});
    for (rule, field) in [
        (json!({}), "then"),
        (json!({"then": fault("boom")}), "then.fault"),
        (json!({"then": {"delayMs": 1e12 as u64}}), "then.delayMs"),
        (json!({"then": {"fault": "hang", "retryAfter": 1}}), "then.retryAfter"),
        (json!({"then": {"parts": []}}), "then.parts"),
        (json!({"then": {"parts": [{"text": "x"}]}}), "then.parts"),
        (json!({"then": fault("hang"), "times": 0}), "times"),
        (json!({"then": fault("hang"), "probability": 2}), "probability"),
        (json!({"then": fault("hang"), "when": []}), "when"),
        (json!({"then": fault("hang"), "when": {"skil": "x"}}), "when.skil"),
        (json!({"then": fault("hang"), "when": {"skill": "qa"}}), "when.skill"),
        (
            json!({"then": fault("hang"), "when": {"endpoint": "card", "account": "mock-pro"}}),
            "when.account",
        ),
        (json!({"then": fault("wrong-id"), "when": {"endpoint": "card"}}), "then.fault"),
        (json!({"then": fault("failed-task"), "when": {"method": "tasks/get"}}), "then.fault"),
        (json!({"then": fault("no-citations"), "when": {"skill": "document_fetch"}}), "then.fault"),
    ] {
        assert_names(&post(&mock, "overrides", rule), field);
    }
    assert!(mock.overrides().is_empty());
}
