//! Days named by their place in a month or in a season.

use chrono::Weekday;

use super::Unreadable;
use super::cursor::Cursor;
use super::rule::Anchor;
use super::words::Word;
use crate::liturgy::{Celebration, Season};

const WITHIN: &[&str] = &["of", "in", "within"];

pub fn anchor(at: &mut Cursor) -> Result<Option<Anchor>, Unreadable> {
    if let Some(anchor) = at.attempt(day_of_month) {
        return Ok(Some(anchor));
    }
    if let Some(day) = at.attempt(day_of_week) {
        return Ok(Some(Anchor::Celebration(day)));
    }
    at.attempt(nth_weekday).transpose()
}

/// `March 19`, `March the 19th`, `19 Mar`, `19th day of March`
fn day_of_month(at: &mut Cursor) -> Option<Anchor> {
    if let Some(month) = at.take(Word::try_as_month) {
        at.eat(&["the"]);
        return Some(Anchor::Day { month, day: number(at)? });
    }
    let day = number(at)?;
    at.eat(&["day"]);
    at.eat(&["of"]);
    Some(Anchor::Day { month: at.take(Word::try_as_month)?, day })
}

/// `Tuesday of the 5th week of Lent`, `week 5 of Lent, Tuesday`, `Lent 5 Tuesday`, `Advent 3`
fn day_of_week(at: &mut Cursor) -> Option<Celebration> {
    let leading = at.take(Word::try_as_weekday);
    if leading.is_some() {
        at.eat(WITHIN);
        at.eat(&["the"]);
    }
    let (season, week, unspoken) = match at.attempt(week) {
        Some((season, week)) => (season, week, None),
        None => {
            // "Easter 5" is more often the start of "Easter, 5 April".
            let season = season(at).filter(|&season| season != Season::Easter)?;
            (season, at.take(Word::try_as_number)?, Some(Weekday::Sun))
        }
    };
    let weekday = leading.or_else(|| at.take(Word::try_as_weekday)).or(unspoken)?;
    (week > 0).then_some(Celebration::Seasonal(season, week, weekday))
}

/// `5th week of Lent`, `week 5 of Lent`, `Lent week 5`, `Holy Week`, `the Octave of Easter`
fn week(at: &mut Cursor) -> Option<(Season, u32)> {
    const WEEK: &[&str] = &["week", "wk"];
    if let Some(season) = season(at) {
        let is_octave = at.eat(&["octave"]).is_some();
        let week = if is_octave { None } else { at.eat(WEEK).map(|()| number(at))? };
        return week.or((season == Season::Easter).then_some(1)).map(|week| (season, week));
    }
    let week = match at.text {
        "holy" => return at.eat(&["holy"]).and(at.eat(WEEK)).map(|()| (Season::Lent, 6)),
        "octave" => at.take(|_| Some(1)).filter(|_| at.next().text == "easter")?,
        "week" | "wk" => at.eat(WEEK).and_then(|()| number(at))?,
        _ => at.take(Word::try_as_ordinal).filter(|_| at.eat(WEEK).is_some())?,
    };
    at.eat(WITHIN);
    Some((season(at)?, week))
}

/// `3rd Sunday of Advent`, `first Friday of March`, `last Sunday in October`
fn nth_weekday(at: &mut Cursor) -> Option<Result<Anchor, Unreadable>> {
    let nth = if at.eat(&["last"]).is_some() { None } else { Some(number(at)?) };
    let weekday = at.take(Word::try_as_weekday)?;
    let is_within = at.eat(WITHIN).is_some();
    if is_within && let Some(month) = at.take(Word::try_as_month) {
        return Some(Ok(Anchor::WeekdayOfMonth { month, weekday, nth }));
    }
    let season = season(at)?;
    let week = match (season, nth, weekday) {
        // Lent starts in the middle of a week that has no number.
        (Season::Lent, _, Weekday::Wed | Weekday::Thu | Weekday::Fri | Weekday::Sat) => None,
        (_, Some(week), _) => Some(week),
        (Season::Advent, None, Weekday::Sun) => Some(4),
        (Season::Ordinary, None, _) => Some(34),
        (_, None, _) => None,
    };
    let day = week.map(|week| Anchor::Celebration(Celebration::Seasonal(season, week, weekday)));
    Some(day.ok_or(Unreadable::AmbiguousWeek))
}

fn season(at: &mut Cursor) -> Option<Season> {
    let season = at.take(Word::try_as_season)?;
    at.eat(&["time", "season"]);
    Some(season)
}

/// `19`, `19th`, `nineteen` or `nineteenth`, but not the `a` that can count days.
fn number(at: &mut Cursor) -> Option<u32> {
    let is_article = matches!(at.text, "a" | "an");
    at.take(|word| match word {
        Word::Number(n) | Word::Ordinal(n) | Word::Count(n) if !is_article => Some(n),
        _ => None,
    })
}
