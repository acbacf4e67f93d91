//! The forms that a mention can take. Each reads from the cursor, or returns `None`.

use chrono::{Datelike, NaiveDate, Weekday};

use super::cursor::Cursor;
use super::mention::Mention;
use super::rule::{Anchor, Rule, Step};
use super::words::{Unit, Word};
use super::{Unreadable, anchors, digits, names};
use crate::liturgy::{Celebration, Cycle, Rank, Season};

/// How deep "the day after the Sunday before…" may go.
const DEEPEST: u8 = 4;

type Found = Result<Option<Mention>, Unreadable>;

/// Reads the mention at the cursor, and moves past it.
pub fn mention(at: &mut Cursor, today: NaiveDate) -> Found {
    Grammar { today, depth: 0 }.mention(at)
}

#[derive(Clone, Copy)]
struct Grammar {
    today: NaiveDate,
    depth: u8,
}

impl Grammar {
    fn mention(self, at: &mut Cursor) -> Found {
        if let Some(mention) = self.named(at)? {
            return self.with_suffix(mention, at);
        }
        if at.word.says_nothing_of_dates() && !STARTERS.contains(&at.text) {
            return Ok(None);
        }
        for form in [Self::anchored, Self::stepped, Self::picked, Self::simple] {
            let mut ahead = *at;
            if let Some(mention) = form(self, &mut ahead)? {
                *at = ahead;
                return self.with_suffix(mention, at);
            }
        }
        Ok(None)
    }

    /// The mention that another is built on.
    fn inner(self, at: &mut Cursor) -> Found {
        if self.depth == DEEPEST {
            return Err(Unreadable::leftover(at.text));
        }
        *at = at.skip_while(|word| word.joins_names() && word != Word::And);
        Self { depth: self.depth + 1, ..self }.mention(at)
    }

    /// `Christmas`, `Saint Patrick`
    fn named(self, at: &mut Cursor) -> Found {
        Ok(names::celebration(at)?.map(Mention::Yearly))
    }

    /// `19 March`, `the 3rd Sunday of Advent`
    fn anchored(self, at: &mut Cursor) -> Found {
        Ok(anchors::anchor(at)?.map(Rule::new).map(Mention::Yearly))
    }

    /// `in 3 days`, `2 weeks ago`, `the day before Easter`, `the Sunday after next`
    fn stepped(self, at: &mut Cursor) -> Found {
        let from_today = |step: Step| Ok(Some(Mention::Date(step.from(self.today)?)));
        if let Some(step) = at.attempt(step_from_today) {
            return from_today(step);
        }
        if at.text == "vigil" && at.next().word == Word::Of {
            at.advance();
            let solemnity = self.inner(at)?.filter(has_vigil);
            return solemnity.map_or(Ok(None), |day| day.step(Step::Days(-1), self.today));
        }
        let Some(step) = step_from_date(at) else { return Ok(None) };
        let start = match (step, at.word) {
            (Step::Weekdays(nth, weekday), Word::Which(which))
                if nth == which && at.next().word.ends_phrase() =>
            {
                at.advance();
                return from_today(Step::Weekdays(2 * which, weekday));
            }
            (Step::Weekdays(..0, _) | Step::Days(..0), Word::Season(Season::Advent)) => {
                season_start(at, Season::Advent, 1, Weekday::Sun)
            }
            (Step::Weekdays(..0, _) | Step::Days(..0), Word::Season(Season::Lent)) => {
                season_start(at, Season::Lent, 0, Weekday::Wed)
            }
            _ if at.eat(&["now"]).is_some() => Some(Mention::Date(self.today)),
            _ => self.inner(at)?,
        };
        start.map_or(Ok(None), |start| start.step(step, self.today))
    }

    /// `next Sunday`, `last Christmas`, `this year`, `this evening`
    fn picked(self, at: &mut Cursor) -> Found {
        let Some(mut which) = at.take(Word::try_as_which) else { return Ok(None) };
        if which == 0 {
            which = at.take(Word::try_as_which).unwrap_or(0);
        }
        let mention = match (which, at.word) {
            (_, Word::Unit(Unit::Days(7))) => Mention::Week(which),
            (_, Word::Unit(Unit::Months(12))) => Mention::Year(self.today.year() + which),
            (..=0, Word::PartOfDay) => Mention::Date(Step::Days(which).from(self.today)?),
            _ => return self.inner(at)?.map_or(Ok(None), |inner| inner.pick(which, self.today)),
        };
        at.advance();
        Ok(Some(mention))
    }

    /// `today`, `Friday`, `2026-03-19`, `2026`, `Year B`
    fn simple(self, at: &mut Cursor) -> Found {
        let word = at.advance();
        Ok(match word.word {
            Word::Relative(days) => Some(Mention::Date(Step::Days(days).from(self.today)?)),
            Word::Digits => {
                let date = digits::date(word.text)?;
                // Two numbers alone may be anything: `2026-W24-3`, `open 24/7`, `Matthew 5-13`.
                if matches!(date, Mention::Yearly(_)) {
                    names::refuse_qualifiers(&word, None)?;
                }
                Some(date)
            }
            Word::Year(year) => Some(Mention::Year(year)),
            Word::Weekday(_) if may_be_plain_english(&word, at) => {
                return Err(Unreadable::leftover(word.text));
            }
            Word::Weekday(weekday) => {
                names::refuse_qualifiers(&word, (at.word == Word::Of).then_some(at))?;
                Some(Mention::Weekday(weekday))
            }
            _ if matches!(word.text, "year" | "cycle") => {
                at.advance().text.parse::<Cycle>().ok().map(Mention::Cycle)
            }
            _ => None,
        })
    }

    /// `Sunday next`, `Christmas Eve`, `the Easter Vigil`
    fn with_suffix(self, mention: Mention, at: &mut Cursor) -> Found {
        match (&mention, at.word) {
            _ if at.follows_break => Ok(Some(mention)),
            (Mention::Weekday(_) | Mention::Yearly(_), Word::Which(which @ (-1 | 1)))
                if at.next().word.ends_phrase() =>
            {
                at.advance();
                mention.pick(which, self.today)
            }
            (Mention::Yearly(_), Word::Eve) if at.text == "eve" || has_vigil(&mention) => {
                at.advance();
                at.eat(&["vigil"]);
                mention.step(Step::Days(-1), self.today)
            }
            _ => Ok(Some(mention)),
        }
    }
}

/// The words that can start a mention, although they mean nothing alone.
const STARTERS: [&str; 5] = ["in", "this", "cycle", "night", "evening"];

/// `Sun`, `Sat` and `Wed` are days only among words that go with a day.
fn may_be_plain_english(word: &Cursor, next: &Cursor) -> bool {
    const BEFORE: &[&str] = &["for", "on", "date", "mass", "readings", "gospel"];
    const AFTER: &[&str] = &["at", "mass", "readings", "gospel", "please"];
    let is_prose = |word| matches!(word, Word::Unknown | Word::Filler | Word::Link);
    matches!(word.text, "sun" | "sat" | "wed" | "weds")
        && (is_prose(Word::of(word.previous))
            && word.previous.starts_with(char::is_alphabetic)
            && !(word.follows_break || BEFORE.contains(&word.previous))
            || is_prose(next.word) && !(next.follows_break || AFTER.contains(&next.text)))
}

/// Any other "vigil Mass" has the readings of the morrow, so neither date would be right.
fn has_vigil(mention: &Mention) -> bool {
    let Mention::Yearly(rule) = mention else { return false };
    let is_solemnity = matches!(rule.anchor, Anchor::Celebration(c) if c.rank() == Rank::Solemnity);
    is_solemnity && rule.steps.is_empty()
}

fn season_start(at: &mut Cursor, season: Season, week: u32, weekday: Weekday) -> Option<Mention> {
    at.advance();
    let first_day = Celebration::Seasonal(season, week, weekday);
    Some(Mention::Yearly(Rule::new(Anchor::Celebration(first_day))))
}

/// `in 3 days`, `in 3 days from now`, `2 weeks ago`
fn step_from_today(at: &mut Cursor) -> Option<Step> {
    let has_in = at.eat(&["in"]).is_some();
    let (count, unit) = (at.take(Word::count)?, at.take(Word::try_as_unit)?);
    match at.word {
        // The next attempt, which starts after the "in", reads these.
        Word::Before | Word::After | Word::Ago if has_in => None,
        _ if has_in => Some(unit.times(count)),
        Word::Ago => at.take(|_| Some(unit.times(-count))),
        // After a date it would count from that date, and then the two disagree.
        Word::Later => at.take(|_| Some(unit.times(count))),
        _ => None,
    }
}

/// `the day after`, `2 weeks from`, `the second Sunday before`, `the eve of`
fn step_from_date(at: &mut Cursor) -> Option<Step> {
    if at.eat(&["eve"]).is_some() {
        return at.eat(&["of"]).map(|()| Step::Days(-1));
    }
    if let Some(count) = at.take(Word::count) {
        let unit = at.take(Word::try_as_unit);
        let weekday = if unit.is_none() { at.take(Word::try_as_weekday) } else { None };
        let count = count * direction(at)?;
        return unit
            .map(|unit| unit.times(count))
            .or(weekday.map(|day| Step::Weekdays(count, day)));
    }
    let nth = at.take(Word::try_as_ordinal).map_or(Some(1), |nth| i32::try_from(nth).ok())?;
    let noun = at.advance();
    // Without a count, "from" is the one in "saint of the day from yesterday".
    if at.text == "from" {
        return None;
    }
    let nth = nth * direction(at)?;
    match (noun.word, noun.text) {
        (Word::Weekday(weekday), _) => Some(Step::Weekdays(nth, weekday)),
        (_, "day" | "night" | "evening") => Some(Step::Days(nth)),
        _ => None,
    }
}

fn direction(at: &mut Cursor) -> Option<i32> {
    let direction = at.take(|word| match word {
        Word::Before => Some(-1),
        Word::After => Some(1),
        _ => None,
    })?;
    at.eat(&["to"]);
    Some(direction)
}
