//! Dynamic client registration.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::{Host, Url};

use super::{OAuth, OAuthError, SECRET_BYTES};
use crate::clock::Moment;
use crate::ids;
use crate::invalid::json_problem;

pub const AUTH_METHODS: [&str; 3] = ["none", "client_secret_basic", "client_secret_post"];
pub const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];
const LARGEST_METADATA: usize = 32 * 1024;
/// What a string in a list costs besides its text, in a list that may be half empty.
const ITEM_BYTES: usize = 64;

/// A registered client. It serializes as the reply to its registration.
#[derive(Serialize)]
pub struct Client {
    pub(super) client_id: Arc<str>,
    client_id_issued_at: i64,
    #[serde(flatten)]
    pub(super) secret: Option<Secret>,
    #[serde(flatten)]
    pub(super) metadata: Metadata,
}

#[derive(Serialize)]
pub(super) struct Secret {
    pub client_secret: String,
    client_secret_expires_at: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Metadata {
    pub redirect_uris: Vec<String>,
    token_endpoint_auth_method: String,
    pub grant_types: Vec<String>,
    response_types: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    application_type: Option<String>,
}

impl Default for Metadata {
    fn default() -> Self {
        Self {
            redirect_uris: Vec::new(),
            // RFC 7591 lets a server choose, and only public clients have been observed.
            token_endpoint_auth_method: "none".into(),
            grant_types: GRANT_TYPES.map(String::from).into(),
            response_types: vec!["code".into()],
            client_name: None,
            scope: None,
            application_type: None,
        }
    }
}

impl OAuth {
    pub fn register(&self, body: &[u8], now: Moment) -> Result<Arc<Client>, OAuthError> {
        let metadata = Metadata::read(body)?;
        let items = metadata.redirect_uris.len() + metadata.grant_types.len();
        let room = self.clients.reserve(2 * SECRET_BYTES + body.len() + items * ITEM_BYTES, now)?;
        let secret = (metadata.token_endpoint_auth_method != "none")
            .then(|| Secret { client_secret: ids::secret("secret"), client_secret_expires_at: 0 });
        let client = Arc::new(Client {
            client_id: self.new_secret("client"),
            client_id_issued_at: now.time.utc().timestamp(),
            secret,
            metadata,
        });
        room.fill(client.client_id.clone(), client.clone(), now);
        Ok(client)
    }
}

impl Metadata {
    fn read(body: &[u8]) -> Result<Self, OAuthError> {
        let invalid = |cause: String| OAuthError::new("invalid_client_metadata", cause);
        if body.len() > LARGEST_METADATA {
            return Err(invalid(format!("the body is over {LARGEST_METADATA} bytes")));
        }
        let json = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let mut members: Map<String, Value> = match serde_json::from_slice(json) {
            Ok(Value::Object(members)) => members,
            Ok(_) => return Err(invalid("the body must be a JSON object".into())),
            Err(error) => return Err(invalid(format!("the body {}", json_problem(&error)))),
        };
        members.retain(|_, value| !value.is_null());
        let metadata: Self = serde_path_to_error::deserialize(Value::Object(members))
            .map_err(|error| invalid(format!("{} has the wrong type", error.path())))?;

        let must_be =
            |name, allowed: &[&str]| invalid(format!("{name} must be {}", allowed.join(" or ")));
        if !AUTH_METHODS.contains(&metadata.token_endpoint_auth_method.as_str()) {
            return Err(must_be("token_endpoint_auth_method", &AUTH_METHODS));
        }
        if metadata.grant_types.iter().any(|grant| !GRANT_TYPES.contains(&grant.as_str())) {
            return Err(must_be("each of grant_types", &GRANT_TYPES));
        }
        if !metadata.grant_types.iter().any(|grant| grant == "authorization_code") {
            return Err(must_be("one of grant_types", &["authorization_code"]));
        }
        if metadata.response_types != ["code"] {
            return Err(must_be("the one item of response_types", &["code"]));
        }
        metadata.check_redirect_uris()?;
        Ok(metadata)
    }

    fn check_redirect_uris(&self) -> Result<(), OAuthError> {
        let invalid = |cause: String| OAuthError::new("invalid_redirect_uri", cause);
        if self.redirect_uris.is_empty() {
            return Err(invalid("redirect_uris must list at least one URI".into()));
        }
        for (index, uri) in self.redirect_uris.iter().enumerate() {
            check_redirect_uri(uri)
                .map_err(|problem| invalid(format!("redirect_uris[{index}] {problem}")))?;
        }
        Ok(())
    }

    /// The URI to redirect to, if it is registered. RFC 8252 lets a loopback port vary.
    pub fn find_redirect_uri(&self, requested: &str) -> Option<Url> {
        let without_port = |uri: &str| {
            let mut url = Url::parse(uri).ok().filter(|url| url.scheme() == "http")?;
            url.set_port(None).ok().map(|()| url)
        };
        let matches = |registered: &String| {
            registered == requested
                || without_port(registered).is_some_and(|url| Some(url) == without_port(requested))
        };
        self.redirect_uris.iter().any(matches).then(|| requested.parse().ok())?
    }
}

/// The three kinds that RFC 7591 allows: TLS, plain HTTP on this machine, or an app's own scheme.
fn check_redirect_uri(uri: &str) -> Result<(), &'static str> {
    let url = Url::parse(uri).map_err(|_| "must be an absolute URI")?;
    let is_loopback = match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    match url.scheme() {
        _ if url.fragment().is_some() => Err("must not have a fragment"),
        "http" if !is_loopback => {
            Err("must use https, unless its host is localhost or a loopback address")
        }
        "javascript" | "vbscript" | "data" | "file" | "blob" | "about" => {
            Err("has a scheme that is not safe to redirect to")
        }
        _ => Ok(()),
    }
}
