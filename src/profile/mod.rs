//! How the agent presents itself.

mod card;
mod unserved;

pub use card::{A2A_PATH, CARD_PATH, NEWER_CARD_PATH, card};
pub use unserved::Unserved;
