use serde::{Deserialize, Serialize};

use super::clause::{self, Clause};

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

/// How much a finding matters. An error sorts before a warning.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The client breaks the contract, and the verdict fails.
    Error,
    /// The client probably does not do what its author meant.
    Warning,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::RetriedTooEarly
            | Self::InvalidRequest
            | Self::UnsupportedA2aVersion
            | Self::UnsupportedCapability
            | Self::RetriedPermanentError
            | Self::MissingPkce => Severity::Error,
            Self::ReusedMessageId
            | Self::WrongCardPath
            | Self::UnknownSkill
            | Self::IgnoredInput
            | Self::UnreadableDate
            | Self::PolledTerminalTask
            | Self::GaveUpEarly
            | Self::ReliedOnCompatDiscovery => Severity::Warning,
        }
    }

    /// The clause that the client overlooked.
    pub fn clause(self) -> &'static Clause {
        match self {
            Self::RetriedTooEarly => clause::LIMITS_WAIT,
            Self::InvalidRequest => clause::TRANSPORT_JSON_RPC,
            Self::UnsupportedA2aVersion => clause::ERRORS_METHOD_NOT_FOUND,
            Self::UnsupportedCapability => clause::CARD_CAPABILITIES,
            Self::RetriedPermanentError => clause::ERRORS_CODES,
            Self::MissingPkce => clause::OAUTH_PKCE,
            Self::ReusedMessageId => clause::SEND_UNIQUE_MESSAGE_ID,
            Self::WrongCardPath | Self::ReliedOnCompatDiscovery => clause::CARD_PUBLIC,
            Self::UnknownSkill => clause::ERRORS_SKILL_NOT_FOUND,
            Self::IgnoredInput => clause::SEND_IGNORED_FIELDS,
            Self::UnreadableDate => clause::SKILLS_READINGS,
            Self::PolledTerminalTask => clause::SEND_TERMINAL_TASK,
            Self::GaveUpEarly => clause::SKILLS_LATENCY,
        }
    }

    /// How the client's author mends it.
    pub fn fix(self) -> &'static str {
        match self {
            Self::RetriedTooEarly => {
                "After a 429, wait `error.data.retryAfter` seconds before sending the request again. There is no `Retry-After` header."
            }
            Self::InvalidRequest => {
                "Correct the field that `error.message` names. `/_mock/schemas/request.schema.json` describes a valid request."
            }
            Self::UnsupportedA2aVersion => {
                "Call `message/send`, `tasks/get` and `tasks/cancel`, not their A2A 1.0 names. With a 1.x SDK, select its 0.3 transport."
            }
            Self::UnsupportedCapability => {
                "Turn off streaming and push notifications, and read the finished task from the reply to `message/send`."
            }
            Self::RetriedPermanentError => {
                "Retry only -32003, -32603 and network failures. For any other error, change the request or the token first."
            }
            Self::MissingPkce => {
                "Send `code_challenge` with `code_challenge_method=S256` to authorize, and the matching `code_verifier` for the token."
            }
            Self::ReusedMessageId => "Make a new `messageId`, such as a UUID, for each message.",
            Self::WrongCardPath => {
                "Fetch the card from `/.well-known/agent.json`. Newer SDKs need that path passed to their card resolver."
            }
            Self::UnknownSkill => "Set `message.metadata.skillId` to an id from the agent card.",
            Self::IgnoredInput => {
                "Send one part, put `skillId` in `message.metadata`, group messages by `contextId`, and leave out `taskId` and `historyLength`."
            }
            Self::UnreadableDate => {
                "Send an ISO date such as `2026-03-19`, or a phrase such as `today`, `next Sunday` or `Easter Sunday 2026`."
            }
            Self::PolledTerminalTask => {
                "Use the task that `message/send` returns: it is finished and will not change."
            }
            Self::GaveUpEarly => {
                "Raise the client's timeout to 120 seconds, since a real answer can take 77."
            }
            Self::ReliedOnCompatDiscovery => {
                "Fetch `/.well-known/agent.json` and select the SDK's 0.3 transport yourself: the service documents nothing like `--compat-discovery`."
            }
        }
    }

    /// The same, for a client of the spec profile.
    pub fn fix_under_spec(self) -> &'static str {
        match self {
            Self::RetriedTooEarly => {
                "After a 429, wait for the seconds in its `Retry-After` header before sending the request again."
            }
            Self::InvalidRequest => "Correct the field that `error.message` names.",
            Self::UnsupportedA2aVersion => {
                "Send `A2A-Version: 1.0` with the 1.0 method names, and `0.3` or no such header with the 0.3 names."
            }
            Self::RetriedPermanentError => {
                "Retry only HTTP 429, -32603 and network failures. For any other error, change the request or the token first."
            }
            Self::WrongCardPath => "Fetch the card from `/.well-known/agent-card.json`.",
            Self::IgnoredInput => {
                "Send one part, put `skillId` in `message.metadata`, and give a message's `historyLength` in `configuration`."
            }
            _ => self.fix(),
        }
    }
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
