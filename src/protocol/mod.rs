//! The wire types of A2A over JSON-RPC.

mod call;
mod dialect;
mod envelope;
mod error;
mod field;
mod input;
mod members;
mod message;
mod part;
mod query;
mod reply;
mod respell;
mod task;

pub use call::{Call, Method};
pub use dialect::Dialect;
pub use envelope::{Envelope, Request};
pub use error::{ErrorKind, RpcError};
pub use field::Field;
pub use input::{InputPart, excerpt, read_parts};
pub use message::{DEFAULT_SKILL, Echo, UserMessage};
pub use part::{JSON, Modes, Part, Spelled, TEXT};
pub use query::{Cursor, TaskQuery};
pub use reply::{Verbatim, error_reply, result_reply, to_json};
pub use task::TaskState;
