//! The door to `/_mock`. A web page that the developer happens to visit does not get through.

use std::net::IpAddr;

use axum::body::Body;
use axum::http::{Method, Request, Response, StatusCode, header};
use axum::response::IntoResponse;
use subtle::ConstantTimeEq;
use tower::ServiceExt;

use super::body::BodyError;
use super::config::BaseUrl;
use super::visit::Address;
use crate::control::{self, Controls, Problem};

pub const NO_SUCH_SANDBOX: &str =
    "the sandbox in this URL was deleted, has expired or never existed";

pub async fn respond(to: Address<'_>, body: Result<&[u8], BodyError>) -> Response<Body> {
    match admit(to, body) {
        Ok(request) => {
            let router = to.app.control.get_or_init(control::router);
            router.clone().oneshot(request).await.into_response()
        }
        Err(problem) => problem.into_response(),
    }
}

fn admit(to: Address<'_>, body: Result<&[u8], BodyError>) -> Result<Request<Body>, Problem> {
    check_host(to)?;
    check_site(to)?;
    check_token(to)?;
    let body = body.map_err(|error| match error {
        BodyError::TooLarge => Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body", error),
        _ => Problem::new(StatusCode::BAD_REQUEST, "body", error),
    })?;
    let world = &to.app.world;
    let sandbox = to.named_sandbox.map_or(Some(world.root.clone()), |id| world.find(id));
    let sandbox = sandbox.ok_or(Problem::new(StatusCode::NOT_FOUND, "sandbox", NO_SUCH_SANDBOX))?;

    let query = to.head.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    let request = Request::builder()
        .method(&to.head.method)
        .uri(format!("{}{query}", to.path))
        .extension(Controls::new(world.clone(), sandbox, to.server_url()));
    request
        .body(body.to_vec().into())
        .map_err(|error| Problem::new(StatusCode::BAD_REQUEST, "path", error))
}

fn own_urls<'a>(to: Address<'a>) -> impl Iterator<Item = &'a url::Url> {
    [&to.app.config.public_url, &to.app.config.browser_url].into_iter().flatten().map(BaseUrl::url)
}

/// Against DNS rebinding: a page can point only a name in a public domain at this server.
fn check_host(to: Address<'_>) -> Result<(), Problem> {
    let host = to.host().map(|host| host.host().to_ascii_lowercase());
    let is_allowed = host.as_deref().is_some_and(|host| {
        host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || !host.contains('.')
            || host.ends_with(".localhost")
            || host == "host.docker.internal"
            || own_urls(to).any(|url| url.host_str() == Some(host))
            || to.app.config.allowed_hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(host))
    });
    let cause = "the Host header is not a name at which /_mock is served; add it with --allow-host";
    if is_allowed { Ok(()) } else { Err(Problem::new(StatusCode::FORBIDDEN, "Host", cause)) }
}

fn check_site(to: Address<'_>) -> Result<(), Problem> {
    let is_own_origin = |origin: &str| {
        origin.split_once("://").map(|(_, authority)| authority) == to.header(header::HOST)
            || own_urls(to).any(|url| url.origin().ascii_serialization() == origin)
    };
    let has_foreign_origin = to.head.headers.contains_key(header::ORIGIN)
        && !to.header(header::ORIGIN).is_some_and(is_own_origin);
    let is_from_elsewhere =
        !matches!(to.header("sec-fetch-site"), None | Some("same-origin" | "none"));
    // A link to the inspector may be followed from anywhere, since the linking page sees nothing.
    let follows_link = to.head.method == Method::GET
        && matches!(to.path, "/_mock" | "/_mock/")
        && to.header("sec-fetch-dest") == Some("document");
    if has_foreign_origin || (is_from_elsewhere && !follows_link) {
        let cause = "the Origin of this request is another site, and those may not call /_mock";
        return Err(Problem::new(StatusCode::FORBIDDEN, "Origin", cause));
    }
    Ok(())
}

fn check_token(to: Address<'_>) -> Result<(), Problem> {
    let Some(expected) = &to.app.config.control_token else { return Ok(()) };
    let given = to.credentials("Bearer").unwrap_or_default();
    if control::is_public(to.path) || bool::from(given.as_bytes().ct_eq(expected.as_bytes())) {
        return Ok(());
    }
    let cause = "the Authorization header must be Bearer and the server's --control-token";
    Err(Problem::new(StatusCode::UNAUTHORIZED, "Authorization", cause))
}
