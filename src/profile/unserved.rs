use crate::protocol::{Dialect, ErrorKind, RpcError, excerpt};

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
    pub fn classify(method: &str, dialect: Dialect) -> Self {
        let (kind, is_proto) = match method {
            "message/send" | "tasks/get" | "tasks/cancel" => (Self::OtherVersion, false),
            "message/stream" | "tasks/resubscribe" => (Self::Streaming, false),
            "agent/getAuthenticatedExtendedCard" => (Self::ExtendedCard, false),
            _ if method.starts_with("tasks/pushNotificationConfig/") => (Self::Push, false),
            "SendMessage" | "GetTask" | "CancelTask" | "ListTasks" => (Self::OtherVersion, true),
            "SendStreamingMessage" | "SubscribeToTask" => (Self::Streaming, true),
            "GetExtendedAgentCard" => (Self::ExtendedCard, true),
            _ if method.contains("TaskPushNotificationConfig") => (Self::Push, true),
            _ => return Self::Unknown,
        };
        if is_proto == dialect.is_proto() { kind } else { Self::OtherVersion }
    }

    /// The refusal of `method`, with the way out.
    pub fn refusal(method: &str, dialect: Dialect) -> RpcError {
        let unserved = Self::classify(method, dialect);
        let advice = match (unserved, dialect) {
            (Self::OtherVersion, Dialect::Vendor) => {
                "is from A2A 1.0, and this service speaks 0.2 (set the client to 0.3)"
            }
            (Self::OtherVersion, Dialect::V0_3) => "needs the header A2A-Version: 1.0",
            (Self::OtherVersion, Dialect::V1_0) => "is from A2A 0.3, but A2A-Version says 1.0",
            (Self::Streaming, _) => "needs streaming, which the card says is off",
            (Self::Push, _) => "needs push notifications, which the card says are off",
            (Self::ExtendedCard | Self::Unknown, _) => "is not served",
        };
        let kind = match (unserved, dialect) {
            (Self::OtherVersion | Self::Unknown, _) | (_, Dialect::Vendor) => {
                ErrorKind::MethodNotFound
            }
            (Self::Push, _) => ErrorKind::NoPush,
            (Self::ExtendedCard, Dialect::V0_3) => ErrorKind::NoExtendedCard,
            (Self::Streaming | Self::ExtendedCard, _) => ErrorKind::Unsupported,
        };
        let methods = match dialect.is_proto() {
            true => "SendMessage, GetTask, CancelTask and ListTasks",
            false => "message/send, tasks/get and tasks/cancel",
        };
        kind.because(format_args!("{:?} {advice}; the methods are {methods}", excerpt(method)))
    }
}
