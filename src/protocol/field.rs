use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A member of a request, still as written. `null` counts as absent.
///
/// Reading a request one level at a time lets every error name its field, lets ids and messages be
/// echoed exactly, and keeps arrays from passing for objects as they do with derived structs.
/// Errors are the end of a sentence that starts with the field's path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field<'a>(pub Option<&'a RawValue>);

impl<'de: 'a, 'a> Deserialize<'de> for Field<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self)
    }
}

impl<'a> Field<'a> {
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    /// Reads the field, if it is there.
    pub fn optional<T>(
        self,
        read: impl FnOnce(Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.0.map(|_| read(self)).transpose()
    }

    pub fn string(self) -> Result<Cow<'a, str>, String> {
        let json = self.starting_with('"', "a string")?.get();
        let unquoted = &json[1..json.len() - 1];
        if unquoted.contains('\\') { parse(json) } else { Ok(unquoted.into()) }
    }

    pub fn non_blank(self) -> Result<Cow<'a, str>, String> {
        let text = self.string()?;
        if text.trim().is_empty() { Err("must not be blank".into()) } else { Ok(text) }
    }

    pub fn exactly(self, expected: &str) -> Result<(), String> {
        match self.string() {
            Ok(text) if text == expected => Ok(()),
            _ if self.is_present() => Err(format!("must be \"{expected}\"")),
            _ => Err(format!("is missing; it must be \"{expected}\"")),
        }
    }

    pub fn object<T: Deserialize<'a>>(self) -> Result<T, String> {
        parse(self.raw_object()?.get())
    }

    pub fn raw_object(self) -> Result<&'a RawValue, String> {
        self.starting_with('{', "an object")
    }

    pub fn array(self) -> Result<Vec<Self>, String> {
        parse(self.starting_with('[', "an array")?.get())
    }

    fn starting_with(self, first: char, expected: &str) -> Result<&'a RawValue, String> {
        match self.0 {
            Some(raw) if raw.get().starts_with(first) => Ok(raw),
            Some(_) => Err(format!("must be {expected}")),
            None => Err(format!("is missing; it must be {expected}")),
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("cannot be read: {error}"))
}
