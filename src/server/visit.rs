//! What a public endpoint is given, and what it gives back.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::header::{self, AsHeaderName};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Response, StatusCode};
use bytes::Bytes;
use serde::Serialize;

use super::App;
use super::body::BodyError;
use crate::clock::Moment;
use crate::contract::Note;
use crate::ids::SandboxId;
use crate::journal::Subject;
use crate::overrides::{Effect, Target};
use crate::profile::Profile;
use crate::protocol::{Dialect, RpcError};
use crate::sandbox::{SANDBOX_PREFIX, Sandbox, State};
use crate::skills::Skill;
use crate::verdict::Deed;

pub const A2A_VERSION: &str = "a2a-version";

/// Marks the target of the `redirect` fault, where no fault applies again.
pub const REDIRECTED: &str = "redirected=1";

/// A request's head, and where it was sent.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub app: &'a App,
    pub head: &'a Parts,
    pub local_address: SocketAddr,
    /// The sandbox that the path names, and the rest of the path.
    pub named_sandbox: Option<SandboxId>,
    pub path: &'a str,
}

pub struct Visit<'a> {
    pub to: Address<'a>,
    pub body: Result<&'a [u8], BodyError>,
    pub sandbox: &'a Sandbox,
    pub state: Arc<State>,
    pub now: Moment,
}

impl<'a> Address<'a> {
    pub fn header(self, name: impl AsHeaderName) -> Option<&'a str> {
        std::str::from_utf8(self.head.headers.get(name)?.as_bytes()).ok()
    }

    /// What follows `scheme` in the `Authorization` header.
    pub fn credentials(self, scheme: &str) -> Option<&'a str> {
        let (given, credentials) = self.header(header::AUTHORIZATION)?.split_once(' ')?;
        given.eq_ignore_ascii_case(scheme).then(|| credentials.trim())
    }

    pub fn has_media_type(self, expected: &str) -> bool {
        let given = self.header(header::CONTENT_TYPE).and_then(|value| value.split(';').next());
        given.is_some_and(|given| given.trim().eq_ignore_ascii_case(expected))
    }

    pub fn host(self) -> Option<Authority> {
        self.header(header::HOST)?
            .parse()
            .ok()
            .filter(|host: &Authority| !host.as_str().contains('@'))
    }

    /// The server's own URL, as this client knows it.
    pub fn server_url(self) -> String {
        match (&self.app.config.public_url, self.host()) {
            (Some(url), _) => url.as_str().into(),
            (None, Some(host)) => format!("http://{host}"),
            (None, None) => format!("http://{}", self.local_address),
        }
    }

    pub fn base_url(self) -> String {
        self.server_url() + &self.prefix()
    }

    pub fn browser_base_url(self) -> String {
        let browser_url = self.app.config.browser_url.as_ref();
        browser_url.map_or_else(|| self.server_url(), |url| url.as_str().into()) + &self.prefix()
    }

    pub fn prefix(self) -> String {
        self.named_sandbox.map(|id| format!("{SANDBOX_PREFIX}{id}")).unwrap_or_default()
    }
}

impl Visit<'_> {
    pub fn follows_spec(&self) -> bool {
        self.sandbox.settings.profile() == Profile::Spec
    }

    /// Or the refusal of a version that is not served.
    pub fn asked_dialect(&self) -> Result<Dialect, RpcError> {
        let version = || {
            let mut pairs = self.to.head.uri.query().into_iter().flat_map(|query| query.split('&'));
            let is_version = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(A2A_VERSION);
            let in_query = pairs.find_map(|pair| pair.split_once('=').filter(is_version));
            self.to.header(A2A_VERSION).or(in_query.map(|(_, version)| version))
        };
        self.sandbox.settings.profile().dialect(self.follows_spec().then(version).flatten())
    }

    /// The dialect to reply in. Only A2A 1.0 has an error for an unknown version.
    pub fn dialect(&self) -> Dialect {
        self.asked_dialect().unwrap_or(Dialect::V1_0)
    }

    pub fn was_redirected(&self) -> bool {
        self.to.head.uri.query().is_some_and(|query| query.starts_with(REDIRECTED))
    }

    /// What the overrides do to this request.
    pub fn effect(&self, target: &Target<'_>) -> Effect {
        if self.was_redirected() { Effect::default() } else { self.state.overrides.apply(target) }
    }
}

pub type Reply = Response<Bytes>;

/// What an endpoint has to say besides its reply.
#[derive(Default)]
pub struct Report {
    pub subject: Subject,
    pub skill: Option<Skill>,
    pub effect: Effect,
    /// The task's state.
    pub summary: Option<&'static str>,
    pub refusal: Option<String>,
    pub error_code: Option<i32>,
    pub notes: Vec<Note>,
    pub deed: Option<Deed>,
}

pub fn reply(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(body.into());
    *reply.status_mut() = status;
    *reply.headers_mut() = HeaderMap::with_capacity(6);
    reply.with(header::CONTENT_TYPE, content_type)
}

pub fn json_reply(status: StatusCode, body: &impl Serialize) -> Reply {
    reply(
        status,
        "application/json",
        serde_json::to_vec(body).expect("replies have only string keys"),
    )
}

pub fn empty_reply(status: StatusCode) -> Reply {
    let mut reply = Reply::default();
    *reply.status_mut() = status;
    reply
}

pub fn redirect(status: StatusCode, url: &str) -> Reply {
    let mut reply = empty_reply(status);
    reply.headers_mut().extend(url.parse().ok().map(|url: HeaderValue| (header::LOCATION, url)));
    reply
}

pub trait Headers: Sized {
    fn with(self, name: HeaderName, value: &'static str) -> Self;

    /// Lets any web page call the endpoint. tower-http's CORS layer would respell the documented
    /// values.
    fn open_to_pages(self, methods: &'static str, headers: &'static str) -> Self {
        self.with(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
            .with(header::ACCESS_CONTROL_ALLOW_METHODS, methods)
            .with(header::ACCESS_CONTROL_ALLOW_HEADERS, headers)
    }
}

impl Headers for Reply {
    fn with(mut self, name: HeaderName, value: &'static str) -> Self {
        self.headers_mut().insert(name, HeaderValue::from_static(value));
        self
    }
}
