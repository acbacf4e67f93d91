//! What a text says about its date, and the one date that fits all of it.

use chrono::{Datelike, NaiveDate, Weekday};

use super::Unreadable;
use super::rule::{Rule, Step};
use crate::liturgy::{Cycle, Day, YEARS};

#[derive(Clone, Debug, PartialEq)]
pub enum Mention {
    Date(NaiveDate),
    Yearly(Rule),
    Weekday(Weekday),
    /// Last (-1), this (0) or next (1) week.
    Week(i32),
    Year(i32),
    Cycle(Cycle),
}

impl Mention {
    /// The last (-1), this (0) or the next (1) such day. Only "this" can be today.
    pub fn pick(self, which: i32, today: NaiveDate) -> Result<Option<Self>, Unreadable> {
        let date = match (&self, which) {
            (Self::Weekday(_) | Self::Yearly(_), 0) => return Ok(Some(self)),
            (&Self::Weekday(weekday), _) => Some(Step::Weekdays(which, weekday).from(today)?),
            (Self::Yearly(rule), 1) => rule.from(today).find(|&date| date > today),
            (Self::Yearly(rule), _) => rule.before(today).next(),
            _ => return Ok(None),
        };
        Ok(Some(Self::Date(date.ok_or(Unreadable::Impossible)?)))
    }

    pub fn step(self, step: Step, today: NaiveDate) -> Result<Option<Self>, Unreadable> {
        let date = match self {
            Self::Date(date) => date,
            Self::Weekday(weekday) => coming(weekday, today)?,
            // The year may come later in the text, so the step has to wait.
            Self::Yearly(mut rule) => {
                rule.steps.push(step);
                return Ok(Some(Self::Yearly(rule)));
            }
            Self::Week(_) | Self::Year(_) | Self::Cycle(_) => return Ok(None),
        };
        Ok(Some(Self::Date(step.from(date)?)))
    }
}

/// The most exact mention gives the date, and every other one must agree with it.
pub fn settle(mentions: &[Mention], today: NaiveDate) -> Result<NaiveDate, Unreadable> {
    macro_rules! first {
        ($kind:ident) => {
            mentions.iter().find_map(|m| if let Mention::$kind(it) = m { Some(it) } else { None })
        };
    }
    let (rule, year) = (first!(Yearly), first!(Year).copied());
    let date = match (first!(Date), rule, first!(Weekday), first!(Week)) {
        (Some(&date), ..) => date,
        (_, Some(rule), ..) => yearly(rule, year, first!(Cycle).copied(), today)?,
        (_, _, Some(&weekday), Some(&week)) => match in_week(weekday, week, today)? {
            [one, other] if one == other => one,
            _ => return Err(Unreadable::AmbiguousWeek),
        },
        (_, _, Some(&weekday), None) if year.is_none() => coming(weekday, today)?,
        _ => return Err(Unreadable::NoDate),
    };
    if !YEARS.contains(&date.year()) {
        return Err(Unreadable::OutOfRange);
    }
    for mention in mentions {
        let agrees = match *mention {
            Mention::Date(other) => other == date,
            Mention::Yearly(ref rule) => match year {
                Some(year) => rule.in_year(year) == Some(date),
                None => rule.from(date).next() == Some(date),
            },
            Mention::Weekday(weekday) => weekday == date.weekday(),
            Mention::Week(week) => in_week(date.weekday(), week, today)?.contains(&date),
            Mention::Year(other) => Some(other) == year && (rule.is_some() || other == date.year()),
            Mention::Cycle(cycle) => Day::of(date).is_in(cycle),
        };
        match mention {
            _ if agrees => {}
            Mention::Date(_) | Mention::Yearly(_) => return Err(Unreadable::SeveralDates),
            _ => return Err(Unreadable::Contradiction(date)),
        }
    }
    Ok(date)
}

fn yearly(
    rule: &Rule,
    year: Option<i32>,
    cycle: Option<Cycle>,
    today: NaiveDate,
) -> Result<NaiveDate, Unreadable> {
    let date = match year {
        Some(year) => rule.in_year(year),
        None => rule.from(today).find(|&date| cycle.is_none_or(|cycle| Day::of(date).is_in(cycle))),
    };
    date.ok_or(Unreadable::Impossible)
}

/// The next such weekday, today included.
pub fn coming(weekday: Weekday, today: NaiveDate) -> Result<NaiveDate, Unreadable> {
    Step::Days(weekday.days_since(today.weekday()).cast_signed()).from(today)
}

/// The day for those whose week starts on Sunday, and for those whose week starts on Monday.
fn in_week(weekday: Weekday, week: i32, today: NaiveDate) -> Result<[NaiveDate; 2], Unreadable> {
    let starting = |start| {
        let place = |weekday: Weekday| weekday.days_since(start).cast_signed();
        Step::Days(7 * week + place(weekday) - place(today.weekday())).from(today)
    };
    Ok([starting(Weekday::Sun)?, starting(Weekday::Mon)?])
}
