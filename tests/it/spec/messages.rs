use magisterium_mock::{Override, TaskState};
use serde_json::{Value, json};

use super::{finding_codes, spec, v0_3, v1_0};
use crate::support::{caller, mock};

fn each(list: &Value, member: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

#[test]
fn a_task_in_0_3_is_the_vendors_task() {
    let (vendor, spec) = (mock(), spec());
    let expected = caller(&vendor, "mock-pro").send("catholic_qa", "What is grace?");
    let task = v0_3(&spec).ask("catholic_qa", "What is grace?");
    assert_eq!(task["artifacts"][0]["parts"], json!(expected.parts()));
}

#[test]
fn a_task_made_in_one_version_is_read_in_the_other() {
    let mock = spec();
    let older = json!([{"kind": "data", "data": {"id": 12345}, "metadata": {"a": 1}}, {"kind": "text", "text": "é"}]);
    let newer = json!([{"data": {"id": 12345}, "metadata": {"a": 1}}, {"text": "é"}]);
    for (writer, reader) in [(v0_3(&mock), v1_0(&mock)), (v1_0(&mock), v0_3(&mock))] {
        let parts = writer.pick(&older, &newer).clone();
        let sent =
            writer.send_with("document_fetch", "", |params| params["message"]["parts"] = parts);
        let sent = writer.task_of(sent);
        let read = reader.get(json!({"id": sent["id"]})).task().clone();

        assert_eq!(&sent["history"][0]["parts"], writer.pick(&older, &newer));
        assert_eq!(&read["history"][0]["parts"], reader.pick(&older, &newer));
        assert_eq!(
            each(&read["history"], "role"),
            reader.pick(["user", "agent"], ["ROLE_USER", "ROLE_AGENT"])
        );
        assert_eq!(read["artifacts"][0]["parts"][1]["data"]["title"], "Lumen Gentium");
        assert_eq!(read.to_string().contains("\"kind\""), !reader.is_1_0());
    }
}

#[test]
fn what_only_1_0_can_say_is_kept_for_1_0_and_made_valid_for_0_3() {
    let mock = spec();
    let parts =
        json!([{"text": "12345", "mediaType": "text/plain"}, {"data": [1], "filename": "a.json"}]);
    let sent = v1_0(&mock).send_with("document_fetch", "", |params| {
        params["message"]["parts"] = parts.clone();
        params["message"]["parts"][0]["kind"] = json!("text");
        params["message"]["contextId"] = json!("");
        params["message"]["taskId"] = json!("");
    });
    let task = &sent.task()["task"];
    assert_eq!(task["history"][0]["parts"], parts);
    let older =
        json!([{"kind": "text", "text": "12345"}, {"kind": "data", "data": {"value": [1]}}]);
    assert_eq!(v0_3(&mock).get(json!({"id": task["id"]})).task()["history"][0]["parts"], older);
}

#[test]
fn canned_parts_are_translated() {
    let mock = spec();
    let file = json!({"kind": "file", "file": {"uri": "https://a.example/b", "name": "b", "mimeType": "image/png"}});
    mock.add_override(Override::reply([json!({"kind": "text", "text": "a"}), file])).unwrap();
    let expected = json!([{"text": "a"}, {"url": "https://a.example/b", "filename": "b", "mediaType": "image/png"}]);
    assert_eq!(v1_0(&mock).ask("catholic_qa", "x")["artifacts"][0]["parts"], expected);
}

#[test]
fn a_bad_1_0_message_names_its_field() {
    let mock = spec();
    for (field, value, code, words) in [
        ("role", json!("user"), -32602, "message.role must be \"ROLE_USER\""),
        ("parts", json!([]), -32602, "at least one"),
        ("parts", json!([{}]), -32602, "parts[0] must have exactly one of"),
        ("parts", json!([{"text": "a", "data": {}}]), -32602, "exactly one of"),
        ("parts", json!([{"text": 1}]), -32602, "parts[0].text must be a string"),
        (
            "parts",
            json!([{"text": "a"}, {"url": "https://a.example"}]),
            -32005,
            "parts[1] is a file",
        ),
        ("parts", json!([{"text": "a", "mediaType": "image/png"}]), -32005, "other media"),
    ] {
        let reply =
            v1_0(&mock).send_with("catholic_qa", "x", |params| params["message"][field] = value);
        reply.assert_error(200, code, words);
    }
}

#[test]
fn history_length_keeps_the_newest_messages() {
    let mock = spec();
    for client in [v0_3(&mock), v1_0(&mock)] {
        let sent = client.task_of(client.send_with("document_fetch", "12345", |params| {
            params["configuration"] = json!({"historyLength": 1});
        }));
        assert_eq!(each(&sent["history"], "role"), [client.pick("agent", "ROLE_AGENT")]);

        let get = |length| client.get(json!({"id": sent["id"], "historyLength": length}));
        assert_eq!(get(json!(0)).task().get("history"), None);
        assert_eq!(get(json!(5.0)).task()["history"].as_array().unwrap().len(), 2);
        assert!(finding_codes(&mock).is_empty());
        get(json!(-1)).assert_error(200, -32602, "historyLength must be a whole number");
        mock.reset();
    }
}

#[test]
fn only_accepted_output_modes_are_sent() {
    let mock = spec();
    for client in [v0_3(&mock), v1_0(&mock)] {
        let send = |skill, text, modes: &[&str]| {
            client.send_with(skill, text, |params| {
                params["configuration"] = json!({"acceptedOutputModes": modes})
            })
        };
        let are_text = |task: &Value| -> Vec<bool> {
            each(&task["artifacts"][0]["parts"], "text").iter().map(Value::is_string).collect()
        };
        for (text, modes, expected) in [
            ("12345", &[][..], &[true, false][..]),
            ("12345", &["*/*"], &[true, false]),
            ("12345", &["Text/Plain; charset=utf-8", "image/png"], &[true]),
            ("12345", &["application/*"], &[false]),
            ("a miss has only text", &["application/json"], &[true]),
        ] {
            let task = client.task_of(send("document_fetch", text, modes));
            assert_eq!(are_text(&task), expected, "{modes:?}");
            assert_eq!(are_text(client.get(json!({"id": task["id"]})).task()), expected);
        }
        send("document_search", "grace", &["text/plain"]).assert_error(
            200,
            -32005,
            "application/json",
        );
    }
}

#[test]
fn a_message_continues_an_open_task_and_no_other() {
    let mock = spec();
    for client in [v0_3(&mock), v1_0(&mock)] {
        let reply_to = |id: &Value, context: Option<&str>| {
            client.send_with("", "March 19", |params| {
                params["message"]["metadata"] = json!({});
                params["message"]["taskId"] = id.clone();
                params["message"]["contextId"] = json!(context);
            })
        };
        let open = client.plant(TaskState::InputRequired);
        let done = client.task_of(reply_to(&open["id"], None));
        assert_eq!((&done["id"], &done["contextId"]), (&open["id"], &open["contextId"]));
        assert_eq!(done["artifacts"][0]["name"], "martyrology");
        let ids = each(&done["history"], "messageId");
        assert_eq!((ids.len(), &ids[..2]), (4, &each(&open["history"], "messageId")[..]));
        assert_ne!(ids[1], ids[3]);
        assert_eq!(client.get(json!({"id": open["id"]})).task(), &done);

        reply_to(&open["id"], None).assert_error(200, -32004, "already completed");
        reply_to(&json!("task_none"), None).assert_error(200, -32001, "task_none");
        assert!(finding_codes(&mock).is_empty());
        let other = client.plant(TaskState::InputRequired);
        reply_to(&other["id"], Some("another")).assert_error(200, -32602, "contextId");
        mock.reset();
    }
}
