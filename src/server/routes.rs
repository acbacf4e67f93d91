//! Finds a request's sandbox and its endpoint.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::body::Body;
use axum::http::{Method, Request, Response, StatusCode, header};
use hyper::body::Incoming;

use super::connections::Connection;
use super::delivery::{self, Hangup};
use super::visit::{Address, Headers, Reply, Report, Visit, empty_reply};
use super::{App, body, control, discovery, oauth, refusal, rpc};
use crate::ids::SandboxId;
use crate::oauth::{
    AUTHORIZE_PATH, METADATA_PATH, Params, REGISTER_PATH, RESOURCE_PATH, TOKEN_PATH,
};
use crate::profile::{A2A_PATH, CARD_PATH, NEWER_CARD_PATH};
use crate::protocol::ErrorKind;
use crate::sandbox::SANDBOX_PREFIX;
use crate::verdict::Arrival;

const CORS_HEADERS: &str = "Content-Type, Authorization";
const COMPAT_CORS_HEADERS: &str = "Content-Type, Authorization, A2A-Version";
const SPEC_CORS_HEADERS: &str =
    "Content-Type, Authorization, A2A-Version, A2A-Extensions, X-A2A-Extensions";
const OAUTH_CORS_HEADERS: &str = "Content-Type, Authorization, MCP-Protocol-Version";

pub async fn respond(
    app: &Arc<App>,
    connection: &Connection,
    arrival: Arrival,
    request: Request<Incoming>,
) -> Result<Response<Body>, Hangup> {
    let (head, body) = request.into_parts();
    let body = body::read(body, &app.uploads).await;
    let body = body.as_deref().map_err(|error| *error);
    let (named_sandbox, path) = split_path(head.uri.path());
    let local_address = connection.local_address;
    let to = Address { app, head: &head, local_address, named_sandbox, path };
    if path == "/_mock" || path.starts_with("/_mock/") {
        return Ok(Box::pin(control::respond(to, body)).await);
    }

    let id = named_sandbox.or_else(|| sandbox_of_token(to, body.unwrap_or_default()));
    let found = id.and_then(|id| app.world.find(id));
    let sandbox = found.as_ref().unwrap_or(&app.world.root);
    let state = sandbox.state();
    let visit = Visit { to, body, sandbox, now: state.clock.now(), state };
    let mut report = Report::default();
    let reply = if named_sandbox.is_some() && found.is_none() {
        refusal::refuse(&visit, ErrorKind::WrongPath.because(control::NO_SUCH_SANDBOX), &mut report)
    } else {
        catch_unwind(AssertUnwindSafe(|| endpoint(&visit, &mut report))).unwrap_or_else(|_| {
            refusal::refuse(
                &visit,
                ErrorKind::Internal.because("a bug in the mock; see its log"),
                &mut report,
            )
        })
    };
    delivery::deliver(&visit, connection, arrival, reply, report).await
}

/// Splits a sandbox's prefix off a path. RFC 8414 and 9728 put their well-known segment before it.
fn split_path(path: &str) -> (Option<SandboxId>, &str) {
    let split = |path| {
        let rest: &str = str::strip_prefix(path, SANDBOX_PREFIX)?;
        let (id, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Some((SandboxId::parse(id)?, rest))
    };
    let after = |well_known| path.strip_prefix(well_known).and_then(split);
    match (split(path), after(METADATA_PATH), after(RESOURCE_PATH)) {
        (Some((id, rest)), ..) => (Some(id), rest),
        (_, Some((id, "")), _) => (Some(id), METADATA_PATH),
        (.., Some((id, _))) => (Some(id), RESOURCE_PATH),
        // The JavaScript SDK resolves the card's path against a sandbox's URL, which drops the id.
        _ if path.strip_prefix(SANDBOX_PREFIX).is_some_and(|p| p.starts_with(".well-known/")) => {
            (None, &path[SANDBOX_PREFIX.len() - 1..])
        }
        _ => (None, path),
    }
}

/// What a sandbox issued reaches it at the server's own URL too.
fn sandbox_of_token(to: Address<'_>, body: &[u8]) -> Option<SandboxId> {
    let of_params = |encoded| {
        let params = Params::parse(encoded);
        let names = ["refresh_token", "code", "client_id"];
        names.iter().find_map(|name| SandboxId::split_off(params.optional(name).ok()??).1)
    };
    match to.path {
        TOKEN_PATH => of_params(body),
        AUTHORIZE_PATH => of_params(to.head.uri.query()?.as_bytes()),
        _ => SandboxId::split_off(to.credentials("Bearer")?).1,
    }
}

fn endpoint(visit: &Visit<'_>, report: &mut Report) -> Reply {
    type Handler = fn(&Visit<'_>, &mut Report) -> Reply;
    const GET: &str = "GET, HEAD, OPTIONS";
    const POST: &str = "POST, OPTIONS";

    let is_spec = visit.follows_spec();
    let a2a_headers = match visit.sandbox.settings.compat_discovery {
        _ if is_spec => SPEC_CORS_HEADERS,
        Some(true) => COMPAT_CORS_HEADERS,
        _ => CORS_HEADERS,
    };
    let (handler, verbs, headers): (Handler, _, _) = match visit.to.path {
        A2A_PATH => (rpc::call, POST, a2a_headers),
        CARD_PATH => (discovery::card, GET, a2a_headers),
        NEWER_CARD_PATH => (discovery::newer_card, GET, a2a_headers),
        METADATA_PATH => (discovery::oauth_metadata, GET, OAUTH_CORS_HEADERS),
        REGISTER_PATH => (oauth::register, POST, OAUTH_CORS_HEADERS),
        TOKEN_PATH => (oauth::token, POST, OAUTH_CORS_HEADERS),
        AUTHORIZE_PATH => return super::consent::authorize(visit, report),
        path if is_spec && path.strip_suffix('/') == Some(A2A_PATH) => {
            (rpc::call, POST, a2a_headers)
        }
        _ if is_spec && discovery::described_resource(visit).is_some() => {
            (discovery::resource_metadata, GET, OAUTH_CORS_HEADERS)
        }
        _ => {
            return discovery::not_found(visit, report)
                .with(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        }
    };
    let verb = &visit.to.head.method;
    let reply = if verb == Method::OPTIONS {
        report.notes.extend(discovery::version_note(visit));
        empty_reply(StatusCode::NO_CONTENT)
    } else if verbs.split(", ").any(|allowed| verb == allowed) {
        handler(visit, report)
    } else {
        let cause = format!("{} takes only {verbs}", visit.to.path);
        let refused = match visit.to.path {
            REGISTER_PATH | TOKEN_PATH => oauth::wrong_verb(cause, report),
            _ => refusal::refuse(visit, ErrorKind::WrongVerb.because(cause), report),
        };
        refused.with(header::ALLOW, verbs)
    };
    let reply = reply.open_to_pages(verbs, headers);
    match is_spec {
        true => reply.with(header::ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After, WWW-Authenticate"),
        false => reply,
    }
}
