//! What a skill is given.

use chrono::NaiveDate;

use crate::contract::{Code, Note};
use crate::fixtures::Library;
use crate::protocol::InputPart;

/// One use of a skill.
pub struct Call<'a> {
    pub parts: &'a [InputPart<'a>],
    pub library: &'a Library,
    pub today: NaiveDate,
    pub notes: &'a mut Vec<Note>,
}

/// The reason of a failed task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure(pub &'static str);

impl<'a> Call<'a> {
    /// Reads the first part that `usable` makes something of, and notes that the rest go unread.
    /// `missing` is the reason of the failure when there is no such part.
    pub(super) fn read<T>(
        &mut self,
        missing: &'static str,
        usable: impl Fn(&'a InputPart<'a>) -> Option<T>,
    ) -> Result<T, Failure> {
        let found = self.parts.iter().enumerate().find_map(|(n, part)| Some((n, usable(part)?)));
        let Some((number, input)) = found else {
            let text = format!("the skill could read no part of the message. {missing}");
            self.notes.push(Note::finding(Code::IgnoredInput, text));
            return Err(Failure(missing));
        };
        if self.parts.len() > 1 {
            let text = format!(
                "of {} parts only parts[{number}] was read; put the whole input in one part",
                self.parts.len()
            );
            self.notes.push(Note::finding(Code::IgnoredInput, text));
        }
        Ok(input)
    }

    /// Reads the first text part that is not blank.
    pub(super) fn text(&mut self, missing: &'static str) -> Result<&'a str, Failure> {
        self.read(missing, text_of)
    }
}

/// The trimmed text of a text part that is not blank.
pub fn text_of<'a>(part: &'a InputPart) -> Option<&'a str> {
    match part {
        InputPart::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()),
        InputPart::Data(_) | InputPart::File => None,
    }
}
