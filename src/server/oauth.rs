//! OAuth's registration and token endpoints.

use axum::http::{StatusCode, header};

use super::body::BodyError;
use super::refusal;
use super::visit::{Headers, Reply, Report, Visit, json_reply};
use crate::contract::{Code, Note};
use crate::oauth::{OAuthError, Params};
use crate::overrides::{Endpoint, Target};
use crate::protocol::{ErrorKind, RpcError};
use crate::verdict::{Deed, fingerprint};

pub const FORM: &str = "application/x-www-form-urlencoded";

pub fn register(visit: &Visit<'_>, report: &mut Report) -> Reply {
    let body = body(visit, "application/json");
    match body.and_then(|body| visit.state.oauth.register(body, visit.now)) {
        Ok(client) => never_cached(json_reply(StatusCode::CREATED, &client)),
        Err(error) => refuse(status(visit, &error), error, report),
    }
}

pub fn token(visit: &Visit<'_>, report: &mut Report) -> Reply {
    report.effect = visit.effect(&Target { endpoint: Endpoint::Token, ..Target::default() });
    if let Some(fault) = report.effect.refusal() {
        return refuse_with_fault(fault, report);
    }
    if report.effect.stops_request() {
        return Reply::default();
    }
    let (oauth, basic) = (&visit.state.oauth, visit.to.credentials("Basic"));
    match body(visit, FORM).and_then(|body| oauth.exchange(&Params::parse(body), basic, visit.now))
    {
        Ok(tokens) => {
            let reply = never_cached(json_reply(StatusCode::OK, &tokens));
            report.subject.account = Some(tokens.account);
            reply
        }
        Err(error) => {
            let status = status(visit, &error);
            report.deed = status.is_client_error().then(|| Deed {
                content: fingerprint(visit.body.unwrap_or_default()),
                credential: fingerprint(basic),
                refusal: Some(ErrorKind::InvalidRequest),
                ..Deed::default()
            });
            refuse(status, error, report)
        }
    }
}

pub fn wrong_verb(cause: String, report: &mut Report) -> Reply {
    refuse(StatusCode::METHOD_NOT_ALLOWED, OAuthError::invalid_request(cause), report)
}

pub fn body<'a>(visit: &Visit<'a>, media_type: &str) -> Result<&'a [u8], OAuthError> {
    let body = visit.body.map_err(|error| OAuthError::invalid_request(error.to_string()))?;
    let wrong_type = || OAuthError::invalid_request(format!("Content-Type must be {media_type}"));
    visit.to.has_media_type(media_type).then_some(body).ok_or_else(wrong_type)
}

pub fn note_refusal(error: &OAuthError, report: &mut Report) {
    let text = error.to_string();
    report.notes.extend(error.lacks_pkce.then(|| Note::finding(Code::MissingPkce, &text)));
    report.refusal = Some(text);
}

fn status(visit: &Visit<'_>, error: &OAuthError) -> StatusCode {
    match error.error {
        _ if visit.body == Err(BodyError::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
        "invalid_client" => StatusCode::UNAUTHORIZED,
        "temporarily_unavailable" => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}

fn refuse_with_fault(fault: RpcError, report: &mut Report) -> Reply {
    let (status, error) = match fault.kind {
        ErrorKind::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "server_error"),
        ErrorKind::Unauthorized => (StatusCode::UNAUTHORIZED, "invalid_client"),
        kind => (refusal::status(kind), "temporarily_unavailable"),
    };
    let mut reply = refuse(status, OAuthError::new(error, fault.message), report);
    if let ErrorKind::RateLimited { retry_after } = fault.kind {
        reply.headers_mut().insert(header::RETRY_AFTER, retry_after.into());
    }
    reply
}

fn refuse(status: StatusCode, error: OAuthError, report: &mut Report) -> Reply {
    note_refusal(&error, report);
    let reply = never_cached(json_reply(status, &error));
    match status {
        StatusCode::UNAUTHORIZED => reply.with(header::WWW_AUTHENTICATE, "Basic realm=\"oauth\""),
        _ => reply,
    }
}

pub fn never_cached(reply: Reply) -> Reply {
    reply.with(header::CACHE_CONTROL, "no-store").with(header::PRAGMA, "no-cache")
}
