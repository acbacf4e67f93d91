use serde_json::{Value, json};

use crate::fixtures::Library;
use crate::oauth::{AUTHORIZE_PATH, SCOPES, TOKEN_PATH};
use crate::protocol::Dialect;
use crate::skills::Skill;

pub const A2A_PATH: &str = "/api/v1/a2a";
pub const CARD_PATH: &str = "/.well-known/agent.json";
/// Where A2A 0.3 and later look for the card.
pub const NEWER_CARD_PATH: &str = "/.well-known/agent-card.json";

/// The vendor's agent card.
pub fn card(base: &str, browser_base: &str, library: &Library) -> Value {
    let skills = Skill::all(library);
    json!({
        "protocolVersion": "0.2.6",
        "name": "Magisterium AI (mock)",
        "description": "An unofficial local mock of Magisterium AI's A2A service. Its answers are \
            model-written test data, not a source of Church teaching.",
        "version": env!("CARGO_PKG_VERSION"),
        "url": format!("{base}{A2A_PATH}"),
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
    })
}

/// Adds the interface that 1.x SDKs need to fall back to 0.3.
pub fn with_newer_interface(mut card: Value) -> Value {
    card["supportedInterfaces"] = json!([interface(&card, "0.3")]);
    card
}

/// Says everything in the forms of both 0.3 and 1.0, since each ignores the other's.
pub fn with_spec_forms(mut card: Value, asked_in: Dialect) -> Value {
    card["protocolVersion"] = json!("0.3.0");
    card["supportedInterfaces"] = json!([interface(&card, "1.0"), interface(&card, "0.3")]);
    card["securityRequirements"] = json!([{"schemes": {"oauth2": {"list": SCOPES}}}]);
    let scheme = &mut card["securitySchemes"]["oauth2"];
    let newer = json!({"flows": scheme["flows"]});
    // The JavaScript 1.x SDK reads no scheme that has the older `type`.
    if asked_in.is_proto() {
        *scheme = json!({});
    }
    scheme["oauth2SecurityScheme"] = newer;
    card
}

fn interface(card: &Value, version: &str) -> Value {
    json!({"url": card["url"], "protocolBinding": "JSONRPC", "protocolVersion": version})
}
