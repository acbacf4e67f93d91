//! Finds the one date that a text names, or says why it cannot.
//!
//! The text is scanned for mentions (a date, a weekday, a year), which must all agree. What lies
//! between them is skipped, unless it could change their meaning.

mod aliases;
mod anchors;
mod cursor;
mod digits;
mod grammar;
mod mention;
mod names;
mod places;
mod rule;
mod words;

use chrono::NaiveDate;

use super::{LongDate, YEARS};
use cursor::Cursor;
use mention::Mention;
use rule::{Anchor, Rule};
use words::Word;

/// More than any one date needs: `today, Easter Sunday, 5 April 2026, Year A` has five.
const MOST_MENTIONS: usize = 8;

/// Why a text names no single date. It reads as a clause, for the log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it names no day; try \"today\", \"2026-03-19\" or \"Easter Sunday 2026\"")]
    NoDate,
    #[error("it names more than one date")]
    SeveralDates,
    #[error("it does not agree with itself: the date that it names is {}", LongDate(*.0))]
    Contradiction(NaiveDate),
    #[error("the order of day, month and year is ambiguous; write YYYY-MM-DD")]
    AmbiguousDigits,
    #[error("the name is ambiguous: it fits both \"{0}\" and \"{1}\"")]
    AmbiguousName(&'static str, &'static str),
    #[error("the day is ambiguous: it depends on where the weeks are counted from")]
    AmbiguousWeek,
    #[error("there is no such date")]
    Impossible,
    #[error("the date is outside the years {} to {}", YEARS.start(), YEARS.end())]
    OutOfRange,
    #[error("\"{0}\" was not understood, and could change the date")]
    Leftover(String),
}

impl Unreadable {
    fn leftover(word: &str) -> Self {
        Self::Leftover(word.chars().take(24).collect())
    }
}

/// Reads `text` as a date. With no year or week given, it is the next one, `today` included.
pub fn read_date(text: &str, today: NaiveDate) -> Result<NaiveDate, Unreadable> {
    let text = cursor::fold(text);
    let mut at = Cursor::new(&text);
    let mut mentions = Vec::new();
    while at.word != Word::End {
        if places::skip(&mut at)? {
            continue;
        }
        let stands_apart = matches!(at.previous, "for" | "on" | "or" | "and");
        let Some(mut mention) = grammar::mention(&mut at, today)? else {
            // "Now" is a date only where it can be nothing else.
            if at.text == "now" && mentions.is_empty() && at.next().word == Word::End {
                mentions.push(Mention::Date(today));
            }
            skip(&mut at)?;
            continue;
        };
        // In "St Luke's on Sunday" the weekday is a date of its own, not Saint Luke's.
        if let (Mention::Weekday(weekday), Some(Mention::Yearly(_))) = (&mention, mentions.last())
            && stands_apart
            && at.word.ends_phrase()
        {
            mention = Mention::Date(mention::coming(*weekday, today)?);
        }
        if !mentions.contains(&mention) {
            mentions.push(mention);
        }
        if mentions.len() > MOST_MENTIONS {
            return Err(Unreadable::SeveralDates);
        }
    }
    // Other days may have one, so it means Christmas only where no day is named.
    if mentions.iter().all(|it| matches!(it, Mention::Year(_))) && text.contains("midnight mass") {
        mentions.push(Mention::Yearly(Rule::new(Anchor::Day { month: 12, day: 25 })));
    }
    mention::settle(&mentions, today)
}

/// Steps over a word that is part of no mention.
fn skip(at: &mut Cursor) -> Result<(), Unreadable> {
    let word = at.advance();
    let is_harmless = match word.word {
        Word::Ordinal(_) | Word::Season(_) => matches!(at.text, "reading" | "readings" | "lesson"),
        Word::Month(_) => word.text == "may" && matches!(at.text, "i" | "we" | "be" | "you"),
        Word::Count(count) => count == 1 && word.previous != "but",
        // In "day aftr tomorrow" it is not the day of "saint of the day".
        Word::Unit(_) => {
            let is_misspelt_step =
                at.word == Word::Unknown && at.next().word.try_as_relative().is_some();
            word.text == "day" && !is_misspelt_step
        }
        Word::After => word.text == "from",
        other => other.says_nothing_of_dates(),
    };
    if is_harmless { Ok(()) } else { Err(Unreadable::leftover(word.text)) }
}
