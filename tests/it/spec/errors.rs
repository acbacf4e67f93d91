use std::time::Duration;

use magisterium_mock::{Fault, Method, Override, TaskState};
use serde_json::json;

use super::{Client, finding_codes, spec, v0_3, v1_0};
use crate::support::last_request;

#[test]
fn task_errors_have_the_specifications_codes() {
    let mock = spec();
    for client in [v0_3(&mock), v1_0(&mock)] {
        client.get(json!({"id": "task_none"})).assert_error(200, -32001, "Task not found");
        client.send("nope", "x").assert_error(200, -32602, "Skill not found");
        let done = client.ask("document_fetch", "12345");
        client.cancel(&done["id"]).assert_error(200, -32002, "already completed");
        assert_eq!(last_request(&mock).error_code, Some(-32002));

        let canceled = client.cancel(&client.plant(TaskState::Working)["id"]);
        assert_eq!(
            canceled.task()["status"]["state"],
            client.pick("canceled", "TASK_STATE_CANCELED")
        );
    }
}

#[test]
fn what_the_card_says_is_off_gets_its_own_refusal() {
    let mock = spec();
    for (client, method, code) in [
        (v0_3(&mock), "message/stream", -32004),
        (v0_3(&mock), "tasks/resubscribe", -32004),
        (v0_3(&mock), "tasks/pushNotificationConfig/set", -32003),
        (v0_3(&mock), "agent/getAuthenticatedExtendedCard", -32007),
        (v1_0(&mock), "SendStreamingMessage", -32004),
        (v1_0(&mock), "SubscribeToTask", -32004),
        (v1_0(&mock), "ListTaskPushNotificationConfigs", -32003),
        (v1_0(&mock), "GetExtendedAgentCard", -32004),
    ] {
        client.call(method, json!({})).assert_error(200, code, method);
    }
    for client in [v0_3(&mock), v1_0(&mock)] {
        let field = client.pick("pushNotificationConfig", "taskPushNotificationConfig");
        let pushed = client.send_with("catholic_qa", "x", |params| {
            params["configuration"] = json!({field: {"url": "https://client.example"}});
        });
        pushed.assert_error(200, -32003, "Push notifications");
    }
    assert_eq!(finding_codes(&mock), ["unsupported-capability"]);
}

#[test]
fn refusals_of_the_caller_keep_their_status_with_codes_of_their_own() {
    let mock = spec();
    for client in [v0_3(&mock), v1_0(&mock)] {
        let as_user = |token| Client { token, ..client };
        as_user("mock-expired").send("catholic_qa", "x").assert_error(401, -31401, "expired");
        as_user("mock-free").send("catholic_qa", "x").assert_error(403, -31403, "plan");

        as_user("mock-pro").ask("catholic_qa", "grace");
        as_user("mock-pro").ask("catholic_qa", "sin");
        mock.advance(Duration::from_secs(18)).unwrap();
        let limited = as_user("mock-pro").send("catholic_qa", "hope");
        limited.assert_error(429, -31429, "Rate limit");
        assert_eq!(limited.header("retry-after"), Some("42"));
        let details = json!([
            {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "RATE_LIMITED",
             "domain": "magisterium.example", "metadata": {"retryAfter": "42"}},
            {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "42s"},
        ]);
        assert_eq!(limited.json["error"]["data"], client.pick(json!({"retryAfter": 42}), details));
        mock.advance(Duration::from_secs(42)).unwrap();
    }
}

#[test]
fn an_error_in_1_0_names_its_reason() {
    let mock = spec();
    let missing = v1_0(&mock).get(json!({"id": "task_none"}));
    let info = json!({"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "TASK_NOT_FOUND", "domain": "a2a-protocol.org"});
    assert_eq!(missing.json["error"]["data"], json!([info]));
}

#[test]
fn faults_and_conduct_reach_1_0_too() {
    let mock = spec();
    let client = v1_0(&mock);
    let failed = client.ask("catholic_qa", "mock:failed-task");
    assert_eq!(failed["status"]["state"], "TASK_STATE_FAILED");
    assert_eq!(failed["status"]["message"]["role"], "ROLE_AGENT");
    let nulls = client.send("catholic_qa", "mock:null-fields").json;
    assert_eq!(nulls.pointer("/result/task/metadata"), Some(&json!(null)));

    let moved = client.send("catholic_qa", "mock:redirect");
    assert!(moved.header("location").unwrap().ends_with("A2A-Version=1.0"));

    mock.add_override(Override::fault(Fault::InternalError).on_method(Method::List)).unwrap();
    client.call("ListTasks", json!({})).assert_error(200, -32603, "internal-error");
    assert!(finding_codes(&mock).is_empty());

    for _ in 0..2 {
        client.send("catholic_qa", "mock:rate-limited=30");
    }
    assert_eq!(finding_codes(&mock), ["retried-too-early"]);
}
