use serde::Serialize;

use crate::budget::Full;

/// An error of RFC 6749 or 7591. It serializes as the body of the reply.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}: {error_description}")]
pub struct OAuthError {
    pub error: &'static str,
    /// Never repeats a client's text: the RFC allows no quotes here, and it could be a real secret.
    pub error_description: String,
    /// Whether the client left PKCE out, or got it wrong.
    #[serde(skip)]
    pub lacks_pkce: bool,
}

impl OAuthError {
    pub fn new(error: &'static str, description: impl Into<String>) -> Self {
        Self { error, error_description: description.into(), lacks_pkce: false }
    }

    pub fn invalid_request(description: impl Into<String>) -> Self {
        Self::new("invalid_request", description)
    }

    pub fn invalid_grant(description: &str) -> Self {
        Self::new("invalid_grant", description)
    }

    pub fn lacks_pkce(description: &str) -> Self {
        Self::invalid_request(description).of_pkce()
    }

    pub fn of_pkce(self) -> Self {
        Self { lacks_pkce: true, ..self }
    }
}

impl From<Full> for OAuthError {
    fn from(size: Full) -> Self {
        let description = format!(
            "the mock's memory for OAuth clients, codes and tokens ({size}) is full; reset it, or \
             advance its clock until tokens expire"
        );
        Self::new("temporarily_unavailable", description)
    }
}
