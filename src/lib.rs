//! A local twin of Magisterium AI's A2A API.

pub mod checker;
pub mod contract;
pub mod fixtures;
pub mod liturgy;
pub mod protocol;
pub mod skills;
