//! JSON-RPC errors as HTTP replies.

use axum::http::{HeaderValue, StatusCode, header};
use serde_json::value::RawValue;

use super::visit::{Reply, Report, Visit, reply};
use crate::contract::{Code, Note};
use crate::oauth::RESOURCE_PATH;
use crate::profile::{A2A_PATH, error_code, error_object};
use crate::protocol::{Envelope, ErrorKind, RpcError, error_reply};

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

pub fn refuse_call(
    visit: &Visit<'_>,
    id: Option<&RawValue>,
    error: RpcError,
    report: &mut Report,
) -> Reply {
    let (kind, dialect) = (error.kind, visit.dialect());
    let body = error_reply(id, error_object(&error, dialect));
    (report.error_code, report.refusal) = (Some(error_code(kind, dialect)), Some(error.message));
    let mut reply = reply(status(kind), "application/json", body);
    let header = match kind {
        ErrorKind::Unauthorized => Some((header::WWW_AUTHENTICATE, challenge(visit))),
        ErrorKind::RateLimited { retry_after } if dialect.follows_spec() => {
            Some((header::RETRY_AFTER, retry_after.into()))
        }
        _ => None,
    };
    reply.headers_mut().extend(header);
    reply
}

/// For a request that did not reach the endpoint, where an error cannot come with HTTP 200.
pub fn refuse(visit: &Visit<'_>, error: RpcError, report: &mut Report) -> Reply {
    let is_astray = matches!(error.kind, ErrorKind::WrongPath | ErrorKind::WrongVerb);
    if is_astray && Envelope::read(visit.body.unwrap_or_default()).request.is_ok() {
        report.notes.push(Note::finding(Code::InvalidRequest, &error.message));
    }
    let mut reply = refuse_call(visit, None, error, report);
    if reply.status() == StatusCode::OK {
        *reply.status_mut() = StatusCode::INTERNAL_SERVER_ERROR;
    }
    reply
}

/// Under the spec profile it names the resource's metadata, as RFC 9728 has it.
fn challenge(visit: &Visit<'_>) -> HeaderValue {
    let to = visit.to;
    let named = (visit.follows_spec() && to.path.starts_with(A2A_PATH)).then(|| {
        let url = format!("{}{RESOURCE_PATH}{}{}", to.server_url(), to.prefix(), to.path);
        format!("Bearer resource_metadata=\"{url}\"").parse().ok()
    });
    named.flatten().unwrap_or(HeaderValue::from_static("Bearer"))
}
