//! Finds the requests, replies and fragments in a JSON document, however it wraps them.

use serde_json::Value;

use super::{Judge, har};
use crate::checker::shape::Shape;

pub fn search(judge: &mut Judge, value: &Value, path: &mut String) {
    if let Some(entries) = value["log"]["entries"].as_array() {
        for (index, entry) in entries.iter().enumerate() {
            har::judge_entry(judge, entry, &format!("{path}.log.entries[{index}]"));
        }
    } else if let Some(shape) = recognise(value) {
        judge.judge(shape, value, path);
    } else if value["parts"].is_array() && value["role"] != "agent" {
        judge.judge(Shape::UserParts, &value["parts"], &format!("{path}.parts"));
    } else {
        let mut enter = |step: String, inner| {
            let step = judge.secrets.excerpt(&step);
            path.push_str(&step);
            search(judge, inner, path);
            path.truncate(path.len() - step.len());
        };
        match value {
            Value::Array(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| enter(format!("[{index}]"), item));
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| enter(format!(".{name}"), field));
            }
            _ => {}
        }
    }
}

/// Each shape has more than one sign, so that a missing field is reported and does not hide it.
fn recognise(value: &Value) -> Option<Shape> {
    let has = |field| value.get(field).is_some();
    let is_task = |value: &Value| value["kind"] == "task" || value["status"]["state"].is_string();
    let is_error = value["error"]["code"].as_i64().is_some_and(|code| code < 0);
    Some(if names_a2a_method(value) || (has("jsonrpc") && (has("method") || has("params"))) {
        Shape::Request
    } else if has("jsonrpc") || is_error || is_task(&value["result"]) {
        Shape::Reply
    } else if is_task(value) || (has("id") && has("artifacts")) {
        Shape::Task
    } else if has("artifactId") || (has("name") && has("parts")) {
        Shape::Artifact
    } else if has("parts") && (has("role") || has("messageId")) && value["role"] != "agent" {
        Shape::UserMessage
    } else if has("skills") && (has("url") || has("capabilities")) {
        Shape::AgentCard
    } else if has("authorization_endpoint") || has("token_endpoint") {
        Shape::OauthMetadata
    } else {
        return None;
    })
}

pub fn names_a2a_method(value: &Value) -> bool {
    let method = value["method"].as_str().unwrap_or_default();
    method.starts_with("message/") || method.starts_with("tasks/")
}
