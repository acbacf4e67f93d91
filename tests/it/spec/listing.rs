use std::time::Duration;

use magisterium_mock::TaskState;
use serde_json::{Value, json};

use super::{Client, spec, v1_0};

fn ids(page: &Value) -> Vec<Value> {
    page["tasks"].as_array().unwrap().iter().map(|task| task["id"].clone()).collect()
}

#[test]
fn pages_hold_each_of_a_users_tasks_once_newest_first() {
    let mock = spec();
    let client = v1_0(&mock);
    let send = || client.ask("document_fetch", "12345")["id"].clone();
    let mut expected: Vec<_> = (0..7).map(|_| send()).collect();
    expected.reverse();
    Client { token: "mock-pro", ..client }.ask("document_fetch", "12345");

    let (mut listed, mut token) = (Vec::new(), json!(""));
    for (count, total) in [(3, 7), (3, 8), (1, 9)] {
        let reply = client.call("ListTasks", json!({"pageSize": 3, "pageToken": token}));
        let page = reply.task();
        assert_eq!((ids(page).len(), &page["totalSize"]), (count, &json!(total)));
        assert_eq!(page["tasks"][0].get("artifacts"), None);
        listed.extend(ids(page));
        token = page["nextPageToken"].clone();
        send();
    }
    assert_eq!((listed, token), (expected, json!("")));
}

#[test]
fn tasks_are_filtered_and_ordered_by_their_last_update() {
    let mock = spec();
    let client = v1_0(&mock);
    let list = |params| client.call("ListTasks", params).task().clone();
    let planted = client.plant(TaskState::Working)["id"].clone();
    let first = client.ask("document_fetch", "12345");
    mock.advance(Duration::from_secs(60)).unwrap();
    let second = client.ask("document_fetch", "12345")["id"].clone();
    client.cancel(&planted).task();

    let all = [planted.clone(), second, first["id"].clone()];
    assert_eq!(ids(&list(json!(null))), all);
    assert_eq!(ids(&list(json!({"status": "TASK_STATE_UNSPECIFIED", "contextId": ""}))), all);
    assert_eq!(ids(&list(json!({"status": "TASK_STATE_CANCELED"}))), [planted]);
    assert_eq!(ids(&list(json!({"statusTimestampAfter": "2026-04-20T12:01:00Z"}))), all[..2]);
    let whole = list(json!({"contextId": first["contextId"], "includeArtifacts": true}));
    assert_eq!(
        whole,
        json!({"tasks": [first], "nextPageToken": "", "pageSize": 50, "totalSize": 1})
    );
    assert_eq!(list(json!({"historyLength": 0}))["tasks"][0].get("history"), None);

    mock.advance(Duration::from_hours(24) - Duration::from_secs(1)).unwrap();
    assert_eq!(ids(&list(json!({}))), all[1..2]);
}

#[test]
fn a_page_of_large_messages_ends_early() {
    let mock = spec();
    let client = v1_0(&mock);
    for _ in 0..6 {
        client.ask("document_fetch", &"x".repeat(1_000_000));
    }
    let first = client.call("ListTasks", json!({"historyLength": 0}));
    let rest = json!({"historyLength": 0, "pageToken": first.task()["nextPageToken"]});
    assert_eq!((ids(first.task()).len(), ids(client.call("ListTasks", rest).task()).len()), (5, 1));
}

#[test]
fn a_bad_filter_is_named() {
    let mock = spec();
    for (field, value) in [
        ("pageSize", json!(0)),
        ("pageSize", json!(101)),
        ("pageToken", json!("next")),
        ("status", json!("completed")),
        ("historyLength", json!(-1)),
        ("statusTimestampAfter", json!("yesterday")),
        ("includeArtifacts", json!("yes")),
        ("contextId", json!(7)),
    ] {
        v1_0(&mock).call("ListTasks", json!({field: value})).assert_error(200, -32602, field);
    }
}
