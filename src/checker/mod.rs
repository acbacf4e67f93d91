//! Holds a running server, or recorded traffic, to the contract.
//!
//! It reads plain JSON and shares no types with the server, so a mistake in one shows in the other.

mod deviation;
mod exchange;
pub mod live;
pub mod recording;
mod secrets;
mod shape;

pub use deviation::Deviation;

use serde::Serialize;

const ENDPOINT_PATH: &str = "/api/v1/a2a";
const CARD_PATH: &str = "/.well-known/agent.json";
const METADATA_PATH: &str = "/.well-known/oauth-authorization-server";

/// What a whole run comes to, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[strum(to_string = "The contract holds")]
    Holds,
    /// Nothing was seen to be broken, but not everything could be looked at.
    #[strum(to_string = "Could not tell")]
    Undecided,
    #[strum(to_string = "The contract is broken")]
    Broken,
}

impl From<Outcome> for std::process::ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::Holds => 0,
            Outcome::Broken => 1,
            Outcome::Undecided => 2,
        })
    }
}
