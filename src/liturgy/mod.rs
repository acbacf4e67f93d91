//! The General Roman Calendar, and the phrases that name its days.

mod celebration;
mod day;
mod fixed;
mod movable;
mod phrase;
mod year;

use std::ops::RangeInclusive;

pub use celebration::{Celebration, Colour, Proper, Rank, Season, UnknownCelebration};
pub use day::{Cycle, Day, LongDate};
pub use phrase::{Unreadable, read_date};

/// The years that a date phrase may name. Today's calendar is applied to all of them.
pub const YEARS: RangeInclusive<i32> = 1970..=2199;
