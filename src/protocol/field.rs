use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{ErrorKind, RpcError};

/// Turns a problem with the field at `path` into an error.
pub(super) fn at(path: &str) -> impl FnOnce(String) -> RpcError {
    move |problem| ErrorKind::InvalidParams.because(format_args!("{path} {problem}"))
}

/// A member of a request, still as written. `null` counts as absent.
///
/// That lets every error name its field, and lets ids and messages be echoed exactly.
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

    /// In A2A 1.0 an empty string stands for no value.
    pub fn unless_empty(self) -> Self {
        Self(self.0.filter(|raw| raw.get() != r#""""#))
    }

    /// A field that is not heeded counts as absent, and its path joins `ignored`.
    pub fn heeded_if(
        self,
        is_heeded: bool,
        path: &'static str,
        ignored: &mut Vec<&'static str>,
    ) -> Self {
        ignored.extend((self.is_present() && !is_heeded).then_some(path));
        Self(self.0.filter(|_| is_heeded))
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

    pub fn boolean(self) -> Result<bool, String> {
        self.value()?.as_bool().ok_or_else(|| "must be true or false".into())
    }

    /// Some SDKs write every number with a fraction.
    pub fn count(self) -> Result<usize, String> {
        let count = self.value()?.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        count.map(|count| count as usize).ok_or_else(|| "must be a whole number, 0 or more".into())
    }

    pub fn value(self) -> Result<Value, String> {
        parse(self.0.unwrap_or(RawValue::NULL).get())
    }

    pub fn object<T: Deserialize<'a>>(self) -> Result<T, String> {
        parse(self.raw_object()?.get())
    }

    pub fn raw_object(self) -> Result<&'a RawValue, String> {
        self.starting_with('{', "an object")
    }

    pub fn array<T: Deserialize<'a>>(self) -> Result<Vec<T>, String> {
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
