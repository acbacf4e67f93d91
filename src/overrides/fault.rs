use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use super::Endpoint;
use crate::protocol::{ErrorKind, RpcError, excerpt};

/// Something that goes wrong on demand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
    strum::EnumString,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Fault {
    /// The skill throws, and the task is `failed`.
    FailedTask,
    /// Error -32603.
    InternalError,
    /// Error -32003, with HTTP 429 and the chosen `retryAfter`.
    RateLimited,
    /// Error -32004, with HTTP 401.
    Unauthorized,
    /// Error -32005, with HTTP 403.
    PlanRequired,
    /// No reply, until the client gives up.
    Hang,
    /// The connection is reset.
    Reset,
    /// The connection closes with no reply.
    EmptyReply,
    /// The connection closes halfway through the body.
    Truncated,
    /// A whole HTTP reply whose body is not JSON.
    MalformedJson,
    /// A proxy's HTML page, with HTTP 502.
    BadGateway,
    /// HTTP 308, to a URL that then serves the request.
    Redirect,
    /// The reply carries another JSON-RPC id.
    WrongId,
    /// Absent fields are sent as `null`.
    NullFields,
    /// An answer with no citations part.
    NoCitations,
    /// Citations with only title, author, reference and URL.
    SparseCitations,
    /// The first search hit has an id that fetch cannot find.
    DanglingSearchId,
}

impl Fault {
    /// Whether the fault changes a new task, and so needs a `message/send` that is accepted.
    pub fn shapes_task(self) -> bool {
        matches!(self, Self::FailedTask) || self.only_skill().is_some()
    }

    /// The one skill whose artifact a quirk changes.
    pub fn only_skill(self) -> Option<&'static str> {
        match self {
            Self::NoCitations | Self::SparseCitations => Some("catholic_qa"),
            Self::DanglingSearchId => Some("document_search"),
            _ => None,
        }
    }

    /// Whether the request is lost before it reaches the service, and so changes nothing there.
    pub fn stops_request(self) -> bool {
        matches!(self, Self::Hang | Self::BadGateway | Self::Redirect)
    }

    /// Whether the client gets no reply from the service, or one that it cannot use.
    pub fn loses_reply(self) -> bool {
        use Fault::{EmptyReply, MalformedJson, NullFields, Reset, Truncated, WrongId};
        self.stops_request()
            || matches!(self, Reset | EmptyReply | Truncated | MalformedJson | WrongId | NullFields)
    }

    pub fn suits(self, endpoint: Endpoint) -> bool {
        let needs_rpc = self.shapes_task() || matches!(self, Self::PlanRequired | Self::WrongId);
        endpoint == Endpoint::Rpc || !needs_rpc
    }

    /// The error that a fault of the contract stands for.
    pub fn refusal(self, retry_after: u64) -> Option<RpcError> {
        let kind = match self {
            Self::InternalError => ErrorKind::Internal,
            Self::RateLimited => ErrorKind::RateLimited { retry_after },
            Self::Unauthorized => ErrorKind::Unauthorized,
            Self::PlanRequired => ErrorKind::PlanRequired,
            _ => return None,
        };
        Some(kind.because(format_args!("the mock was asked for the {self} fault")))
    }

    pub(super) fn from_name(name: &str) -> Result<Self, RpcError> {
        name.parse().map_err(|_| {
            let known: Vec<_> = Self::VARIANTS.iter().map(Self::to_string).collect();
            ErrorKind::InvalidParams.because(format_args!(
                "{:?} after mock: is not a fault; the faults are {}",
                excerpt(name),
                known.join(", ")
            ))
        })
    }
}
