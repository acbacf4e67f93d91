//! The wire types of A2A 0.2 over JSON-RPC.

mod envelope;
mod error;
mod field;
mod message;
mod part;
mod task;

pub use envelope::{Envelope, Request, error_reply, result_reply};
pub use error::{ErrorKind, RpcError};
pub use field::Field;
pub use message::{Call, DEFAULT_SKILL, Echo, Method, UserMessage, read_parts};
pub use part::{DataPart, InputPart, TextPart, excerpt};
pub use task::{Artifact, Message, Role, Status, Task, TaskState};
