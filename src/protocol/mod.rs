//! The wire types of A2A 0.2 over JSON-RPC.

mod part;

pub use part::{DataPart, InputPart, TextPart, excerpt};
