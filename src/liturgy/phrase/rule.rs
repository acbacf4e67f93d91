//! Days that come round every year, and steps from one day to another.

use chrono::{Datelike, Months, NaiveDate, TimeDelta, Weekday};

use super::Unreadable;
use crate::liturgy::Celebration;
use crate::liturgy::year::Year;

/// Long enough to meet the rarest day, a given week of Ordinary Time in a given cycle.
const SEARCHED_YEARS: i32 = 60;

/// A day of any year: `19 March`, or `the Sunday after Christmas`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub anchor: Anchor,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Celebration(Celebration),
    Day {
        month: u32,
        day: u32,
    },
    /// `nth` is `None` for the last.
    WeekdayOfMonth {
        month: u32,
        weekday: Weekday,
        nth: Option<u32>,
    },
}

/// A negative count goes back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Days(i32),
    Months(i32),
    /// To the nth such weekday, not counting the day that it starts from.
    Weekdays(i32, Weekday),
}

impl Rule {
    pub fn new(anchor: Anchor) -> Self {
        Self { anchor, steps: Vec::new() }
    }

    /// The year is the anchor's: the eve of New Year's Day 2027 is in 2026.
    pub fn in_year(&self, year: i32) -> Option<NaiveDate> {
        let anchor = self.anchor.in_year(year)?;
        self.steps.iter().try_fold(anchor, |date, step| step.from(date).ok())
    }

    /// Its dates from `today` on.
    pub fn from(&self, today: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        self.dates(today, 1).filter(move |&date| date >= today)
    }

    /// Its dates before `today`, latest first.
    pub fn before(&self, today: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        self.dates(today, -1).filter(move |&date| date < today)
    }

    /// Starts a year early, since the steps may lead out of the anchor's year.
    fn dates(&self, today: NaiveDate, direction: i32) -> impl Iterator<Item = NaiveDate> {
        (-1..SEARCHED_YEARS).filter_map(move |years| self.in_year(today.year() + direction * years))
    }
}

impl Anchor {
    fn in_year(self, number: i32) -> Option<NaiveDate> {
        match self {
            Self::Day { month, day } => NaiveDate::from_ymd_opt(number, month, day),
            Self::Celebration(Celebration::December(day)) => {
                NaiveDate::from_ymd_opt(number, 12, day)
            }
            Self::Celebration(Celebration::January(day)) => NaiveDate::from_ymd_opt(number, 1, day),
            Self::Celebration(Celebration::Proper(proper)) => {
                let year = Year::new(number);
                year.date(year.day_of(proper)?)
            }
            Self::Celebration(Celebration::Seasonal(season, week, weekday)) => {
                let year = Year::new(number);
                year.date(year.day_in(season, week, weekday)?)
            }
            Self::WeekdayOfMonth { month, weekday, nth } => {
                let find = |nth| NaiveDate::from_weekday_of_month_opt(number, month, weekday, nth);
                match nth {
                    Some(nth) => find(u8::try_from(nth).ok().filter(|&nth| nth <= 5)?),
                    None => find(5).or_else(|| find(4)),
                }
            }
        }
    }
}

impl Step {
    pub fn from(self, date: NaiveDate) -> Result<NaiveDate, Unreadable> {
        let days = match self {
            Self::Days(days) => i64::from(days),
            Self::Weekdays(0, _) => return Err(Unreadable::Impossible),
            Self::Weekdays(nth @ 1.., weekday) => {
                7 * i64::from(nth) - i64::from(date.weekday().days_since(weekday))
            }
            Self::Weekdays(nth, weekday) => {
                7 * i64::from(nth) + i64::from(weekday.days_since(date.weekday()))
            }
            Self::Months(count) => return months_from(date, count),
        };
        date.checked_add_signed(TimeDelta::days(days)).ok_or(Unreadable::OutOfRange)
    }
}

fn months_from(date: NaiveDate, count: i32) -> Result<NaiveDate, Unreadable> {
    let months = Months::new(count.unsigned_abs());
    let moved =
        if count < 0 { date.checked_sub_months(months) } else { date.checked_add_months(months) };
    let moved = moved.ok_or(Unreadable::OutOfRange)?;
    // chrono would settle for the last day of a shorter month.
    if moved.day() == date.day() { Ok(moved) } else { Err(Unreadable::Impossible) }
}
