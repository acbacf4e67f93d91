//! The skills: a message's parts in, an artifact's parts and notes out.

mod call;
mod catholic_qa;
mod content;
mod custom;
mod document_fetch;
mod document_search;
mod liturgical_readings;
mod saints_of_the_day;
mod skill;

pub use call::{Call, Failure};
pub use content::{Content, Data};
use skill::About;
pub use skill::Skill;

use crate::protocol::{JSON, TEXT};
