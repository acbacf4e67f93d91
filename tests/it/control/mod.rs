//! The control API.

mod clock;
mod faults;
mod journal;
mod overrides;
mod safety;
mod sandboxes;

use magisterium_mock::Controls;
use serde_json::{Value, json};

use crate::support::*;

fn read(mock: &Controls, path: &str) -> Reply {
    get(&format!("{}/_mock/{path}", mock.url()))
}

fn post(mock: &Controls, path: &str, body: Value) -> Reply {
    post_json(&format!("{}/_mock/{path}", mock.url()), body)
}

#[track_caller]
fn assert_names(reply: &Reply, field: &str) {
    assert!((400..500).contains(&reply.status), "{}", reply.text);
    assert_eq!(reply.json["field"], field, "{}", reply.text);
    assert!(reply.json["error"].as_str().unwrap().contains(field), "{}", reply.text);
}

#[test]
fn the_openapi_document_in_the_repository_is_the_one_served() {
    let served = format!("{:#}\n", read(&mock(), "openapi.json").json);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/openapi.json");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &served).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == served, "run the tests with UPDATE=1");
}

#[test]
fn every_schema_and_clause_is_served() {
    let mock = mock();
    let names = read(&mock, "schemas").json["schemas"].as_array().unwrap().clone();
    assert!(!names.is_empty());
    for name in names {
        assert!(
            read(&mock, &format!("schemas/{}", name.as_str().unwrap())).json["$schema"].is_string()
        );
    }
    assert!(read(&mock, "contract").json["clauses"][0]["id"].is_string());
}

#[test]
fn a_bad_control_request_names_its_field() {
    let mock = mock();
    for (path, body, field) in [
        ("clock", json!([]), "body"),
        ("clock", json!({"advance": 1}), "advance"),
        ("sandboxes", json!({"seed": "x"}), "seed"),
        ("sandboxes", json!({"taskTtlSeconds": 0}), "taskTtlSeconds"),
        ("sandboxes", json!({"rateWindowSeconds": 1e99}), "rateWindowSeconds"),
        ("sandboxes", json!({"rateLimits": {"pro": [1, 1]}}), "rateLimits.pro"),
        ("sandboxes", json!({"rateLimits": {"pro": {"default": 1}}}), "rateLimits.pro.catholicQa"),
        (
            "sandboxes",
            json!({"rateLimits": {"pro": {"default": 0, "catholicQa": 1}}}),
            "rateLimits.pro",
        ),
        ("tasks", json!({"state": "working"}), "account"),
        ("tasks", json!({"account": "alice", "state": "working"}), "account"),
        ("tasks", json!({"account": "mock-pro", "state": "busy"}), "state"),
        ("tasks", json!({"account": "mock-pro", "state": "working", "skill": "x"}), "skill"),
        ("nothing", json!({}), "path"),
        ("health", json!({}), "method"),
    ] {
        assert_names(&post(&mock, path, body), field);
    }
    for (path, field) in [
        ("requests?status=x", "status"),
        ("requests?acount=x", "acount"),
        ("requests?timeoutMs=999999", "timeoutMs"),
        ("requests/1", "id"),
        ("requests/x", "id"),
        ("verdict?allow=x", "allow"),
    ] {
        assert_names(&read(&mock, path), field);
    }
    assert!(mock.sandboxes().is_empty());
}

#[test]
fn a_planted_task_can_be_canceled_once_unless_it_is_terminal() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    for (state, is_terminal) in [
        ("submitted", false),
        ("working", false),
        ("input-required", false),
        ("completed", true),
        ("failed", true),
        ("canceled", true),
        ("rejected", true),
    ] {
        let task = post(&mock, "tasks", json!({"account": "mock-pro", "state": state})).json;
        assert_eq!(task["status"]["state"], state);
        assert_eq!(task.get("artifacts").is_some(), state == "completed");
        assert_eq!(pro.get_task(&task["id"]).task(), &task);

        let cancel = || pro.call("tasks/cancel", json!({"id": task["id"]}));
        if !is_terminal {
            assert_eq!(cancel().task()["status"]["state"], "canceled");
            assert_eq!(pro.get_task(&task["id"]).task()["status"]["state"], "canceled");
        }
        cancel().assert_error(200, -32602, "Invalid state transition");
    }
    assert!(mock.quotas().is_empty());
}
