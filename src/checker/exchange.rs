//! The rules that no schema can state: those that tie one field, or one message, to another.

use std::collections::HashSet;

use serde_json::Value;

use super::deviation::{Deviation, describe, items};
use crate::contract::{Clause, clause};

/// A row of the vendor's table of errors.
pub struct ErrorKind {
    pub code: i64,
    pub status: u16,
    pub name: &'static str,
    pub clause: &'static Clause,
}

const fn error(code: i64, status: u16, name: &'static str, clause: &'static Clause) -> ErrorKind {
    ErrorKind { code, status, name, clause }
}

pub const PARSE: ErrorKind = error(-32700, 200, "Parse error", clause::ERRORS_PARSE);
pub const INVALID_REQUEST: ErrorKind =
    error(-32600, 200, "Invalid request", clause::ERRORS_INVALID_REQUEST);
pub const NO_METHOD: ErrorKind =
    error(-32601, 200, "Method not found", clause::ERRORS_METHOD_NOT_FOUND);
pub const INVALID_PARAMS: ErrorKind =
    error(-32602, 200, "Invalid params", clause::ERRORS_INVALID_PARAMS);
pub const INTERNAL: ErrorKind = error(-32603, 200, "Internal error", clause::ERRORS_INTERNAL);
pub const NO_TASK: ErrorKind = error(-32001, 200, "Task not found", clause::ERRORS_TASK_NOT_FOUND);
pub const NO_SKILL: ErrorKind =
    error(-32002, 200, "Skill not found", clause::ERRORS_SKILL_NOT_FOUND);
pub const RATE_LIMITED: ErrorKind =
    error(-32003, 429, "Rate limit exceeded", clause::ERRORS_RATE_LIMITED);
pub const UNAUTHORIZED: ErrorKind = error(-32004, 401, "Unauthorized", clause::ERRORS_UNAUTHORIZED);
pub const PLAN_REQUIRED: ErrorKind =
    error(-32005, 403, "Paid plan required", clause::ERRORS_PLAN_REQUIRED);

impl ErrorKind {
    pub fn of(reply: &Value) -> Option<Self> {
        let all = [
            PARSE,
            INVALID_REQUEST,
            NO_METHOD,
            INVALID_PARAMS,
            INTERNAL,
            NO_TASK,
            NO_SKILL,
            RATE_LIMITED,
            UNAUTHORIZED,
            PLAN_REQUIRED,
        ];
        all.into_iter().find(|kind| reply["error"]["code"] == kind.code)
    }
}

/// The name of the artifact that a message should produce, and the clause that says so.
fn artifact_for(message: &Value) -> Option<(&'static str, &'static Clause)> {
    Some(match message["metadata"]["skillId"].as_str() {
        None => ("catholic_qa_response", clause::SEND_DEFAULT_SKILL),
        Some("catholic_qa") => ("catholic_qa_response", clause::SKILLS_QA),
        Some("document_search") => ("search_results", clause::SKILLS_SEARCH),
        Some("document_fetch") => ("document", clause::SKILLS_FETCH),
        Some("liturgical_readings") => ("mass_readings", clause::SKILLS_READINGS),
        Some("saints_of_the_day") => ("martyrology", clause::SKILLS_SAINTS),
        Some(_) => return None,
    })
}

/// Whether a reply, with its HTTP status, suits the request that it answers.
pub fn against_request(request: &Value, status: u16, reply: &Value) -> Vec<Deviation> {
    let mut found = Vec::new();
    let mut expect = |clause, path: &str, expected: &Value, actual: Option<&Value>| {
        if actual != Some(expected) {
            found.push(Deviation::new(clause, path, expected, describe(actual)));
        }
    };
    let task = &reply["result"];

    let usual = (200, clause::TRANSPORT_JSON_RPC);
    let (expected, clause) = match ErrorKind::of(reply) {
        Some(kind) if kind.code == INVALID_REQUEST.code && status == 413 => (413, kind.clause),
        Some(kind) => (kind.status, kind.clause),
        None => usual,
    };
    expect(clause, "HTTP status", &expected.into(), Some(&status.into()));

    if request["id"].is_string() || request["id"].is_i64() {
        // JSON-RPC demands the id on a result, but lets a server that has not read it send null.
        let unread = task.is_null() && reply["id"].is_null();
        let clause = if unread { clause::TRANSPORT_ID_ECHO } else { clause::TRANSPORT_JSON_RPC };
        expect(clause, "$.id", &request["id"], reply.get("id"));
    }

    let (params, state) = (&request["params"], task["status"].get("state"));
    match request["method"].as_str().filter(|_| task.is_object()) {
        Some("message/send") => {
            let message = &params["message"];
            if message["contextId"].as_str().is_some_and(|id| !id.is_empty()) {
                expect(
                    clause::SEND_CONTEXT,
                    "$.result.contextId",
                    &message["contextId"],
                    task.get("contextId"),
                );
            }
            if task["status"]["state"] != "failed" {
                expect(
                    clause::SEND_TERMINAL_TASK,
                    "$.result.status.state",
                    &"completed".into(),
                    state,
                );
            }
            if let (Some((name, clause)), Some(first)) =
                (artifact_for(message), task["artifacts"].get(0))
            {
                expect(clause, "$.result.artifacts[0].name", &name.into(), first.get("name"));
            }
        }
        Some("tasks/get") => {
            expect(clause::GET_SAME_TASK, "$.result.id", &params["id"], task.get("id"))
        }
        Some("tasks/cancel") => {
            expect(clause::CANCEL_ACTIVE, "$.result.status.state", &"canceled".into(), state)
        }
        _ => {}
    }
    found
}

/// Whether the parts of a task, which is at `path`, agree with one another.
pub fn within_task(task: &Value, path: &str) -> Vec<Deviation> {
    let mut found = Vec::new();
    let mut ids = HashSet::new();
    for (index, artifact) in items(&task["artifacts"]).iter().enumerate() {
        let path = format!("{path}.artifacts[{index}]");
        if artifact["artifactId"].as_str().is_some_and(|id| !ids.insert(id)) {
            let path = format!("{path}.artifactId");
            found.push(Deviation::new(
                clause::TASK_ARTIFACTS,
                path,
                "a new id",
                "an earlier artifact's",
            ));
        }
        if artifact["name"] == "catholic_qa_response" {
            found.extend(loose_footnote(items(&artifact["parts"]), &path));
        }
    }
    if task["history"][0]["role"] == "agent" {
        let path = format!("{path}.history[0]");
        found.push(Deviation::new(clause::TASK_HISTORY, path, "the user's message", "the agent's"));
    }
    found
}

fn loose_footnote(parts: &[Value], path: &str) -> Option<Deviation> {
    let citations: usize = parts.iter().map(|part| items(&part["data"]["citations"]).len()).sum();
    let answer = parts.iter().find_map(|part| part["text"].as_str())?;
    let mut footnotes =
        answer.split("[^").skip(1).filter_map(|rest| rest.split_once(']')?.0.parse().ok());
    let loose: usize = footnotes.find(|number| !(1..=citations).contains(number))?;
    let expected = format!("footnotes that point at its {citations} citations");
    Some(Deviation::new(
        clause::SKILLS_FOOTNOTES,
        format!("{path}.parts"),
        expected,
        format!("[^{loose}]"),
    ))
}
