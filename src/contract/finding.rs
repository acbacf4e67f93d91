use serde::{Deserialize, Serialize};

/// A kind of mistake that a client can make.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    RetriedTooEarly,
    InvalidRequest,
    UnsupportedA2aVersion,
    UnsupportedCapability,
    RetriedPermanentError,
    MissingPkce,
    ReusedMessageId,
    WrongCardPath,
    UnknownSkill,
    IgnoredInput,
    UnreadableDate,
    PolledTerminalTask,
    GaveUpEarly,
    ReliedOnCompatDiscovery,
}

/// Help for the client's author. It goes to the log and the journal, never into a reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Note {
    /// Set when the note points at a mistake, which makes it a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    pub text: String,
}

impl Note {
    pub fn hint(text: impl Into<String>) -> Self {
        Self { code: None, text: text.into() }
    }

    pub fn finding(code: Code, text: impl Into<String>) -> Self {
        Self { code: Some(code), text: text.into() }
    }
}
