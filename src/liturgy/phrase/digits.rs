//! Words that start with a digit: numbers, times of day, and dates such as `19/3/2026`.

use chrono::NaiveDate;

use super::Unreadable;
use super::cursor::span;
use super::mention::Mention;
use super::rule::{Anchor, Rule};
use super::words::Word;

/// The word at the start of `text`, and its length. The `t` of a timestamp counts as a digit.
pub fn token(text: &str) -> (Word, usize) {
    let digits = span(text, |c| c.is_ascii_digit());
    if digits == 0 || groups(text, b":") > digits {
        return time(text);
    }
    let dotted = groups(text, b".");
    let marker = text[dotted..].strip_prefix(' ').unwrap_or(&text[dotted..]);
    if digits <= 2 && ["am", "pm", "a.m", "p.m", "o'clock"].iter().any(|m| starts_word(marker, m)) {
        return time(text);
    }
    let number = text[..digits].parse().unwrap_or(u32::MAX);
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|end| starts_word(&text[digits..], end));
    match groups(text, b"-/.") {
        length if length > digits || digits == 8 => (Word::Digits, length),
        _ if is_ordinal => (Word::Ordinal(number), digits + 2),
        _ if digits == 4 => (Word::Year(number.cast_signed()), digits),
        _ => (Word::Number(number), digits),
    }
}

/// A time and its offset. The date beside it is taken as written, so the offset changes nothing.
fn time(text: &str) -> (Word, usize) {
    let clock = text.strip_prefix('t').unwrap_or(text);
    let (clock, rest) = clock.split_at(groups(clock, b":."));
    let mut fields = clock.split([':', '.']).map(|field| field.get(..2).unwrap_or(field));
    let is_real = [24, 59, 60].into_iter().all(|most| {
        fields.next().is_none_or(|field| field.parse::<u32>().is_ok_and(|field| field <= most))
    });
    let zone = rest.trim_start_matches(' ');
    let zone = zone.strip_prefix("gmt").or(zone.strip_prefix("utc")).unwrap_or(zone);
    let rest = match zone.strip_prefix(['+', '-']) {
        Some(offset) if matches!(groups(offset, b":"), 1..=5) => &offset[groups(offset, b":")..],
        _ => rest,
    };
    (if is_real { Word::Time } else { Word::Risky }, text.len() - rest.len())
}

/// The length of the digits at the start of `text`, with single separators between them.
fn groups(text: &str, separators: &[u8]) -> usize {
    let mut end = span(text, |c| c.is_ascii_digit());
    while let [separator, b'0'..=b'9', ..] = text.as_bytes()[end..]
        && end > 0
        && separators.contains(&separator)
    {
        end += 1 + span(&text[end + 1..], |c| c.is_ascii_digit());
    }
    end
}

fn starts_word(text: &str, word: &str) -> bool {
    text.strip_prefix(word).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Reads a `Word::Digits`, if it has only one reading.
pub fn date(text: &str) -> Result<Mention, Unreadable> {
    let number = |field: &str| field.parse::<u32>().unwrap_or(u32::MAX);
    let full = |year: &str, (month, day)| {
        let date = NaiveDate::from_ymd_opt(number(year).cast_signed(), month, day);
        date.map(Mention::Date).ok_or(Unreadable::Impossible)
    };
    let month_and_day = |first, second| match (number(first), number(second)) {
        (first @ 1..=12, second @ 1..=12) if first != second => Err(Unreadable::AmbiguousDigits),
        (first, second) => Ok((first.min(second), first.max(second))),
    };
    let mut fields = text.split(['-', '/', '.']);
    let fields: [&str; 4] = std::array::from_fn(|_| fields.next().unwrap_or_default());
    let [first, second, third, _] = fields;
    match fields.map(str::len) {
        [8, 0, 0, 0] => full(&text[..4], (number(&text[4..6]), number(&text[6..]))),
        [4, 1 | 2, 1 | 2, 0] => full(first, (number(second), number(third))),
        [1 | 2, 1 | 2, 4, 0] => full(third, month_and_day(first, second)?),
        [1 | 2, 1 | 2, 1 | 2, 0] => Err(Unreadable::AmbiguousDigits),
        // With a dot it could be a decimal or a time.
        [1 | 2, 1 | 2, 0, 0] if !text.contains('.') => {
            let (month, day) = month_and_day(first, second)?;
            Ok(Mention::Yearly(Rule::new(Anchor::Day { month, day })))
        }
        _ => Err(Unreadable::leftover(text)),
    }
}
