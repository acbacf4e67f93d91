use crate::protocol::{ErrorKind, RpcError, excerpt};

/// What a method that is not served belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unserved {
    OtherVersion,
    Streaming,
    Push,
    ExtendedCard,
    Unknown,
}

impl Unserved {
    pub fn classify(method: &str) -> Self {
        match method {
            "SendMessage"
            | "GetTask"
            | "CancelTask"
            | "ListTasks"
            | "SendStreamingMessage"
            | "SubscribeToTask"
            | "GetExtendedAgentCard" => Self::OtherVersion,
            _ if method.contains("TaskPushNotificationConfig") => Self::OtherVersion,
            "message/stream" | "tasks/resubscribe" => Self::Streaming,
            _ if method.starts_with("tasks/pushNotificationConfig/") => Self::Push,
            "agent/getAuthenticatedExtendedCard" => Self::ExtendedCard,
            _ => Self::Unknown,
        }
    }

    /// The vendor's refusal, with the way out.
    pub fn not_found(method: &str) -> RpcError {
        let advice = match Self::classify(method) {
            Self::OtherVersion => {
                "is from A2A 1.0, and this service speaks 0.2 (set the client to 0.3)"
            }
            Self::Streaming => "needs streaming, which the card says is off",
            Self::Push => "needs push notifications, which the card says are off",
            Self::ExtendedCard | Self::Unknown => "is not served",
        };
        ErrorKind::MethodNotFound.because(format_args!(
            "{:?} {advice}; the methods are message/send, tasks/get and tasks/cancel",
            excerpt(method)
        ))
    }
}
