//! How long the vendor's skills have been seen to take.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::skills::Skill;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Latency {
    /// Answer at once.
    #[default]
    None,
    /// Take as long as the service was observed to: 22 to 77 s for an answer.
    Realistic,
}

/// The date skills were not observed, and are taken to be lookups like a fetch.
pub(super) fn observed_ms(skill: &Skill) -> RangeInclusive<u64> {
    match skill {
        Skill::CatholicQa => 22_000..=77_000,
        Skill::DocumentSearch => 3_000..=5_000,
        _ => 500..=500,
    }
}

/// How long a client must be prepared to wait for a skill.
pub fn longest_observed(skill: &Skill) -> Duration {
    Duration::from_millis(*observed_ms(skill).end())
}
