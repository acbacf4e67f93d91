use std::fmt::Display;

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
    // Only the spec profile has the rest.
    #[strum(to_string = "Unsupported operation")]
    Unsupported,
    #[strum(to_string = "Unsupported operation")]
    TaskIsOver,
    #[strum(to_string = "Push notifications are not supported")]
    NoPush,
    #[strum(to_string = "Content type not supported")]
    MediaType,
    #[strum(to_string = "Extended card not configured")]
    NoExtendedCard,
    #[strum(to_string = "Version not supported")]
    Version,
}

impl ErrorKind {
    pub fn because(self, cause: impl Display) -> RpcError {
        RpcError { kind: self, message: format!("{self}: {cause}") }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct RpcError {
    pub kind: ErrorKind,
    pub message: String,
}
