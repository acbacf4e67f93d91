//! The token endpoint: a code or a refresh token in, new tokens out.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use percent_encoding::percent_decode;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::register::Client;
use super::{
    ACCESS_LIFETIME, Grant, OAuth, OAuthError, Params, RefreshToken, SCOPES, SECRET_BYTES,
};
use crate::accounts::Account;
use crate::clock::Moment;

#[derive(Serialize)]
pub struct Tokens {
    access_token: Arc<str>,
    token_type: &'static str,
    expires_in: u64,
    refresh_token: Arc<str>,
    scope: String,
    #[serde(skip)]
    pub account: Account,
}

impl OAuth {
    /// `basic` is the credentials of an `Authorization: Basic` header, still encoded.
    pub fn exchange(
        &self,
        params: &Params,
        basic: Option<&str>,
        now: Moment,
    ) -> Result<Tokens, OAuthError> {
        let redeem = match params.required("grant_type")? {
            "authorization_code" => Self::redeem_code,
            "refresh_token" => Self::redeem_refresh_token,
            _ => {
                let cause = "grant_type must be authorization_code or refresh_token";
                return Err(OAuthError::new("unsupported_grant_type", cause));
            }
        };
        let client = self.authenticate_client(params, basic, now)?;
        // Room first, so that a refusal does not use the code or the refresh token up.
        let access_room = self.access_tokens.reserve(SECRET_BYTES, now)?;
        let refresh_room = self.refresh_tokens.reserve(SECRET_BYTES, now)?;
        let grant = redeem(self, params, &client, now)?;

        let tokens = Tokens {
            access_token: self.new_secret("access"),
            token_type: "Bearer",
            expires_in: ACCESS_LIFETIME.as_secs(),
            refresh_token: self.new_secret("refresh"),
            scope: grant.scope.clone(),
            account: grant.account.clone(),
        };
        access_room.fill(tokens.access_token.clone(), grant.clone(), now);
        let refresh_token = Arc::new(RefreshToken { grant, used: false.into() });
        refresh_room.fill(tokens.refresh_token.clone(), refresh_token, now);
        Ok(tokens)
    }

    fn authenticate_client(
        &self,
        params: &Params,
        basic: Option<&str>,
        now: Moment,
    ) -> Result<Arc<Client>, OAuthError> {
        let invalid = |cause| OAuthError::new("invalid_client", cause);
        let (id, secret) = match basic {
            Some(basic) => {
                decode_basic(basic).ok_or(invalid("the Basic credentials are malformed"))?
            }
            None => (
                params.required("client_id")?.into(),
                params.optional("client_secret")?.unwrap_or_default().into(),
            ),
        };
        let client = self.find_client(&id, now)?;
        match &client.secret {
            Some(expected) if expected.client_secret != secret => {
                Err(invalid("client_secret is missing or wrong"))
            }
            _ => Ok(client),
        }
    }

    fn redeem_code(
        &self,
        params: &Params,
        client: &Arc<Client>,
        now: Moment,
    ) -> Result<Arc<Grant>, OAuthError> {
        let secret = params.required("code")?;
        let verifier = (params.optional("code_verifier")?)
            .ok_or_else(|| OAuthError::lacks_pkce("code_verifier is missing; PKCE is required"))?;
        let code = (self.codes.get(secret, now))
            .ok_or_else(|| OAuthError::invalid_grant("the code is unknown or has expired"))?;
        code.grant.check(client)?;
        if let Some(expected) = &code.redirect_uri
            && params.required("redirect_uri")? != expected
        {
            let cause = "redirect_uri differs from that of the authorization request";
            return Err(OAuthError::invalid_grant(cause));
        }
        check_verifier(verifier, &code.challenge).map_err(OAuthError::of_pkce)?;
        if code.used.swap(true, Relaxed) {
            code.grant.revoked.store(true, Relaxed);
            let cause = "the code was already used, so the tokens issued for it are now revoked";
            return Err(OAuthError::invalid_grant(cause));
        }
        Ok(code.grant.clone())
    }

    fn redeem_refresh_token(
        &self,
        params: &Params,
        client: &Arc<Client>,
        now: Moment,
    ) -> Result<Arc<Grant>, OAuthError> {
        let token = (self.refresh_tokens.get(params.required("refresh_token")?, now))
            .ok_or_else(|| OAuthError::invalid_grant("refresh_token is unknown or has expired"))?;
        token.grant.check(client)?;
        if !client.metadata.grant_types.iter().any(|grant| grant == "refresh_token") {
            let cause = "the client did not register refresh_token among its grant_types";
            return Err(OAuthError::new("unauthorized_client", cause));
        }
        let mut asked = params.optional("scope")?.unwrap_or_default().split(' ');
        if asked.any(|scope| SCOPES.contains(&scope) && !token.grant.scope.contains(scope)) {
            return Err(OAuthError::new("invalid_scope", "scope is wider than the one granted"));
        }
        if token.used.swap(true, Relaxed) {
            let cause =
                "refresh_token was already used; keep the new one that each refresh returns";
            return Err(OAuthError::invalid_grant(cause));
        }
        Ok(token.grant.clone())
    }
}

impl Grant {
    fn check(&self, client: &Arc<Client>) -> Result<(), OAuthError> {
        if !Arc::ptr_eq(&self.client, client) {
            Err(OAuthError::invalid_grant("the grant was issued to another client"))
        } else if self.revoked.load(Relaxed) {
            Err(OAuthError::invalid_grant("the grant was revoked; sign in again"))
        } else {
            Ok(())
        }
    }
}

fn check_verifier(verifier: &str, challenge: &str) -> Result<(), OAuthError> {
    let is_unreserved = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    if !(43..=128).contains(&verifier.len()) || !verifier.bytes().all(is_unreserved) {
        let cause = "code_verifier must be 43 to 128 letters, digits or characters of -._~";
        Err(OAuthError::invalid_grant(cause))
    } else if BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) != challenge {
        Err(OAuthError::invalid_grant("code_verifier does not match code_challenge"))
    } else {
        Ok(())
    }
}

fn decode_basic(encoded: &str) -> Option<(String, String)> {
    let pair = BASE64_STANDARD.decode(encoded).ok()?;
    let (id, secret) = std::str::from_utf8(&pair).ok()?.split_once(':')?;
    let decode = |text: &str| percent_decode(text.as_bytes()).decode_utf8_lossy().into_owned();
    Some((decode(id), decode(secret)))
}
