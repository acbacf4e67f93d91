//! Splits a text into words, one at a time. A copy of the cursor is a place to come back to.

use super::digits;
use super::words::Word;

/// Lower-case ASCII, with curly quotes and dashes made plain. Symbols and emoji become commas.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_spelled = |c: &char| c.is_alphanumeric() || *c < '\u{2070}';
    let spell = |c| Some(c).filter(is_spelled).and_then(deunicode::deunicode_char).unwrap_or(",");
    let mut folded: String = text.chars().map(spell).collect();
    folded.make_ascii_lowercase();
    folded
}

/// A word of a folded text, and what came before it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub word: Word,
    pub text: &'a str,
    pub previous: &'a str,
    /// Punctuation parts it from the word before.
    pub follows_break: bool,
    /// The "saint" or the "feast" of "feast of the" that leads up to it.
    pub title: Option<&'a str>,
    /// An unknown word that may qualify it: `Black Friday`, `stigmata of Saint Francis`.
    pub qualifier: Option<&'a str>,
    follows_of: bool,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let start = Self {
            word: Word::End,
            text: "",
            previous: "",
            follows_break: false,
            title: None,
            qualifier: None,
            follows_of: false,
            rest: text,
        };
        start.next()
    }

    pub fn next(&self) -> Self {
        let (gap, rest) = self.rest.split_at(span(self.rest, |c| !c.is_ascii_alphanumeric()));
        let (word, length) = match rest.as_bytes() {
            [] => (Word::End, 0),
            // A minus sign, which must not be lost.
            [b'0'..=b'9', ..] if gap.ends_with(" -") => (Word::Risky, digits::token(rest).1),
            [b'0'..=b'9', ..] | [b't', b'0'..=b'9', ..] => digits::token(rest),
            _ => letters(rest),
        };
        let (text, rest) = rest.split_at(length);
        let follows_break = gap.bytes().any(|c| !c.is_ascii_whitespace() && !b"-_'".contains(&c));
        let word = self.in_context(word, text, gap);
        let follows_of = self.word == Word::Of || self.follows_of && self.word.joins_names();
        let qualifier = match self.word {
            _ if follows_break && self.word != Word::Title => None,
            Word::Unknown => Some(self.text),
            _ => self.qualifier.filter(|_| follows_of),
        };
        Self {
            word,
            text,
            previous: self.text,
            follows_break,
            title: match self.word {
                Word::Title => Some(self.text),
                _ => self.title.filter(|_| self.word.joins_names()),
            },
            qualifier,
            follows_of,
            rest: without_possessive(rest),
        }
    }

    /// What `word` means when it comes next, after `gap`.
    fn in_context(&self, word: Word, text: &str, gap: &str) -> Word {
        match (word, text) {
            // "I sat", "we may", "she lent" and "the sun".
            (_, "sat" | "wed" | "may" | "march" | "lent")
                if gap == " " && matches!(self.text, "i" | "we" | "he" | "she" | "they") =>
            {
                Word::Unknown
            }
            (_, "sun") if self.text == "the" => Word::Unknown,
            // After a word such as "for", the apostrophe opens a quotation.
            (Word::Number(year), _)
                if text.len() == 2 && gap.ends_with(" '") && self.word != Word::Filler =>
            {
                Word::Year(year.cast_signed() + if year < 70 { 2000 } else { 1900 })
            }
            _ => word,
        }
    }

    /// Moves on, and returns the word that it leaves.
    pub fn advance(&mut self) -> Self {
        std::mem::replace(self, self.next())
    }

    /// Moves past the word if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(Word) -> Option<T>) -> Option<T> {
        read(self.word).inspect(|_| *self = self.next())
    }

    /// Moves past the word if it is one of `texts`.
    pub fn eat(&mut self, texts: &[&str]) -> Option<()> {
        texts.contains(&self.text).then(|| *self = self.next())
    }

    /// Moves on only if `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn skip_while(mut self, is_skipped: impl Fn(Word) -> bool) -> Self {
        while is_skipped(self.word) {
            self = self.next();
        }
        self
    }

    pub fn is_past(&self, other: &Self) -> bool {
        self.text.as_ptr() > other.text.as_ptr()
    }
}

/// The length of the start of `text` whose bytes all pass `test`.
pub fn span(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|c| !test(c)).unwrap_or(text.len())
}

fn letters(text: &str) -> (Word, usize) {
    let word_at = |start: usize| {
        let end = start + span(&text[start..], |c| c.is_ascii_alphabetic());
        (Word::of(&text[start..end]), end)
    };
    match word_at(0) {
        (Word::Count(tens @ 20..), end) if text[end..].starts_with([' ', '-']) => {
            match word_at(end + 1) {
                (Word::Ordinal(units @ ..10), end) => (Word::Ordinal(tens + units), end),
                (Word::Count(units @ ..10), end) => (Word::Count(tens + units), end),
                _ => (Word::Count(tens), end),
            }
        }
        word => word,
    }
}

fn without_possessive(rest: &str) -> &str {
    let ends_word = |rest: &&str| !rest.starts_with(|c: char| c.is_ascii_alphabetic());
    rest.strip_prefix("'s").filter(ends_word).unwrap_or(rest)
}
