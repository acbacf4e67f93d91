use std::fmt::Display;

use serde::Serialize;

/// Why a call was refused. Each displays as the words that its message starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum ErrorKind {
    #[strum(to_string = "Parse error")]
    Parse,
    #[strum(to_string = "Invalid request")]
    InvalidRequest,
    #[strum(to_string = "Invalid request")]
    TooLarge,
    #[strum(to_string = "Invalid request")]
    WrongVerb,
    #[strum(to_string = "Invalid request")]
    WrongPath,
    #[strum(to_string = "Method not found")]
    MethodNotFound,
    #[strum(to_string = "Invalid params")]
    InvalidParams,
    #[strum(to_string = "Invalid state transition")]
    NotCancelable,
    #[strum(to_string = "Internal error")]
    Internal,
    #[strum(to_string = "Task not found")]
    TaskNotFound,
    #[strum(to_string = "Skill not found")]
    SkillNotFound,
    #[strum(to_string = "Rate limit exceeded")]
    RateLimited { retry_after: u64 },
    #[strum(to_string = "Unauthorized")]
    Unauthorized,
    #[strum(to_string = "Paid plan required")]
    PlanRequired,
}

impl ErrorKind {
    pub fn because(self, cause: impl Display) -> RpcError {
        RpcError { kind: self, message: format!("{self}: {cause}") }
    }

    pub fn code(self) -> i32 {
        match self {
            Self::Parse => -32700,
            Self::InvalidRequest | Self::TooLarge | Self::WrongVerb | Self::WrongPath => -32600,
            Self::MethodNotFound => -32601,
            Self::InvalidParams | Self::NotCancelable => -32602,
            Self::Internal => -32603,
            Self::TaskNotFound => -32001,
            Self::SkillNotFound => -32002,
            Self::RateLimited { .. } => -32003,
            Self::Unauthorized => -32004,
            Self::PlanRequired => -32005,
        }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct RpcError {
    pub kind: ErrorKind,
    pub message: String,
}

impl RpcError {
    /// The `error` member of a reply.
    pub fn to_wire(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Wire<'a> {
            code: i32,
            message: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            data: Option<Data>,
        }

        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Data {
            retry_after: u64,
        }

        let data = match self.kind {
            ErrorKind::RateLimited { retry_after } => Some(Data { retry_after }),
            _ => None,
        };
        Wire { code: self.kind.code(), message: &self.message, data }
    }
}
