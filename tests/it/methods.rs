use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const DAY: Duration = Duration::from_hours(24);

#[test]
fn a_completed_task_has_the_contracts_shape() {
    let mock = mock_with(|config| config.settings.seed = Some(1));
    let mut message = text_message("document_fetch", "no such document");
    message["messageId"] = json!("msg-001");
    insta::assert_snapshot!(format!("{:#}", caller(&mock, "mock-pro").send_message(message).json));
}

#[test]
fn the_vendors_sample_question_gets_citations_and_related_questions() {
    let mock = mock();
    let mut message = text_message("", "What does the Church teach about the Real Presence?");
    message.as_object_mut().unwrap().remove("metadata");
    let reply = caller(&mock, "mock-pro").send_message(message);

    assert_eq!(reply.task()["artifacts"][0]["name"], "catholic_qa_response");
    let [answer, citations, related] = &reply.parts()[..] else { panic!("{}", reply.text) };
    assert!(answer["text"].as_str().unwrap().contains("[^1]"));
    assert!(citations["data"]["citations"].to_string().contains("Eucharist"));
    assert!(related["data"]["related_questions"][0].is_string());
}

#[test]
fn history_keeps_the_users_parts_and_metadata_as_written() {
    let mock = mock();
    let parts = r#"[{"kind":"file","file":{"uri":"x"}},{"kind":"data","data":{"z":null,"id":12345.0,"n":123456789012345678901234567890},"extra":1}]"#;
    let metadata = r#"{"z":1,"skillId":"document_fetch"}"#;
    let reply = caller(&mock, "mock-pro").post(format!(
        r#"{{"jsonrpc":"2.0","id":1,"method":"message/send","params":{{"message":{{"role":"user","kind":"message","messageId":"m","contextId":"mine","parts":{parts},"metadata":{metadata}}}}}}}"#
    ));
    assert!(reply.text.contains(parts) && reply.text.contains(metadata), "{}", reply.text);
    assert_eq!(reply.parts()[1]["data"]["title"], "Lumen Gentium");
    assert_eq!(reply.task()["contextId"], "mine");
    assert_eq!(reply.task()["history"][1]["contextId"], "mine");
}

#[test]
fn null_for_an_optional_field_is_accepted_and_not_echoed() {
    let mock = mock();
    let parts = json!([
        {"kind": "text", "text": "", "metadata": null},
        {"kind": "file", "file": {"uri": "x", "name": null}},
    ]);
    let message = json!({"role": "user", "kind": "message", "messageId": "m", "parts": parts,
        "contextId": null, "taskId": null, "metadata": null, "unknown": 1});
    let params = json!({"message": message, "configuration": null, "metadata": null});
    let reply = caller(&mock, "mock-pro").call("message/send", params);
    assert!(reply.task()["contextId"].as_str().unwrap().starts_with("ctx_"));
    assert!(!reply.text.contains("null"), "{}", reply.text);
}

#[test]
fn invalid_params_name_their_field() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let part = |part: Value| json!([{"kind": "text", "text": "x"}, part]);
    for (field, value, cause) in [
        ("role", json!("agent"), r#"Invalid params: message.role must be "user""#),
        ("role", json!(null), "message.role is missing"),
        ("kind", json!(null), "message.kind is missing"),
        ("messageId", json!(" "), "message.messageId must not be blank"),
        ("messageId", json!(1), "message.messageId must be a string"),
        ("contextId", json!(1), "message.contextId must be a string"),
        ("metadata", json!([]), "message.metadata must be an object"),
        ("metadata", json!({"skillId": 1}), "message.metadata.skillId must be a string"),
        ("parts", json!({}), "message.parts must be an array"),
        ("parts", json!([]), "at least one text or data part"),
        (
            "parts",
            json!([{"kind": "file", "file": {"uri": "x"}}]),
            "at least one text or data part",
        ),
        ("parts", part(json!(["text", "x"])), "message.parts[1] must be an object"),
        ("parts", part(json!({"type": "text", "text": "x"})), "message.parts[1].kind must be"),
        ("parts", part(json!({"kind": "text"})), "message.parts[1].text is missing"),
        (
            "parts",
            part(json!({"kind": "data", "data": [1]})),
            "message.parts[1].data must be an object",
        ),
        ("parts", part(json!({"kind": "file", "file": {}})), "message.parts[1].file must have"),
    ] {
        let mut message = text_message("catholic_qa", "x");
        message[field] = value;
        pro.send_message(message).assert_error(200, -32602, cause);
    }
    pro.call("message/send", json!([{}])).assert_error(200, -32602, "params must be an object");
    pro.call("message/send", json!({})).assert_error(200, -32602, "message is missing");
    pro.call("tasks/get", json!({"id": 1})).assert_error(200, -32602, "id must be a string");
    pro.call("tasks/cancel", json!(null)).assert_error(200, -32602, "params is missing");
}

#[test]
fn a_message_with_nothing_to_read_makes_a_failed_task() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    for parts in
        [json!([{"kind": "text", "text": " \n"}]), json!([{"kind": "data", "data": {"q": "x"}}])]
    {
        let reply = pro.send_parts("document_search", parts);
        let task = reply.task();
        assert_eq!(task["status"]["state"], "failed");
        assert_eq!(task["status"]["message"]["role"], "agent");
        assert!(task["status"]["message"]["parts"][0]["text"].is_string());
        assert_eq!(task.get("artifacts"), None);
        assert_eq!(pro.get_task(&task["id"]).task(), task);
    }
}

#[test]
fn reserved_fields_and_a_repeated_message_id_have_no_effect() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let mut message = text_message("document_fetch", "12345");
    let first = pro.send_message(message.clone());
    message["taskId"] = first.task()["id"].clone();
    let configuration = json!({"blocking": false, "acceptedOutputModes": [], "historyLength": 0});
    let second =
        pro.call("message/send", json!({"message": message, "configuration": configuration}));

    assert_eq!(second.parts(), first.parts());
    for id in ["/id", "/contextId", "/artifacts/0/artifactId", "/history/1/messageId"] {
        assert_ne!(second.task().pointer(id), first.task().pointer(id));
    }
    let read = pro.call("tasks/get", json!({"id": second.task()["id"], "historyLength": 0}));
    assert_eq!(read.task()["history"].as_array().unwrap().len(), 2);
}

#[test]
fn a_task_is_kept_for_exactly_a_day_from_creation_and_only_for_its_owner() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let sent = pro.send("saints_of_the_day", "today");
    let id = &sent.task()["id"];
    for method in ["tasks/get", "tasks/cancel"] {
        caller(&mock, "mock-pro-other").call(method, json!({"id": id})).assert_error(
            200,
            -32001,
            "Task not found",
        );
    }
    let respelled = id.as_str().unwrap().replace('-', "");
    pro.get_task(&json!(respelled)).assert_error(200, -32001, "Task not found");

    mock.advance(DAY - Duration::from_millis(1)).unwrap();
    assert_eq!(pro.get_task(id).text, sent.text);
    mock.advance(Duration::from_millis(1)).unwrap();
    pro.get_task(id).assert_error(200, -32001, "expired");
}

#[test]
fn a_terminal_task_cannot_be_canceled() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let sent = pro.send("document_fetch", "12345");
    let refused = pro.call("tasks/cancel", json!({"id": sent.task()["id"]}));
    refused.assert_error(200, -32602, "already completed");
    assert!(
        refused.json["error"]["message"].as_str().unwrap().starts_with("Invalid state transition")
    );
    assert_eq!(pro.get_task(&sent.task()["id"]).task(), sent.task());
}

#[test]
fn the_vendors_newer_skills_say_how_to_define_them() {
    let mock = mock();
    for skill in [
        "saint_lookup",
        "person_lookup",
        "pope_lookup",
        "diocese_lookup",
        "diocese_statistics_lookup",
    ] {
        caller(&mock, "mock-pro").send(skill, "x").assert_error(200, -32002, "--fixtures");
    }
}

#[test]
fn full_task_memory_refuses_new_tasks_loses_none_and_recovers() {
    let mock = mock_with(|config| config.task_memory = 100_000);
    let sandbox = mock.create_sandbox(Default::default()).unwrap();
    let (pro, text) = (caller(&mock, "mock-pro"), "x".repeat(40_000));
    let first = pro.send("document_fetch", &text);
    caller(&sandbox, "mock-pro").send("document_fetch", &text).task();

    pro.send("document_fetch", &text).assert_error(200, -32603, "--task-ttl");
    assert_eq!(mock.quotas()[0].default.used, 1, "a refusal uses no quota");
    assert_eq!(pro.get_task(&first.task()["id"]).text, first.text);

    sandbox.advance(DAY).unwrap();
    pro.send("document_fetch", &text).task();
}
