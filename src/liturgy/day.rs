//! One day of the calendar: what it celebrates once precedence is settled.

use std::fmt::{self, Display};

use chrono::{Datelike, Month, NaiveDate, Weekday};
use schemars::JsonSchema;
use serde::Deserialize;

use super::celebration::{Celebration, Falls, Proper, Rank, Season, weekday_name};
use super::fixed::assigned_to;
use super::movable::{IMMACULATE_HEART, MOVABLE};
use super::year::Year;

/// A year of the Sunday cycle (A, B, C) or of the weekday cycle (I, II).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub enum Cycle {
    I,
    II,
    A,
    B,
    C,
}

#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub date: NaiveDate,
    pub celebration: Celebration,
    /// The day of the season, whose readings a memorial keeps.
    pub weekday: Celebration,
    pub sunday_cycle: Cycle,
    pub weekday_cycle: Cycle,
    movable: Option<&'static Proper>,
    fixed: &'static [Proper],
}

impl Day {
    pub fn of(date: NaiveDate) -> Self {
        let year = Year::new(date.year());
        let today = date.ordinal().cast_signed();
        let is_kept_today = |proper: &&Proper| year.day_of(proper) == Some(today);

        let weekday = day_of_season(date, year.week_of(today));
        let movable = MOVABLE.iter().find(is_kept_today);
        let fixed = assigned_to(date.month(), date.day());
        let transferable =
            TRANSFERABLE.iter().filter(|&&(month, _)| date.month().abs_diff(month) < 2);
        let transferable = transferable.flat_map(|&(month, day)| assigned_to(month, day));
        let obligatory =
            fixed.iter().chain(transferable).filter(is_kept_today).map(Celebration::Proper);

        // Of equals the first wins, so the Mother of the Church displaces a saint's memorial.
        let highest = (movable.map(Celebration::Proper).into_iter().chain(obligatory))
            .min_by_key(|&celebration| precedence(celebration));
        let both_become_optional = movable.is_some_and(|proper| proper.key == IMMACULATE_HEART)
            && fixed.iter().any(|proper| proper.rank == Rank::Memorial);
        let celebration = highest
            .filter(|&highest| precedence(highest) < precedence(weekday))
            .filter(|highest| !(both_become_optional && highest.rank() == Rank::Memorial))
            .unwrap_or(weekday);

        let liturgical_year = date.year() + i32::from(today >= year.advent());
        let sunday_cycle = [Cycle::C, Cycle::A, Cycle::B][liturgical_year.rem_euclid(3) as usize];
        let weekday_cycle = [Cycle::II, Cycle::I][liturgical_year.rem_euclid(2) as usize];
        Self { date, celebration, weekday, sunday_cycle, weekday_cycle, movable, fixed }
    }

    pub fn is_in(&self, cycle: Cycle) -> bool {
        cycle == self.sunday_cycle || cycle == self.weekday_cycle
    }

    /// The memorials that may be kept on a plain weekday, if only as a commemoration.
    pub fn optional_memorials(&self) -> impl Iterator<Item = &'static Proper> + use<> {
        let is_free = self.celebration == self.weekday && self.weekday.rank() == Rank::Weekday;
        self.movable.into_iter().chain(self.fixed).filter(move |_| is_free)
    }

    /// The day's celebration, if it is movable or was transferred here.
    pub fn visiting_celebration(&self) -> Option<&'static Proper> {
        let here = Falls::On { month: self.date.month(), day: self.date.day() };
        match self.celebration {
            Celebration::Proper(proper) if proper.falls != here => Some(proper),
            _ => None,
        }
    }
}

/// The solemnities that a higher day can impede, as month and day.
const TRANSFERABLE: [(u32, u32); 5] = [(3, 19), (3, 25), (6, 24), (6, 29), (12, 8)];

fn day_of_season(date: NaiveDate, week: Option<(Season, u32)>) -> Celebration {
    let goes_by_date = date.month() == 12 && date.day() >= 17 && date.weekday() != Weekday::Sun;
    match week {
        Some((season, week)) if !goes_by_date => {
            Celebration::Seasonal(season, week, date.weekday())
        }
        _ if date.month() == 12 => Celebration::December(date.day()),
        _ => Celebration::January(date.day()),
    }
}

/// The Table of Liturgical Days, lowest number first. Transfers have already parted the days at
/// its top, so those share one place.
fn precedence(celebration: Celebration) -> u8 {
    match celebration {
        Celebration::Proper(proper) => match proper.rank {
            Rank::FeastOfTheLord => 5,
            Rank::Feast => 7,
            Rank::Memorial => 10,
            // It is a choice, so the day stays a weekday.
            Rank::Optional => 14,
            _ => 1,
        },
        Celebration::Seasonal(Season::Ordinary, _, Weekday::Sun) => 6,
        Celebration::Seasonal(_, _, Weekday::Sun) => 2,
        Celebration::Seasonal(Season::Lent, ..) | Celebration::December(_) => 9,
        Celebration::Seasonal(..) | Celebration::January(_) => 13,
    }
}

/// Displays as `Thursday, 19 March 2026 (2026-03-19)`.
pub struct LongDate(pub NaiveDate);

impl Display for LongDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(date) = self;
        let month = Month::try_from(date.month() as u8).map_err(|_| fmt::Error)?.name();
        let weekday = weekday_name(date.weekday());
        write!(f, "{weekday}, {} {month} {} ({date})", date.day(), date.year())
    }
}
