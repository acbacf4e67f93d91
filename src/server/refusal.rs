//! JSON-RPC errors as HTTP replies.

use axum::http::{StatusCode, header};
use serde_json::value::RawValue;

use super::visit::{Headers, Reply, Report, reply};
use crate::protocol::{ErrorKind, RpcError, error_reply};

pub fn status(kind: ErrorKind) -> StatusCode {
    match kind {
        ErrorKind::Unauthorized => StatusCode::UNAUTHORIZED,
        ErrorKind::PlanRequired => StatusCode::FORBIDDEN,
        ErrorKind::RateLimited { .. } => StatusCode::TOO_MANY_REQUESTS,
        ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::WrongVerb => StatusCode::METHOD_NOT_ALLOWED,
        ErrorKind::WrongPath => StatusCode::NOT_FOUND,
        _ => StatusCode::OK,
    }
}

pub fn refuse_call(id: Option<&RawValue>, error: RpcError, report: &mut Report) -> Reply {
    let reply = reply(status(error.kind), "application/json", error_reply(id, error.to_wire()));
    (report.error, report.refusal) = (Some(error.kind), Some(error.message));
    match error.kind {
        ErrorKind::Unauthorized => reply.with(header::WWW_AUTHENTICATE, "Bearer"),
        _ => reply,
    }
}

/// For a request that is not a call, where an error cannot come with HTTP 200.
pub fn refuse(error: RpcError, report: &mut Report) -> Reply {
    let mut reply = refuse_call(None, error, report);
    if reply.status() == StatusCode::OK {
        *reply.status_mut() = StatusCode::INTERNAL_SERVER_ERROR;
    }
    reply
}
