//! The shapes of requests, replies and artifacts, as JSON Schema (draft 7).

/// The definitions that the checker applies and that [`SCHEMAS`] are generated from.
///
/// Each text is an object of definitions, which refer to one another as `#/definitions/NAME`. The
/// extra keyword `clause` names the clause behind a rule and all that it encloses. In a reply, a
/// rule that is not documented stands alone in an `allOf`, so that it can be left out.
pub const SHAPES: &[&str] = &[
    include_str!("shapes/requests.json"),
    include_str!("shapes/replies.json"),
    include_str!("shapes/artifacts.json"),
    include_str!("shapes/discovery.json"),
    include_str!("shapes/common.json"),
];

macro_rules! published {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".schema.json"), include_str!(concat!("../../schemas/", $name, ".schema.json")))),*]
    };
}

/// The published schemas, as file name and text. Each stands alone.
pub const SCHEMAS: &[(&str, &str)] = published![
    "request",
    "send-request",
    "get-request",
    "cancel-request",
    "reply",
    "task-reply",
    "error-reply",
    "task",
    "artifact",
    "artifact-catholic-qa",
    "artifact-document-search",
    "artifact-document-fetch",
    "artifact-liturgical-readings",
    "artifact-saints-of-the-day",
    "citation",
    "agent-card",
    "oauth-metadata",
];
