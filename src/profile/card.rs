use serde_json::{Value, json};

use crate::fixtures::Library;
use crate::oauth::{AUTHORIZE_PATH, SCOPES, TOKEN_PATH};
use crate::skills::Skill;

pub const A2A_PATH: &str = "/api/v1/a2a";
pub const CARD_PATH: &str = "/.well-known/agent.json";
/// Where A2A 0.3 and later look for the card.
pub const NEWER_CARD_PATH: &str = "/.well-known/agent-card.json";

/// The agent card. `compat_discovery` adds the interface that 1.x SDKs need to fall back to 0.3.
pub fn card(base: &str, browser_base: &str, library: &Library, compat_discovery: bool) -> Value {
    let url = format!("{base}{A2A_PATH}");
    let skills = Skill::all(library);
    let mut card = json!({
        "protocolVersion": "0.2.6",
        "name": "Magisterium AI (mock)",
        "description": "An unofficial local mock of Magisterium AI's A2A service. Its answers are \
            model-written test data, not a source of Church teaching.",
        "version": env!("CARGO_PKG_VERSION"),
        "url": url,
        "preferredTransport": "JSONRPC",
        "capabilities": {"streaming": false, "pushNotifications": false, "stateTransitionHistory": true},
        "securitySchemes": {"oauth2": {"type": "oauth2", "flows": {"authorizationCode": {
            "authorizationUrl": format!("{browser_base}{AUTHORIZE_PATH}"),
            "tokenUrl": format!("{base}{TOKEN_PATH}"),
            "scopes": {
                SCOPES[0]: "Sign in",
                SCOPES[1]: "See the account's email address",
                SCOPES[2]: "Call the skills",
            },
        }}}},
        "security": [{"oauth2": SCOPES}],
        "defaultInputModes": ["text/plain", "application/json"],
        "defaultOutputModes": ["text/plain", "application/json"],
        "skills": skills.iter().map(Skill::listing).collect::<Vec<_>>(),
    });
    if compat_discovery {
        card["supportedInterfaces"] =
            json!([{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "0.3"}]);
    }
    card
}
