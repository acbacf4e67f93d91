//! The authorization request, and the redirect that answers it.

use std::sync::Arc;

use url::Url;

use super::register::Client;
use super::{Code, Grant, OAuth, OAuthError, Params, SCOPES, SECRET_BYTES};
use crate::accounts::Account;
use crate::clock::Moment;

/// A valid request that waits for the user's decision.
pub struct Authorization {
    client: Arc<Client>,
    way_back: WayBack,
    named_redirect_uri: Option<String>,
    challenge: String,
    pub scope: String,
    /// The account that `login_hint` names, if it names one.
    pub hinted: Option<Account>,
}

pub struct AuthorizeError {
    pub error: OAuthError,
    /// Where to report it. Absent when the client or its redirect URI cannot be trusted.
    pub redirect: Option<String>,
}

struct WayBack {
    redirect_uri: Url,
    state: Option<String>,
}

impl WayBack {
    fn with(&self, params: &[(&str, &str)]) -> String {
        let state = self.state.as_deref().map(|state| ("state", state));
        let mut url = self.redirect_uri.clone();
        url.query_pairs_mut().extend_pairs(params).extend_pairs(state);
        url.into()
    }

    fn refuse(&self, error: OAuthError) -> AuthorizeError {
        let params = [("error", error.error), ("error_description", &error.error_description)];
        AuthorizeError { redirect: Some(self.with(&params)), error }
    }
}

impl OAuth {
    pub fn begin(&self, params: &Params, now: Moment) -> Result<Authorization, AuthorizeError> {
        let (client, way_back) = (self.find_way_back(params, now))
            .map_err(|error| AuthorizeError { error, redirect: None })?;
        let read = || {
            if params.required("response_type")? != "code" {
                return Err(OAuthError::new(
                    "unsupported_response_type",
                    "response_type must be code",
                ));
            }
            params.optional("state")?;
            Ok((
                params.optional("redirect_uri")?.map(String::from),
                read_challenge(params)?,
                granted_scope(params.optional("scope")?),
                params.optional("login_hint")?.and_then(|hint| hint.parse().ok()),
            ))
        };
        let (named_redirect_uri, challenge, scope, hinted) =
            read().map_err(|error| way_back.refuse(error))?;
        Ok(Authorization { client, way_back, named_redirect_uri, challenge, scope, hinted })
    }

    /// Issues a code, and returns the URL that carries it to the client.
    pub fn approve(
        &self,
        request: Authorization,
        account: Account,
        now: Moment,
    ) -> Result<String, AuthorizeError> {
        let Authorization { client, way_back, named_redirect_uri, challenge, scope, .. } = request;
        let bytes = 2 * SECRET_BYTES + named_redirect_uri.as_ref().map_or(0, String::len);
        let room = self.codes.reserve(bytes, now).map_err(|full| way_back.refuse(full.into()))?;
        let grant = Arc::new(Grant { client, account, scope, revoked: false.into() });
        let code = Code { grant, redirect_uri: named_redirect_uri, challenge, used: false.into() };
        let secret = self.new_secret("code");
        room.fill(secret.clone(), Arc::new(code), now);
        Ok(way_back.with(&[("code", &secret)]))
    }

    fn find_way_back(
        &self,
        params: &Params,
        now: Moment,
    ) -> Result<(Arc<Client>, WayBack), OAuthError> {
        let client = self.find_client(params.required("client_id")?, now)?;
        let requested = match &client.metadata.redirect_uris[..] {
            [only] => params.optional("redirect_uri")?.unwrap_or(only),
            _ => params.required("redirect_uri")?,
        };
        let redirect_uri = client.metadata.find_redirect_uri(requested).ok_or_else(|| {
            OAuthError::invalid_request("redirect_uri is not one that this client registered")
        })?;
        let state = params.optional("state").ok().flatten().map(String::from);
        Ok((client, WayBack { redirect_uri, state }))
    }

    pub(super) fn find_client(&self, id: &str, now: Moment) -> Result<Arc<Client>, OAuthError> {
        let unknown = "client_id is not registered here; register at the registration_endpoint";
        self.clients.get(id, now).ok_or_else(|| OAuthError::new("invalid_client", unknown))
    }
}

impl Authorization {
    pub fn client_name(&self) -> &str {
        self.client.metadata.client_name.as_deref().unwrap_or("An unnamed client")
    }

    pub fn redirect_uri(&self) -> &str {
        self.way_back.redirect_uri.as_str()
    }

    pub fn deny(self) -> AuthorizeError {
        self.way_back.refuse(OAuthError::new("access_denied", "the user declined"))
    }
}

fn read_challenge(params: &Params) -> Result<String, OAuthError> {
    let Some(challenge) = params.optional("code_challenge")? else {
        return Err(OAuthError::lacks_pkce("code_challenge is missing; PKCE is required"));
    };
    if params.optional("code_challenge_method")? != Some("S256") {
        return Err(OAuthError::lacks_pkce("code_challenge_method must be S256"));
    }
    let is_base64url = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if challenge.len() != 43 || !challenge.bytes().all(is_base64url) {
        let cause = "code_challenge must be a SHA-256 digest in base64url, without padding";
        return Err(OAuthError::lacks_pkce(cause));
    }
    Ok(challenge.into())
}

/// RFC 6749 lets a server grant another scope than was asked for, if the token reply says so.
fn granted_scope(requested: Option<&str>) -> String {
    let is_requested =
        |scope: &&str| requested.is_some_and(|list| list.split(' ').any(|s| s == *scope));
    let known: Vec<_> = SCOPES.into_iter().filter(is_requested).collect();
    if known.is_empty() { SCOPES.join(" ") } else { known.join(" ") }
}
