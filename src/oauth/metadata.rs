use serde_json::{Value, json};

use super::register::{AUTH_METHODS, GRANT_TYPES};

pub const METADATA_PATH: &str = "/.well-known/oauth-authorization-server";
pub const RESOURCE_PATH: &str = "/.well-known/oauth-protected-resource";
pub const REGISTER_PATH: &str = "/auth/oauth/register";
pub const AUTHORIZE_PATH: &str = "/auth/oauth/authorize";
pub const TOKEN_PATH: &str = "/auth/oauth/token";
pub const SCOPES: [&str; 3] = ["openid", "email", "mcp:access"];

/// The RFC 8414 document. Only the consent page is opened by a browser, at `browser_base`.
pub fn metadata(base: &str, browser_base: &str) -> Value {
    json!({
        "issuer": base,
        "authorization_endpoint": format!("{browser_base}{AUTHORIZE_PATH}"),
        "token_endpoint": format!("{base}{TOKEN_PATH}"),
        "registration_endpoint": format!("{base}{REGISTER_PATH}"),
        "scopes_supported": SCOPES,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "code_challenge_methods_supported": ["S256"],
    })
}

/// The RFC 9728 document of the resource at `path` under `base`.
pub fn resource_metadata(base: &str, path: &str) -> Value {
    json!({
        "resource": format!("{base}{path}"),
        "authorization_servers": [base],
        "scopes_supported": SCOPES,
        "bearer_methods_supported": ["header"],
    })
}
