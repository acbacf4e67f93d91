//! The `error` member of a reply.

use serde::Serialize;
use serde_json::{Value, json};

use crate::protocol::{Dialect, ErrorKind, RpcError};

const A2A_DOMAIN: &str = "a2a-protocol.org";
const OWN_DOMAIN: &str = "magisterium.example";

pub fn error_code(kind: ErrorKind, dialect: Dialect) -> i32 {
    match kind {
        _ if dialect.follows_spec() => specified(kind).0,
        ErrorKind::NotCancelable => -32602,
        ErrorKind::SkillNotFound => -32002,
        ErrorKind::RateLimited { .. } => -32003,
        ErrorKind::Unauthorized => -32004,
        ErrorKind::PlanRequired => -32005,
        _ => specified(kind).0,
    }
}

/// The specification's code, and its reason for A2A 1.0.
fn specified(kind: ErrorKind) -> (i32, &'static str) {
    use ErrorKind::*;
    match kind {
        Parse => (-32700, "PARSE_ERROR"),
        InvalidRequest | TooLarge | WrongVerb | WrongPath => (-32600, "INVALID_REQUEST"),
        MethodNotFound => (-32601, "METHOD_NOT_FOUND"),
        InvalidParams | SkillNotFound => (-32602, "INVALID_PARAMS"),
        Internal => (-32603, "INTERNAL_ERROR"),
        TaskNotFound => (-32001, "TASK_NOT_FOUND"),
        NotCancelable => (-32002, "TASK_NOT_CANCELABLE"),
        NoPush => (-32003, "PUSH_NOTIFICATION_NOT_SUPPORTED"),
        Unsupported | TaskIsOver => (-32004, "UNSUPPORTED_OPERATION"),
        MediaType => (-32005, "CONTENT_TYPE_NOT_SUPPORTED"),
        NoExtendedCard => (-32007, "EXTENDED_AGENT_CARD_NOT_CONFIGURED"),
        Version => (-32009, "VERSION_NOT_SUPPORTED"),
        // A2A has none for these, so they lie outside the range that JSON-RPC reserves.
        Unauthorized => (-31401, "UNAUTHORIZED"),
        PlanRequired => (-31403, "PLAN_REQUIRED"),
        RateLimited { .. } => (-31429, "RATE_LIMITED"),
    }
}

#[derive(Serialize)]
struct Object<'a> {
    code: i32,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Data>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Data {
    Wait { retry_after: u64 },
    Details(Vec<Value>),
}

pub fn error_object(error: &RpcError, dialect: Dialect) -> impl Serialize {
    let data = match error.kind {
        kind if dialect.is_proto() => Some(Data::Details(details(kind))),
        ErrorKind::RateLimited { retry_after } => Some(Data::Wait { retry_after }),
        _ => None,
    };
    Object { code: error_code(error.kind, dialect), message: &error.message, data }
}

fn details(kind: ErrorKind) -> Vec<Value> {
    let (code, reason) = specified(kind);
    let domain = if code <= -32000 { A2A_DOMAIN } else { OWN_DOMAIN };
    let mut details = vec![
        json!({"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "domain": domain}),
    ];
    if let ErrorKind::RateLimited { retry_after } = kind {
        details[0]["metadata"] = json!({"retryAfter": retry_after.to_string()});
        let delay = format!("{retry_after}s");
        details.push(
            json!({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}),
        );
    }
    details
}
